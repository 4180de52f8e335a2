"""A camera that a seat or a script holds."""

from typing import Any

from bridge.sim.limits import Breach
from bridge.sim.place import Avatar, Script
from bridge.sim.world.prims import linked

CONTROL_CAMERA = 0x800
ACTIVE, POSITION, FOCUS, POSITION_LOCKED, FOCUS_LOCKED = 12, 13, 17, 21, 22


def _permitting(script: Script) -> Avatar:
    avatar, thing = script.region.avatar(script.permissions_key), script.thing
    if avatar is None or not script.permissions & CONTROL_CAMERA:
        raise Breach("no permission to hold the camera of an avatar who is here")
    if not (avatar.seat is thing or (thing.attached and thing.owner is avatar)):
        raise Breach("only a seat or an attachment may hold a camera")
    return avatar


def ll_set_camera_params(script: Script, parameters: list[Any]) -> None:
    rules = dict(zip(parameters[::2], parameters[1::2], strict=True))
    if not all(rules.get(rule) for rule in (ACTIVE, POSITION_LOCKED, FOCUS_LOCKED)):
        raise Breach(f"the simulation knows only a camera that is locked in place: {parameters}")
    _permitting(script).camera = rules[POSITION], rules[FOCUS]


def ll_clear_camera_params(script: Script) -> None:
    _permitting(script).camera = None


def ll_set_link_camera(script: Script, link: int, eye: Any, focus: Any) -> None:
    for prim in linked(script.thing, link):
        prim.camera = (eye, focus) if any((*eye, *focus)) else None
