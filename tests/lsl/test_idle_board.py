from datetime import time

import pytest

from bridge.tables.schedule import Schedule, Weekly
from tests.lsl.venue import one_flavour, told
from tests.season.league import slt


def shown(v):
    return "\n".join(prim.text for prim in v.thing.prims)


async def at(v, when):
    v.rig.server.bridge.clock.time = slt(when)
    await v.region.run(90)


@one_flavour
@pytest.mark.parametrize("mode", ["board", "referee"])
async def test_between_evenings_a_board_shows_the_next_night_and_the_leaders(venue, mode):
    v = await venue(whole=True, mode=mode, schedule=Schedule(week={4: Weekly(time(19))}))
    await at(v, "2038-01-14 12:00")
    players = [{"name": "Ann", "space": 99}, {"name": "Bob", "space": 5}]
    ann, _ = await v.stage(players, dice=[1], script=["Ann: /roll"])
    for line in ("/season yes", "/stats"):
        await v.say(ann, line)
    assert "1 game, 1 win, 1 night" in "".join(told(ann)) and not any(
        "night" in s for s in v.public
    )
    assert "Ann wins" in v.title

    await at(v, "2038-01-15 01:00")
    for line in ("Next: Game night", "Fri 15 Jan, 19:00 SLT", "January 2038", "1. Ann", "5 points"):
        assert line in shown(v)
    assert "wins" not in shown(v) and "2. Bob" not in shown(v)

    await v.say(ann, "/forget me")
    assert "Ann" not in shown(v)
    await at(v, "2038-01-15 19:00")
    assert "On now: Game night" in shown(v)
    await at(v, "2038-01-15 22:00")
    assert "Fri 22 Jan, 19:00 SLT" in shown(v)
