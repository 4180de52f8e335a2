"""Sounds and particles."""

import math
from typing import Any

from bridge.sim.language import Key, Vector, is_key
from bridge.sim.limits import Breach
from bridge.sim.place import Script
from bridge.sim.prim import Particles
from bridge.sim.world.inventory import require
from bridge.sim.world.prims import LINK_THIS, linked

# A viewer lets a sound fade with distance; this is about where it is lost.
EARSHOT = 64.0

_PARTICLE_RULES: dict[int, tuple[type, ...]] = (
    dict.fromkeys((0, 9, 15, 24, 25), (int,))
    | dict.fromkeys((1, 3, 5, 6, 8, 21), (Vector,))
    | dict.fromkeys((2, 4, 7, 13, 16, 17, 18, 19, 22, 23, 26, 27), (float, int))
    | dict.fromkeys((12, 20), (str, Key))
)


def ll_preload_sound(script: Script, name: str) -> None:
    if not is_key(name):
        require(script, name, "sound")


def ll_trigger_sound(script: Script, name: str, _volume: float) -> None:
    ll_preload_sound(script, name)
    for avatar in script.region.avatars.values():
        if avatar.present and math.dist(avatar.position, script.thing.position) <= EARSHOT:
            avatar.sounds.append(str(name))


def ll_play_sound(script: Script, name: str, volume: float) -> None:
    """On a HUD, only its wearer hears it."""
    if script.thing.attached:
        ll_preload_sound(script, name)
        script.thing.owner.sounds.append(str(name))
    else:
        ll_trigger_sound(script, name, volume)


def ll_link_particle_system(script: Script, link: int, rules: list[Any]) -> None:
    if len(rules) % 2:
        raise Breach(f"particle rules come in pairs: {rules}")
    values = dict(zip(rules[::2], rules[1::2], strict=True))
    for rule, value in values.items():
        if type(value) not in _PARTICLE_RULES.get(rule, ()):
            raise Breach(f"particle rule {rule!r} cannot be {value!r}")
    for prim in linked(script.thing, link):
        prim.particles = Particles(script.region.now, values) if values else None


def ll_particle_system(script: Script, rules: list[Any]) -> None:
    ll_link_particle_system(script, LINK_THIS, rules)
