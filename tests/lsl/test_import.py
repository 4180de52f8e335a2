"""From the file that Firestorm imports to a first roll, by the Kit page's steps."""

from functools import cache

from bridge.kit import contents
from bridge.sim.place import CHANGED_INVENTORY
from bridge.tables.settings import Settings
from tests.kit import firestorm
from tests.lsl.hud import Hud
from tests.lsl.test_build import pair, problems


@cache
def import_file():
    return contents.import_file("", Settings())


async def build(v, linkset):
    """The scripts run in a lone prim, well before the others are linked to it."""
    root, *children = linkset
    thing = v.region.rez(v.owner, {}, 1, root.at, root.name, root.description)
    for item in root.contents:
        if item.kind == "lsltext":
            thing.add_script(item.name, item.data.decode())
        else:
            thing.inventory[item.name] = item.kind
            thing.post("changed", CHANGED_INVENTORY)
        await v.region.run(0.5)
    await v.region.run(len(children) / 4)
    thing.link(len(children))
    for prim, child in zip(thing.prims[1:], children, strict=True):
        prim.name, prim.size = child.name, child.size
    await v.region.run(3)
    return thing


async def test_the_imported_board_lacks_nothing_and_plays(venue):
    v = await venue(prims=1)
    await v.rig.server.bridge.switchboard.unpair(v.rig.venue, v.table.id)
    v.thing.take()
    hud, v.thing = [
        await build(v, each) for each in firestorm.read(import_file(), v.owner.position)
    ]
    await v.after(v.thing.put, hud)
    await pair(v, v.thing)
    assert await problems(v) == []
    assert v.thing.prims[0].size[:2] == (16, 16)
    ann, bob = await v.rig.seat(v.thing, "Ann", "Bob")
    await v.say(ann, "/hud")
    await v.region.run(6)
    await v.rig.start(v.thing)
    await v.region.run(10)
    await v.say(ann if v.table.is_asked(ann.key) else bob, "/roll")
    assert any(" rolls " in line for line in v.public)
    [worn] = [thing for thing in v.region.things.values() if thing.attached]
    assert "PAUSE" in Hud(v.region, worn).lines
