"""The linkset: link numbers, link messages, and the look of its prims."""

from typing import Any

from bridge.sim.language import NULL_KEY, Key, Rotation, vector
from bridge.sim.limits import Breach, fit
from bridge.sim.place import Script, Thing
from bridge.sim.prim import Prim, turned
from bridge.sim.world import rules

LINK_SET, LINK_ALL_OTHERS, LINK_ALL_CHILDREN, LINK_THIS = -1, -2, -3, -4
MEDIA_CURRENT_URL, MEDIA_HOME_URL, MEDIA_WHITELIST, LAST_MEDIA_FLAG = 2, 3, 12, 14


def _places(thing: Thing, link: int) -> range:
    """What a link number means, counting from 0; seated avatars come after the prims."""
    if link == LINK_SET:
        return range(thing.links)
    if link in (LINK_ALL_OTHERS, LINK_ALL_CHILDREN):
        return range(1, thing.links)
    if link in (LINK_THIS, thing.root_link):
        return range(1)
    return range(link - 1, link) if 1 < link <= thing.links else range(0)


def linked(thing: Thing, link: int) -> list[Prim]:
    """The prims that a link number means."""
    places = _places(thing, link)
    return thing.prims[places.start : places.stop]


def ll_message_linked(script: Script, link: int, number: int, text: str, key: Any) -> None:
    thing = script.thing
    thing.link_messages.append((number, text, str(key)))
    if 0 in _places(thing, link):
        thing.post("link_message", thing.root_link, number, text, key)


def _move_sitter(thing: Thing, link: int, rule: int, value: Any) -> None:
    """Only one on a child prim's sit target may be moved, and only by their own link number."""
    places = _places(thing, link)
    if places.stop <= len(thing.prims):
        return
    avatar = thing.sitters[places[-1] - len(thing.prims)]
    if link < 0 or avatar.sits_on is None or avatar.sits_on is thing.prims[0]:
        raise Breach(f"link {link} is a seated avatar, who would be moved without permission")
    if rule == rules.POS_LOCAL:
        avatar.position = thing.in_region(value)
    else:
        avatar.facing = turned(turned((1, 0, 0), value), thing.prims[0].rotation)


def ll_set_link_primitive_params_fast(script: Script, link: int, parameters: list[Any]) -> None:
    thing = script.thing
    for rule, values in rules.read(parameters):
        if rule == rules.LINK_TARGET:
            link = values[0]
        if rule in (rules.POS_LOCAL, rules.ROT_LOCAL):
            _move_sitter(thing, link, rule, values[0])
        for prim in linked(thing, link):
            rules.RULES[rule][1](script, prim, *values)


ll_set_link_primitive_params = ll_set_link_primitive_params_fast


def ll_set_primitive_params(script: Script, parameters: list[Any]) -> None:
    ll_set_link_primitive_params_fast(script, LINK_THIS, parameters)


def ll_set_text(script: Script, text: str, colour: Any, alpha: float) -> None:
    ll_set_primitive_params(script, [rules.TEXT, text, colour, alpha])


def ll_set_link_alpha(script: Script, link: int, alpha: float, face: int) -> None:
    for prim in linked(script.thing, link):
        for side in prim.sides(face):
            side.alpha = alpha


def ll_set_link_color(script: Script, link: int, colour: Any, face: int) -> None:
    for prim in linked(script.thing, link):
        for side in prim.sides(face):
            side.colour = colour


def ll_set_object_name(script: Script, name: str) -> None:
    ll_set_primitive_params(script, [rules.NAME, name])


def ll_set_object_desc(script: Script, description: str) -> None:
    ll_set_primitive_params(script, [rules.DESC, description])


def ll_get_link_primitive_params(script: Script, link: int, wanted: list[Any]) -> list[Any]:
    found = []
    for prim in linked(script.thing, link)[:1]:
        placed = prim is script.thing.prims[0] and not script.thing.attached
        known = {
            rules.NAME: prim.name,
            rules.DESC: prim.description,
            rules.SIZE: vector(prim.size),
            rules.POS_LOCAL: vector(script.thing.position if placed else prim.position),
            rules.ROT_LOCAL: Rotation(prim.rotation),
        }
        if any(rule not in known for rule in wanted):
            raise Breach(f"the simulation cannot read all of the prim rules {wanted}")
        found = [known[rule] for rule in wanted]
    return found


def ll_set_link_media(script: Script, link: int, face: int, parameters: list[Any]) -> int:
    if len(parameters) % 2:
        raise Breach(f"media parameters come in pairs: {parameters}")
    for flag, value in zip(parameters[::2], parameters[1::2], strict=True):
        kind = str if flag in (MEDIA_CURRENT_URL, MEDIA_HOME_URL, MEDIA_WHITELIST) else int
        if type(flag) is not int or not 0 <= flag <= LAST_MEDIA_FLAG or type(value) is not kind:
            raise Breach(f"media parameter {flag!r} cannot be {value!r}")
        for prim in linked(script.thing, link):
            for side in prim.sides(face):
                if flag == MEDIA_CURRENT_URL or (flag == MEDIA_HOME_URL and not side.media):
                    side.media = fit("a media address", str(value), 1024)
    return 0


def ll_clear_link_media(script: Script, link: int, face: int) -> int:
    for prim in linked(script.thing, link):
        for side in prim.sides(face):
            side.media = ""
    return 0


def _identity(thing: Thing, link: int) -> tuple[str, str]:
    places = _places(thing, link)
    if len(places) != 1:
        return NULL_KEY, NULL_KEY
    if places[0] < len(thing.prims):
        return thing.prims[places[0]].key, thing.prims[places[0]].name
    avatar = thing.sitters[places[0] - len(thing.prims)]
    return avatar.key, avatar.legacy_name


def ll_get_link_key(script: Script, link: int) -> Any:
    return Key(_identity(script.thing, link)[0])


def ll_get_link_name(script: Script, link: int) -> str:
    return _identity(script.thing, link)[1]


def ll_get_link_number(script: Script) -> int:
    return script.thing.root_link


def ll_get_number_of_prims(script: Script) -> int:
    return script.thing.links


def ll_get_object_prim_count(script: Script, key: str) -> int:
    thing = script.region.things.get(key)
    return len(thing.prims) if thing and not thing.attached else 0


def ll_get_key(script: Script) -> Any:
    return Key(script.thing.key)


def ll_get_object_name(script: Script) -> str:
    return script.thing.name


def ll_get_object_desc(script: Script) -> str:
    return script.thing.prims[0].description


def ll_get_pos(script: Script) -> Any:
    return vector(script.thing.position)


def ll_get_rot(script: Script) -> Any:
    return Rotation(script.thing.prims[0].rotation)


ll_get_root_position, ll_get_root_rotation = ll_get_pos, ll_get_rot


def ll_get_scale(script: Script) -> Any:
    return vector(script.thing.prims[0].size)
