"""Prim parameters: the type of each rule's values, and what it does to a prim."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from bridge.sim import limits
from bridge.sim.language import Key, Rotation, Vector, is_key
from bridge.sim.limits import Breach, fit
from bridge.sim.world.inventory import require

if TYPE_CHECKING:
    from bridge.sim.script import Script
    from bridge.sim.thing import Prim

SIZE, TYPE, TEXTURE, COLOR, TEXT, NAME, DESC = 7, 9, 17, 18, 26, 27, 28
ROT_LOCAL, POS_LOCAL, LINK_TARGET = 29, 33, 34
PHYSICS_SHAPE_NONE = 1

_TYPES = {"i": (int,), "f": (float, int), "s": (str, Key), "v": (Vector,), "r": (Rotation,)}
_SHAPES = ["ivfvvv"] * 3 + ["ivfvv"] + ["ivfvvvvvfff"] * 3 + ["si"]


def _move(script: Script, prim: Prim, position: Any) -> None:
    if prim is script.thing.prims[0]:
        if not script.thing.attached:
            script.thing.position = position
        return
    if not math.hypot(*position) <= limits.LINK_DISTANCE:
        raise Breach(f"{position} is over {limits.LINK_DISTANCE:g} m from the root prim")
    prim.position = position
    prim.track.append((script.region.now, position))


def _resize(_script: Script, prim: Prim, size: Any) -> None:
    least, most = limits.PRIM_SIZE
    if not all(least - 1e-6 <= side <= most for side in size):
        raise Breach(f"a prim's sides are {least} to {most:g} m, not {size}")
    prim.size = size


def _colour(_script: Script, prim: Prim, _face: int, colour: Any, alpha: float) -> None:
    prim.colour, prim.alpha = colour, alpha


def _texture(script: Script, prim: Prim, _face: int, name: str, *_placing: Any) -> None:
    if not is_key(name):
        require(script, name, "texture")
    prim.texture = str(name)


def _physics_shape(script: Script, prim: Prim, shape: int) -> None:
    if shape == PHYSICS_SHAPE_NONE and prim is script.thing.prims[0]:
        raise Breach("a root prim cannot have the physics shape NONE")


def _set(field: str, at: int = 0) -> Callable[..., None]:
    return lambda _script, prim, *values: setattr(prim, field, values[at])


def _write(field: str, what: str, limit: int) -> Callable[..., None]:
    return lambda _script, prim, text, *_: setattr(prim, field, fit(what, str(text), limit))


def _unseen(*_: Any) -> None:
    """For rules that change only how a prim is lit or collides: their types are all we check."""


RULES: dict[int, tuple[str, Callable[..., None]]] = {
    5: ("i", _unseen),  # PRIM_PHANTOM
    SIZE: ("v", _resize),
    TYPE: ("i", _set("shape")),
    TEXTURE: ("isvvf", _texture),
    COLOR: ("ivf", _colour),
    19: ("iii", _unseen),  # PRIM_BUMP_SHINY
    20: ("ii", _unseen),  # PRIM_FULLBRIGHT
    23: ("ivfff", _unseen),  # PRIM_POINT_LIGHT
    25: ("if", _set("glow", 1)),  # PRIM_GLOW
    TEXT: ("svf", _write("text", "floating text", limits.FLOATING_TEXT_BYTES)),
    NAME: ("s", _write("name", "a prim's name", 63)),
    DESC: ("s", _write("description", "a prim's description", 127)),
    ROT_LOCAL: ("r", _set("rotation")),
    30: ("i", _physics_shape),  # PRIM_PHYSICS_SHAPE_TYPE
    32: ("vff", _unseen),  # PRIM_OMEGA
    POS_LOCAL: ("v", _move),
    LINK_TARGET: ("i", _unseen),
}


def read(rules: list[Any]) -> Iterator[tuple[int, list[Any]]]:
    """Split a list of parameters into rules and their values, checking each type."""
    at = 0
    while at < len(rules):
        rule, at = rules[at], at + 1
        if type(rule) is not int or rule not in RULES:
            raise Breach(f"{rule!r} is no prim rule that the simulation knows, in {rules}")
        kinds = RULES[rule][0]
        if rule == TYPE and at < len(rules):
            if type(rules[at]) is not int or not 0 <= rules[at] < len(_SHAPES):
                raise Breach(f"{rules[at]!r} is no prim type")
            kinds += _SHAPES[rules[at]]
        values, at = rules[at : at + len(kinds)], at + len(kinds)
        if len(values) < len(kinds) or any(
            type(value) not in _TYPES[kind] for kind, value in zip(kinds, values, strict=True)
        ):
            raise Breach(f"prim rule {rule} takes the types {kinds!r}, not {values}")
        yield rule, values
