"""A board from one box that holds another, and what the host is told of a faulty build."""

import pytest

from bridge import doctor
from bridge.kit import scripts
from bridge.tables.settings import Settings
from tests.lsl.venue import last_heard, one_flavour, told

PLACE = (60, 60, 22)
PASTED = {
    name.removesuffix("-1"): source
    for name, source in (scripts.board() | scripts.hud()).items()
    if name[-1] not in "23"
}


async def box(v, pasted=PASTED, *, copy_first=True):
    """As the Kit says, with the names that a viewer gives to new scripts."""
    thing = v.region.rez(v.owner, {"New Script": scripts.builder()["snl-build"]}, 1, PLACE)
    await v.region.run(2)
    if copy_first:
        thing.put(thing.copy(v.owner, PLACE))
    for number, source in enumerate(pasted.values(), 1):
        await v.after(thing.add_script, f"New Script {number}", source)
    if not copy_first:
        thing.data["snl.secret"] = "of the board"
        thing.put(thing.copy(v.owner, PLACE))
    await v.region.run(3)
    return thing


def made(v):
    return {thing.name: thing for thing in v.region.things.values() if thing is not v.thing}


async def build(v, thing):
    await v.after(v.owner.touch, thing, seconds=110)


async def pair(v, thing):
    code = await v.rig.server.bridge.switchboard.new_code(v.rig.venue)
    await v.rig.ask(v.owner, thing, "")
    await v.after(v.owner.type, f"{v.rig.server.url}/pair/{code}", seconds=15)
    return v.rig.board(thing).channel.facts


async def problems(v):
    [checkup] = await doctor.check_boards(
        v.rig.server.bridge.db, v.rig.venue, Settings(), v.region.now
    )
    return [found.problem for found in checkup.findings]


@one_flavour
async def test_it_rezzes_at_most_one_box_a_second(venue):
    v = await venue(prims=1)
    thing = await box(v)
    await v.after(v.owner.touch, thing, seconds=30)
    before = len(thing.prims)
    await v.region.run(10)
    assert 5 <= len(thing.prims) - before <= 10


@pytest.mark.parametrize("copy_first", [True, False])
@one_flavour
async def test_one_touch_builds_a_board_and_a_hud_and_leaves_nothing_else(venue, copy_first):
    v = await venue(prims=1)
    thing, dialogs = await box(v, copy_first=copy_first), len(v.owner.dialogs)
    await build(v, thing)
    assert len(v.owner.dialogs) == dialogs
    assert len(v.region.things) == 3
    board, hud = made(v)["SNL board"], made(v)["SNL HUD"]
    assert (len(board.prims), len(hud.prims)) == (scripts.BOARD_PRIMS, scripts.HUD_PRIMS)
    assert sorted(s.source for s in board.scripts.values()) == sorted(scripts.board().values())
    assert [script.source for script in hud.scripts.values()] == [*scripts.hud().values()]
    assert (board.inventory, hud.inventory, hud.data) == ({}, {}, {})
    assert board.pin == hud.pin == 0
    board.put(hud)
    facts = await pair(v, board)
    assert (facts.missing_scripts(), facts.objects) == ([], ["SNL HUD"])
    assert len(facts.links) == scripts.BOARD_PRIMS - 1
    await v.rig.seat(board, "Ann")


@one_flavour
async def test_a_box_with_only_the_huds_script_becomes_a_hud(venue):
    v = await venue(prims=1)
    await build(v, await box(v, scripts.hud()))
    assert {name: len(hud.prims) for name, hud in made(v).items()} == {"SNL HUD": scripts.HUD_PRIMS}


@one_flavour
async def test_it_names_what_it_lacks_and_builds_only_for_its_owner(venue):
    v = await venue(prims=1)
    thing = await box(v, {n: s for n, s in PASTED.items() if n not in ("snl-ears", "snl-setup")})
    await v.after(v.owner.touch, thing, seconds=5)
    assert "lack snl-ears, snl-setup." in last_heard(v.owner)
    thing.inventory.clear()
    await v.after(v.owner.touch, thing, seconds=5)
    assert "Take Copy" in last_heard(v.owner)
    heard = len(v.owner.heard)
    await v.after(v.region.add_avatar("Guest").touch, thing, seconds=5)
    assert len(v.owner.heard) == heard


@one_flavour
async def test_a_build_that_was_refused_or_cut_short_goes_on_at_the_next_touch(venue):
    v = await venue(prims=1)
    thing = await box(v, {name: s for name, s in PASTED.items() if name != "snl-hud"})
    v.owner.grants = False
    await v.after(v.owner.touch, thing, seconds=5)
    assert "without permission" in last_heard(v.owner)
    v.owner.grants = True
    v.owner.touch(thing)
    await v.rig.wait(lambda: len(thing.prims) == 9, "some prims")
    v.region.allows_rezzing = False
    await v.region.run(40)
    assert "The land must let you rez" in last_heard(v.owner)
    v.region.allows_rezzing = True
    await v.after(v.owner.touch, thing, seconds=40)
    assert (len(thing.prims), len(thing.scripts)) == (scripts.BOARD_PRIMS, len(scripts.board()))
    assert list(made(v)) == ["SNL board"]


@pytest.mark.parametrize("name", ["snl-link", "snl-ears", "snl-setup"])
@one_flavour
async def test_a_script_pasted_twice_is_stopped_and_named(venue, name):
    v = await venue()
    await v.after(v.thing.add_script, "twin", PASTED[name], seconds=20)
    assert any(f"{name} was pasted twice" in line and "twin" in line for line in told(v.owner))
    assert f"It holds {name} more than once." in await problems(v)
    [ann] = await v.rig.seat(v.thing, "Ann")
    await v.region.run(3)
    assert sum("Ann is in" in said.text for said in ann.heard) == 1


@one_flavour
async def test_a_setup_script_that_has_been_deleted_is_missed(venue):
    v = await venue()
    silent = "It calls, but does not say what it is made of."
    await v.after(v.thing.add_script, "other", "default { state_entry() { } }", seconds=40)
    assert silent not in await problems(v)
    v.thing.scripts.pop("snl-setup").stop()
    await v.after(v.thing.post, "changed", 1, seconds=40)
    assert silent in await problems(v)


@one_flavour
async def test_a_prize_that_cannot_be_given_is_named(venue):
    v = await venue()
    v.thing.permissions["Gold token"] = 0
    await v.after(v.thing.put, v.region.rez(v.owner, {}, name="Gold token"), seconds=8)
    assert "It can't give away Gold token." in await problems(v)
