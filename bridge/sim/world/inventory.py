"""What a root prim holds: giving it away, rezzing it, and building with it."""

import copy
import math
import uuid
from typing import Any

from bridge.sim import limits
from bridge.sim.events import CHANGED_INVENTORY, CHANGED_LINK
from bridge.sim.language import NULL_KEY, Key
from bridge.sim.limits import Breach
from bridge.sim.place import Script

KINDS = {"texture": 0, "sound": 1, "object": 6, "notecard": 7, "script": 10, "animation": 20}
ALL = NONE = -1
FULL_PERMISSIONS = 0x7FFFFFFF
MASK_NEXT = 4
END_OF_FILE = "\n\n\n"


def _items(script: Script) -> dict[str, str]:
    return script.thing.inventory | dict.fromkeys(script.thing.scripts, "script")


def _names(script: Script, kind: int) -> list[str]:
    names = [name for name, its in _items(script).items() if kind in (ALL, KINDS[its])]
    return sorted(names, key=str.lower)


def require(script: Script, name: str, kind: str | None = None) -> None:
    found = _items(script).get(name)
    if found is None or kind not in (None, found):
        raise Breach(f"the inventory has no {kind or 'item'} named {name!r}")


def ll_get_inventory_number(script: Script, kind: int) -> int:
    return len(_names(script, kind))


def ll_get_inventory_name(script: Script, kind: int, index: int) -> str:
    names = _names(script, kind)
    return names[index] if 0 <= index < len(names) else ""


def ll_get_inventory_type(script: Script, name: str) -> int:
    return KINDS.get(_items(script).get(name, ""), NONE)


def key_of(name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, name))


def ll_get_inventory_key(script: Script, name: str) -> Any:
    return Key(key_of(name) if name in _items(script) else NULL_KEY)


def ll_get_inventory_perm_mask(script: Script, name: str, whose: int) -> int:
    require(script, name)
    thing = script.thing
    masks = thing.next_permissions if whose == MASK_NEXT else thing.permissions
    return masks.get(name, FULL_PERMISSIONS)


def ll_give_inventory(script: Script, target: str, name: str) -> float:
    """The script sleeps for what this returns."""
    require(script, name)
    if thing := script.region.things.get(target):
        thing.receive(script.thing, name)
        return 0.0
    if avatar := script.region.avatars.get(target):
        avatar.gifts.append(name)
    return 3.0 if script.region.flavour.opensim else 2.0


def answer(script: Script, text: str) -> Any:
    """Reply to a query with a dataserver event, a moment later."""
    query = Key(script.region.new_key())
    script.region.at(0.1, lambda: script.thing.post("dataserver", query, text))
    return query


def _lines(script: Script, name: str) -> list[str]:
    require(script, name, "notecard")
    return script.thing.notecards.get(name, "").splitlines()


def ll_get_notecard_line(script: Script, name: str, line: int) -> Any:
    lines = _lines(script, name)
    return answer(script, limits.cut(lines[line], 1024) if 0 <= line < len(lines) else END_OF_FILE)


def ll_get_number_of_notecard_lines(script: Script, name: str) -> Any:
    return answer(script, str(len(_lines(script, name))))


REZ_DISTANCE = 10.0
REZ_SECONDS = 0.1


def ll_rez_at_root(
    script: Script, name: str, position: Any, _velocity: Any, _rotation: Any, parameter: int
) -> None:
    """Land that refuses rezzing tells the script nothing."""
    thing, region = script.thing, script.region
    require(script, name, "object")
    if name not in thing.contents:
        raise Breach(f"the object {name!r} is only a name; put a real one in with Thing.put")
    if math.dist(position, thing.position) > REZ_DISTANCE:
        raise Breach(f"{name!r} cannot be rezzed over {REZ_DISTANCE:g} m away")
    item = thing.contents[name]

    def appear() -> None:
        rezzed = region.rez_again(item, position, thing.owner, parameter, worn=False)
        thing.post("object_rez", Key(rezzed.key))

    if region.allows_rezzing:
        region.at(REZ_SECONDS, appear)


ll_rez_object = ll_rez_at_root


def ll_get_start_parameter(script: Script) -> int:
    return script.thing.start_parameter


def ll_die(script: Script) -> None:
    """An attachment cannot delete itself."""
    if not script.thing.attached:
        script.region.at(0, script.thing.take)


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
