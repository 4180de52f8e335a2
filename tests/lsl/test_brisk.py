"""How long people wait, in the region's own time."""

import statistics
from random import Random

import pytest

from bridge.commands import dispatch
from bridge.commands.request import Request
from bridge.inworld.session import ABANDONED_SECONDS
from bridge.sim.players import choose
from tests.lsl.venue import one_flavour

SIX = ["Ann", "Bob", "Cyd", "Dee", "Eve", "Fay"]


async def begin(v, names):
    players = await v.rig.seat(v.thing, *names)
    await v.rig.start(v.thing)
    return players


def asked(players):
    return [p for p in players if p.dialog and choose(p.dialog.buttons, Random(0))]


async def click_after(v, player, thought, chance):
    """Returns the seconds until a player has a new line or dialog."""
    await v.region.run(max(0, player.dialog.at + thought - v.region.now))
    clicked, before = v.region.now, (len(player.heard), len(player.dialogs))
    player.click(choose(player.dialog.buttons, chance))
    await v.rig.wait(lambda: (len(player.heard), len(player.dialogs)) != before, "an answer")
    return v.region.now - clicked


@pytest.mark.parametrize(("thought", "median"), [(0.6, 0.55), (1.3, 0.15), (3.5, 0.15)])
async def test_a_click_never_waits_behind_a_confirmation(venue, thought, median):
    """A dialog script sleeps for a second after it has shown one, and hears a click only then."""
    v, chance, waits = await venue(), Random(1), []
    players = await begin(v, SIX[:4])
    for _ in range(15):
        await v.rig.wait(lambda: asked(players), "a question")
        waits.append(await click_after(v, asked(players)[0], thought, chance))
    assert statistics.median(waits) <= median


async def test_six_vote_dialogs_come_within_a_second_and_a_half(venue):
    v, chance = await venue(game="levelup"), Random(1)
    players = await begin(v, SIX)
    while len(v.table.question.seats) < 6:
        await v.rig.wait(lambda: asked(players), "a question")
        if len(v.table.question.seats) < 6:
            await click_after(v, asked(players)[0], 0.6, chance)
    await v.rig.wait(lambda: asked(players) == players, "the vote")
    times = [player.dialog.at for player in players]
    assert max(times) - min(times) < 1.5


@one_flavour
async def test_a_pause_goes_at_once_however_fast_the_play(venue):
    v, chance = await venue(), Random(1)
    players = await begin(v, SIX[:3])
    for _ in range(6):
        await v.rig.wait(lambda: asked(players), "a question")
        await click_after(v, asked(players)[0], 0, chance)
    players[0].say("/me PAUSE")
    assert await v.region.until(lambda: v.table.paused, 0.3)


async def from_a_page(v, avatar, word):
    request = Request(v.table.party[avatar.key], word, source="page")
    switchboard = v.rig.server.bridge.switchboard
    await switchboard.perform(v.table.id, lambda ctx: dispatch.run(ctx, request))


@pytest.mark.parametrize("moment", [0.1, 0.8, 1.5])
async def test_a_pause_from_a_page_reaches_the_furniture_within_three_seconds(venue, moment):
    v = await venue()
    ann, *_ = await v.stage()
    await v.after(ann.say, "/seat", seconds=3 + moment)
    await from_a_page(v, ann, "pause")
    assert await v.region.until(lambda: v.signals[-1] == "pause" and "Paused" in v.title, 3)


@pytest.mark.parametrize("idle", [0.3, 1.4, 45])
async def test_a_stop_from_a_page_is_as_quick_while_no_clock_runs(venue, idle):
    v = await venue()
    script = ["Ann: /roll", "Ann: /pick Bob", "Bob: /accept", "Cyd: /me PAUSE"]
    _, bob, _ = await v.stage(board={"pull": [9]}, dice=[9], script=script)
    await v.after(bob.say, "/seat", seconds=3 + idle)
    assert v.table.deadline is None
    await from_a_page(v, bob, "stop")
    assert await v.region.until(lambda: v.signals[-1].startswith("end|"), 3)


@one_flavour
async def test_a_resume_that_a_pages_pause_has_overtaken_does_not_count(venue):
    v = await venue()
    ann, *_ = await v.stage()
    await from_a_page(v, ann, "pause")
    await v.say(v.owner, "/me RESUME")
    assert v.table.paused


@one_flavour
async def test_an_abandoned_table_stops_listening_for_its_pages(venue):
    v = await venue()
    [ann] = await v.rig.seat(v.thing, "Ann")
    await v.after(ann.say, "/seat", seconds=30)
    v.rig.board(v.thing)._changed -= ABANDONED_SECONDS
    await v.region.run(30)
    v.region.network.log.clear()
    await v.region.run(90)
    assert v.table.pages
    assert len(v.region.network.log) <= 4


@pytest.mark.parametrize("crowd", [0, 9, 20])
@one_flavour
async def test_a_full_reply_that_meets_a_full_queue_loses_nothing(venue, crowd):
    v = await venue()
    lines = [f"{number} {'x' * 180}" for number in range(42)]
    v.rig.board(v.thing).channel.send(*(f"tell|{v.owner.key}|0|{line}" for line in lines))
    v.region.network.latency = (1, 1)
    await v.after(v.owner.say, "/order", seconds=0.1)
    guests = [v.region.add_avatar(f"Guest {number}") for number in range(crowd)]
    for guest in guests:
        guest.touch(v.thing)
    await v.region.run(40)
    assert [said.text for said in v.owner.heard if said.text.endswith("xx")] == lines
    assert all(guest.dialog for guest in guests)
