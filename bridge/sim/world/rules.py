"""Prim parameters: the type of each rule's values, and what it does to a prim."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from bridge.sim import limits
from bridge.sim.language import Key, Rotation, Vector, is_key
from bridge.sim.limits import Breach, fit
from bridge.sim.place import Script
from bridge.sim.prim import BOX, CYLINDER, Prim
from bridge.sim.world.inventory import require

SIZE, TYPE, TEXTURE, COLOR, TEXT, NAME, DESC = 7, 9, 17, 18, 26, 27, 28
ROT_LOCAL, POS_LOCAL, LINK_TARGET = 29, 33, 34
PHYSICS_SHAPE_NONE = CLICK_ACTION_SIT = 1

_TYPES = {"i": (int,), "f": (float, int), "s": (str, Key), "v": (Vector,), "r": (Rotation,)}
_SHAPES = ["ivfvvv"] * 3 + ["ivfvv"] + ["ivfvvvvvfff"] * 3 + ["si"]


def _move(script: Script, prim: Prim, position: Any) -> None:
    if prim is script.thing.prims[0]:
        if script.thing.attached:
            prim.position = position
        else:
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


def _shape(_script: Script, prim: Prim, shape: int, *values: Any) -> None:
    prim.shape, prim.hollow, prim.top_size = shape, 0.0, (1.0, 1.0, 0.0)
    if shape in (BOX, CYLINDER):
        prim.hollow, prim.top_size = values[2], values[4]


def _paint(*fields: str) -> Callable[..., None]:
    def paint(_script: Script, prim: Prim, face: int, *values: Any) -> None:
        for side in prim.sides(face):
            vars(side).update(zip(fields, values, strict=True))

    return paint


def _texture(script: Script, prim: Prim, face: int, name: str, *placing: Any) -> None:
    if not is_key(name):
        require(script, name, "texture")
    _paint("texture", "repeats", "offset", "turn")(script, prim, face, str(name), *placing)


def _text(_script: Script, prim: Prim, text: str, colour: Any, alpha: float) -> None:
    prim.text = fit("floating text", str(text), limits.FLOATING_TEXT_BYTES)
    prim.text_colour, prim.text_alpha = colour, alpha


def _physics_shape(script: Script, prim: Prim, shape: int) -> None:
    if shape == PHYSICS_SHAPE_NONE and prim is script.thing.prims[0]:
        raise Breach("a root prim cannot have the physics shape NONE")
    prim.solid = shape != PHYSICS_SHAPE_NONE


def _click_action(script: Script, prim: Prim, action: int) -> None:
    if script.region.flavour.opensim:
        raise Breach("OpenSimulator lacks PRIM_CLICK_ACTION")
    prim.click_sits = action == CLICK_ACTION_SIT


def _set(field: str) -> Callable[..., None]:
    return lambda _script, prim, value: setattr(prim, field, value)


def _write(field: str, what: str, limit: int) -> Callable[..., None]:
    return lambda _script, prim, text, *_: setattr(prim, field, fit(what, str(text), limit))


def _unseen(*_: Any) -> None:
    """For rules that the simulation does not act on: their types are all we check."""


RULES: dict[int, tuple[str, Callable[..., None]]] = {
    5: ("i", _unseen),  # PRIM_PHANTOM
    SIZE: ("v", _resize),
    TYPE: ("i", _shape),
    TEXTURE: ("isvvf", _texture),
    COLOR: ("ivf", _paint("colour", "alpha")),
    19: ("iii", _unseen),  # PRIM_BUMP_SHINY
    20: ("ii", _paint("bright")),  # PRIM_FULLBRIGHT
    23: ("ivfff", _unseen),  # PRIM_POINT_LIGHT
    25: ("if", _paint("glow")),  # PRIM_GLOW
    TEXT: ("svf", _text),
    NAME: ("s", _write("name", "a prim's name", 63)),
    DESC: ("s", _write("description", "a prim's description", 127)),
    ROT_LOCAL: ("r", _set("rotation")),
    30: ("i", _physics_shape),  # PRIM_PHYSICS_SHAPE_TYPE
    32: ("vff", _unseen),  # PRIM_OMEGA
    POS_LOCAL: ("v", _move),
    LINK_TARGET: ("i", _unseen),
    43: ("i", _click_action),  # PRIM_CLICK_ACTION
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
