"""The trials in the simulated region. Each raises Failed on a fault, which is shown here too."""

import re

import pytest

from trials import Failed

pytestmark = pytest.mark.lsl

FAULTS = [
    "script_reset",
    "region_restart",
    "taken_and_rezzed",
    "copy_beside",
    "new_owner",
    "no_bridge",
    "proxy_errors",
    "cut_and_reordered",
    "twenty_at_once",
    "flood",
    "long_emote",
    "ten_boards",
]


@pytest.mark.parametrize(
    ("players", "flavour", "seed"), [(2, "opensim", 2), (5, "sl", 0), (20, "sl", 3)]
)
async def test_an_evening_on_a_lossy_line(players, flavour, seed):
    from trials.grid import lossy

    report = await lossy.play(players, flavour, seed)
    _, lost, requests = map(int, re.findall(r"\d+", report)[:3])
    assert 0.02 < lost / requests < 0.4
    assert "2 of them won" in report


async def test_the_lossy_trial_notices_a_roll_that_was_not_stored(monkeypatch):
    from trials.club.ledger import Order
    from trials.grid import lossy

    class Boastful(lossy.Counted):
        def roll(self, dialog):
            self._board.answers.append(Order(self.avatar.key, "roll"))
            super().roll(dialog)

    monkeypatch.setattr(lossy, "Counted", Boastful)
    with pytest.raises(Failed, match="was acknowledged, but"):
        await lossy.play(2, "sl", 0, games=1)


async def test_the_lossy_trial_notices_a_pose_after_a_no(monkeypatch):
    from trials.club.ledger import Order
    from trials.grid import lossy

    def turned(avatar, verb):
        return Order(avatar, "refuse" if verb in ("accept", "pick") else verb)

    monkeypatch.setattr(lossy, "Order", turned)
    with pytest.raises(Failed, match="animates one who"):
        await lossy.play(2, "sl", 1, games=1)


@pytest.mark.parametrize("name", FAULTS)
async def test_a_fault_of_a_bad_night_raises_no_failure(name):
    from trials.grid import night

    assert list(night.FAULTS) == FAULTS
    await night.suffer(name, "opensim" if name == "ten_boards" else "sl", 0)


async def nobody_hears(rig, party):
    for player in party.players:
        player.avatar.on_dialog.clear()
    await party.play_on(3)
    for player in party.players:
        player.avatar.on_dialog.append(player.see)
        if player.avatar.dialog:
            player.see(player.avatar.dialog)


async def tokens_are_moved(rig, party):
    await party.finish()
    for prim in party.thing.prims[1:]:
        prim.position = (50.0, 50.0, 0.0)


@pytest.mark.parametrize(
    ("harm", "failure"), [(nobody_hears, "lost a turn"), (tokens_are_moved, "is not on")]
)
async def test_the_night_trial_notices_real_harm(monkeypatch, harm, failure):
    from trials.grid import night

    monkeypatch.setitem(night.FAULTS, "harm", harm)
    with pytest.raises(Failed, match=failure):
        await night.suffer("harm", "sl", 0)


async def test_scripts_stay_small():
    from trials.grid import evening

    report = await evening.spend(0.7, 0)
    rows = re.findall(r"\| (\S+) \| ([\d.]+) \| .* \| ([\d.]+) \|", report)
    assert {"snl-link", "snl-ears", "snl-pieces"} <= {name for name, _, _ in rows}
    assert all(0 < float(code) < float(peak) <= 54 for _, code, peak in rows)
