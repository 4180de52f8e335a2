"""Scripts that link prims, and that copy, stop and delete what a prim holds."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING

from bridge.sim import limits
from bridge.sim.events import CHANGED_INVENTORY, CHANGED_LINK
from bridge.sim.limits import Breach
from bridge.sim.world.inventory import require

if TYPE_CHECKING:
    from bridge.sim.script import Script

CHANGE_LINKS = 0x80


def ll_create_link(script: Script, key: str, parent: int) -> None:
    thing, other = script.thing, script.region.things.get(key)
    if not script.permissions & CHANGE_LINKS or script.permissions_key != thing.owner.key:
        raise Breach("linking needs the owner's permission")
    if other is None or other.owner is not thing.owner:
        return
    if other.scripts or other.data or len(other.prims) > 1 or not parent:
        raise Breach("the simulation links only one bare prim at a time, as a child")
    if len(thing.prims) == limits.PRIMS:
        raise Breach(f"a linkset holds {limits.PRIMS} prims at most")
    other.take()
    prim = copy.deepcopy(other.prims[0])
    x, y, z = (there - here for there, here in zip(other.position, thing.position, strict=True))
    prim.position = (x, y, z)
    thing.prims.insert(1, prim)
    thing.post("changed", CHANGED_LINK)


def ll_set_remote_script_access_pin(script: Script, pin: int) -> None:
    script.thing.pin = pin


def ll_remote_load_script_pin(
    script: Script, key: str, name: str, pin: int, running: int, _parameter: int
) -> None:
    """It replaces a script of the same name, without a word."""
    require(script, name, "script")
    other = script.region.things.get(key)
    if other is None or other is script.thing or not pin or other.pin != pin:
        raise Breach(f"{name!r} can be loaded only into another prim that has set this pin")
    other.add_script(name, script.thing.scripts[name].source)
    if not running:
        other.scripts[name].stop()


def ll_remove_inventory(script: Script, name: str) -> None:
    require(script, name)
    thing = script.thing
    if name in thing.scripts:
        thing.scripts.pop(name).stop()
    thing.inventory.pop(name, None)
    thing.contents.pop(name, None)
    thing.post("changed", CHANGED_INVENTORY)


def ll_get_script_state(script: Script, name: str) -> int:
    require(script, name, "script")
    return int(script.thing.scripts[name].alive)


def ll_set_script_state(script: Script, name: str, running: int) -> None:
    require(script, name, "script")
    if running:
        raise Breach("the simulation can stop a script, but not start it again")
    script.thing.scripts[name].stop()
