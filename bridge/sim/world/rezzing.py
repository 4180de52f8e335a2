"""Objects that come out of another's contents, and that delete themselves."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from bridge.sim.language import Key
from bridge.sim.limits import Breach
from bridge.sim.world.inventory import require

if TYPE_CHECKING:
    from bridge.sim.script import Script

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
