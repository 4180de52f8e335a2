"""Older scripts: their owner hears once what renewing mends, and unsafe ones play no games."""

import pytest

from bridge.inworld import wire
from bridge.kit import checks, scripts
from bridge.sim import plain
from tests.lsl.test_pose_stand import ASKED, stand
from tests.lsl.venue import one_flavour, told


def mentions(v):
    return sum("Renew an older board" in said.text for said in v.owner.heard)


@pytest.mark.parametrize("behind", [0, 1])
@one_flavour
async def test_at_pairing(venue, monkeypatch, behind):
    monkeypatch.setattr(wire, "SCRIPTS_RELEASE", wire.SCRIPTS_RELEASE + behind)
    v = await venue()
    await v.region.run(3)
    assert mentions(v) == behind
    await v.touch(v.owner)
    assert mentions(v) == behind


@one_flavour
async def test_after_an_upgrade_it_waits_until_they_are_there(venue, monkeypatch):
    v = await venue()
    v.owner.leave()
    monkeypatch.setattr(wire, "SCRIPTS_RELEASE", wire.SCRIPTS_RELEASE + 1)
    await v.touch(v.region.add_avatar("Ann"))
    v.owner.arrive()
    for _ in range(2):
        await v.touch(v.owner)
        assert mentions(v) == 1
        v.thing.scripts["snl-link"].reset()
        await v.region.run(8)


async def report_release(v, release):
    source, now = scripts.board()["snl-setup"], f"RELEASE = {wire.SCRIPTS_RELEASE};"
    v.thing.add_script("snl-setup", source.replace(now, f"RELEASE = {release};"))
    await v.region.run(15)
    assert v.rig.board(v.thing).channel.facts.release == release


async def test_a_board_that_is_too_old_stands_still_and_plays_on_once_renewed(venue):
    v = await venue(whole=True)
    seat = stand(v)
    ann, bob, cyd = await v.stage(**ASKED)
    bob.sit(seat)
    await v.click(bob, "Yes")
    await v.region.run(30)
    assert bob.animations == {"disco"}
    asked, table = v.table.asked, v.table.id

    await report_release(v, 1)
    assert not bob.animations
    v.rig.server.bridge.switchboard.tables.drop(v.rig.board(v.thing))
    await v.region.run(600)
    assert mentions(v) == 1
    (text,) = (prim.text for prim in v.thing.prims if prim.text.strip())
    assert text.startswith("This board can't play until its scripts are renewed.")
    await v.say(cyd, "/roll")
    assert (v.table.asked, told(cyd)[-1]) == (asked, text.strip())
    await v.touch(v.owner)
    assert mentions(v) == 2
    facts = v.rig.board(v.thing).channel.facts
    (finding,) = checks.check_build(facts, v.table.venue.settings, {}, v.table.next)
    assert finding.is_fault and "It plays no games until you renew them" in finding.problem
    await v.say(bob, "/stop")

    await report_release(v, wire.SCRIPTS_RELEASE)
    assert (v.table.id, bob.animations) == (table, set())
    await v.click(cyd, "Roll")
    assert v.table.asked > asked and ann.key in v.table.party


def test_the_board_without_lsl_reports_todays_scripts():
    assert (plain.RELEASE, plain.PRIMS) == (wire.SCRIPTS_RELEASE, scripts.BOARD_PRIMS)
