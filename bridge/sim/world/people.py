"""Who is here, who touched, who sits, and what they allowed."""

from typing import Any

from bridge.sim.events import CHANGED_OWNER, Touch
from bridge.sim.language import NULL_KEY, Key, Rotation, vector
from bridge.sim.limits import Breach
from bridge.sim.place import Avatar, Script, Thing
from bridge.sim.world.inventory import require
from bridge.sim.world.prims import LINK_THIS, linked

TRIGGER_ANIMATION, ATTACH = 0x10, 0x20
AGENT_SIZE = (0.45, 0.6, 1.9)
NOWHERE = (0.0, 0.0, 0.0)
BUILT_IN_ANIMATIONS = {
    *("sit", "sit_generic", "stand", "clap", "bow", "courtbow", "hello", "blowkiss", "jumpforjoy"),
    *(f"dance{number}" for number in range(1, 9)),
}


def _find(script: Script, key: str) -> tuple[Avatar | None, Thing | None]:
    thing = script.region.things.get(key)
    return script.region.avatar(key), thing if thing and thing.present else None


def ll_get_owner(script: Script) -> Any:
    return Key(script.thing.owner.key)


def ll_get_owner_key(script: Script, key: str) -> Any:
    _, thing = _find(script, key)
    return Key(thing.owner.key if thing else key)


def ll_get_agent_size(script: Script, key: str) -> Any:
    return vector(AGENT_SIZE if script.region.avatar(key) else NOWHERE)


def ll_get_agent_list(script: Script, _scope: int, _options: list[Any]) -> list[Any]:
    return [Key(key) for key, avatar in script.region.avatars.items() if avatar.present][:100]


def ll_get_display_name(script: Script, key: str) -> str:
    avatar = script.region.avatar(key)
    return avatar.name if avatar else ""


def ll_get_username(script: Script, key: str) -> str:
    avatar = script.region.avatar(key)
    return avatar.username if avatar else ""


def ll_get_agent_language(script: Script, key: str) -> str:
    avatar = script.region.avatar(key)
    return avatar.language if avatar else ""


def ll_key2name(script: Script, key: str) -> str:
    avatar, thing = _find(script, key)
    return avatar.legacy_name if avatar else thing.name if thing else ""


def ll_get_object_details(script: Script, key: str, wanted: list[Any]) -> list[Any]:
    avatar, thing = _find(script, key)
    if (found := avatar or thing) is None:
        return []
    carrier = avatar.seat if avatar else thing.owner if thing and thing.attached else None
    details = {
        1: ll_key2name(script, key),  # OBJECT_NAME
        2: thing.prims[0].description if thing else "",  # OBJECT_DESC
        3: vector(found.position),  # OBJECT_POS
        4: Rotation(thing.prims[0].rotation if thing else (0.0, 0.0, 0.0, 1.0)),  # OBJECT_ROT
        6: ll_get_owner_key(script, key),  # OBJECT_OWNER
        7: Key((thing and thing.group) or NULL_KEY),  # OBJECT_GROUP
        13: len(thing.prims) if thing else 0,  # OBJECT_PRIM_EQUIVALENCE, by the older count
        18: Key((carrier or found).key),  # OBJECT_ROOT
        19: thing.point if thing and thing.attached else 0,  # OBJECT_ATTACHED_POINT
    }
    if lacking := [flag for flag in wanted if flag not in details]:
        raise Breach(f"the simulation lacks llGetObjectDetails flags {lacking}")
    return [details[flag] for flag in wanted]


def ll_get_attached(script: Script) -> int:
    return script.thing.point if script.thing.attached else 0


def ll_attach_to_avatar_temp(script: Script, point: int) -> None:
    """The object becomes its wearer's, and is gone when they log out."""
    thing, avatar = script.thing, script.region.avatar(script.permissions_key)
    if avatar is None or not script.permissions & ATTACH:
        raise Breach("no permission to attach from an avatar who is here")
    if thing.owner is not avatar:
        thing.owner = avatar
        thing.post("changed", CHANGED_OWNER)
    thing.attached, thing.temporary, thing.point = True, True, point
    thing.post("attach", Key(avatar.key))


def _touch(script: Script, index: int) -> Touch:
    if script.event.touch is None or index != 0:
        raise Breach(f"nothing was detected at index {index}")
    return script.event.touch


def ll_detected_key(script: Script, index: int) -> Any:
    return Key(_touch(script, index).key)


ll_detected_owner = ll_detected_key


def ll_detected_name(script: Script, index: int) -> str:
    return _touch(script, index).name


def ll_detected_pos(script: Script, index: int) -> Any:
    return vector(_touch(script, index).position)


def ll_detected_link_number(script: Script, index: int) -> int:
    return _touch(script, index).link


def ll_detected_touch_face(script: Script, index: int) -> int:
    return _touch(script, index).face


def ll_detected_touch_st(script: Script, index: int) -> Any:
    return vector((*_touch(script, index).st, 0))


ll_detected_touch_uv = ll_detected_touch_st


def ll_request_permissions(script: Script, key: str, wanted: int) -> None:
    if (avatar := script.region.avatar(key)) is None:
        raise Breach(f"permission asked of {str(key)!r}, who is not here")
    # The platform asks nobody who sits on an object, or wears it, before it animates them.
    thing = script.thing
    implied = avatar.seat is thing or (thing.attached and thing.owner is avatar)
    if avatar.grants is None and not implied:
        return
    granted = wanted if avatar.grants or implied else 0
    script.permissions, script.permissions_key = granted, avatar.key
    script.post("run_time_permissions", granted)


def ll_get_permissions(script: Script) -> int:
    return script.permissions


def ll_get_permissions_key(script: Script) -> Any:
    return Key(script.permissions_key)


def _animate(script: Script, name: str, *, playing: bool) -> None:
    avatar = script.region.avatar(script.permissions_key)
    if avatar is None or not script.permissions & TRIGGER_ANIMATION:
        raise Breach(f"no permission from an avatar who is here for the animation {name!r}")
    if name not in BUILT_IN_ANIMATIONS:
        require(script, name, "animation")
    if name == "sit" and avatar.seat:
        avatar.sit_stopped = not playing
    elif playing:
        avatar.animations.add(name)
        if avatar.seat is script.thing:
            avatar.seats_animations.add(name)
    else:
        avatar.animations.discard(name)


def ll_start_animation(script: Script, name: str) -> None:
    _animate(script, name, playing=True)


def ll_stop_animation(script: Script, name: str) -> None:
    _animate(script, name, playing=False)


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
