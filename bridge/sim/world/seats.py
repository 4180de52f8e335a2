"""Sit targets, and who is on them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bridge.sim.language import NULL_KEY, Key
from bridge.sim.world.prims import LINK_THIS, linked

if TYPE_CHECKING:
    from bridge.sim.script import Script


def ll_link_sit_target(script: Script, link: int, offset: Any, rotation: Any) -> None:
    """Only no offset and no rotation clears it, as in OpenSimulator, which is the stricter."""
    for prim in linked(script.thing, link):
        prim.sit_target = offset if any((*offset, *rotation[:3])) else None


def ll_sit_target(script: Script, offset: Any, rotation: Any) -> None:
    ll_link_sit_target(script, LINK_THIS, offset, rotation)


def ll_avatar_on_link_sit_target(script: Script, link: int) -> Any:
    prims = linked(script.thing, link)
    sitters = (each for each in script.thing.sitters if prims and each.sits_on is prims[0])
    return Key(next((avatar.key for avatar in sitters), NULL_KEY))


def ll_avatar_on_sit_target(script: Script) -> Any:
    return ll_avatar_on_link_sit_target(script, LINK_THIS)


def ll_un_sit(script: Script, key: str) -> None:
    if (avatar := script.region.avatar(key)) and avatar.seat is script.thing:
        avatar.stand()
