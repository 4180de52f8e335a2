"""What a root prim holds, and giving it away."""

from __future__ import annotations

import uuid
from typing import TYPE_CHECKING, Any

from bridge.sim import limits
from bridge.sim.language import NULL_KEY, Key
from bridge.sim.limits import Breach

if TYPE_CHECKING:
    from bridge.sim.script import Script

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
