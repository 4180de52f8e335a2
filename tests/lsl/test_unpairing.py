"""A board that has lost its table shows nobody's name."""

from bridge.housekeeping.rounds import close_venue
from tests.lsl.hud import Hud
from tests.lsl.venue import one_flavour


def naming(*things):
    return [p.text for thing in things for p in thing.prims if "Zelda" in p.text]


async def playing(v):
    (zelda, _) = await v.stage(["Zelda", "Bob"])
    hud = await Hud.worn(zelda)
    await v.region.run(4)
    assert naming(v.thing) and naming(hud.thing)
    return hud


async def test_unpairing_takes_the_names_off_the_board_and_its_huds(venue):
    v = await venue(whole=True, media=True)
    hud = await playing(v)
    assert v.thing.prims[0].media
    await v.rig.server.bridge.switchboard.unpair(v.rig.venue, v.table.id)
    await v.region.run(12)
    assert naming(v.thing, hud.thing) == []
    assert not v.thing.prims[0].media
    assert "No bridge at this address knows this board" in v.title


@one_flavour
async def test_a_board_that_lay_in_an_inventory_loses_them_when_rezzed(venue):
    v = await venue(whole=True)
    await playing(v)
    v.thing.take()
    await close_venue(v.rig.server.bridge.switchboard, v.rig.venue)
    thing = v.region.rez_again(v.thing, (60, 60, 22))
    assert naming(thing)
    await v.region.run(15)
    assert naming(thing) == []
