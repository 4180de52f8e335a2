"""A board's reports, one line each: SEEN|KIND|FIELDS. See docs/protocol.md."""

import re
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote

from bridge.commands.request import Request, Said, split
from bridge.inworld.channel import Channel
from bridge.inworld.info import BoardInfo
from bridge.inworld.wire import KEY_PATTERN
from bridge.tables.die import NamedDie
from bridge.tables.people import UNKNOWN, AvatarKey, Person
from bridge.text.fit import clean, clean_name

_KEY = re.compile(KEY_PATTERN.removesuffix("$"))
_NO_NAME = re.compile(r"[(\s]*(\?\?\?|loading\.\.\.)[()?\s]*", re.IGNORECASE)
"""What a region gives while it looks a name up."""
MAX_TEXT = 200


class Touch(NamedTuple):
    request: Request
    link: int


class Presence(NamedTuple):
    absent: list[AvatarKey]
    wandering: list[AvatarKey]
    """Those of them who have only walked off. The rest have crashed or left the region."""
    far: list[AvatarKey]
    """Those who are here, but out of earshot."""
    huds: list[str]
    """The start of the key of everyone whose HUD is in touch."""


class Near(NamedTuple):
    people: list[Person]


class DieLine(NamedTuple):
    die: NamedDie
    text: str
    early: bool


class Found(NamedTuple):
    """An object has rolled while the board looked for the venue's die."""

    die: NamedDie


class Ride(NamedTuple):
    """What the board has done about someone who sits on a token."""

    avatar: AvatarKey
    what: str


class Unrezzed(NamedTuple):
    """A HUD that was to be offered to this avatar never appeared."""

    avatar: AvatarKey


class Unworn(NamedTuple):
    """The HUD that was offered to this avatar has gone."""

    avatar: AvatarKey
    was_refused: bool


class OldStand(NamedTuple):
    """Someone has sat on a pose stand whose script is from before release 3."""

    name: str
    place: str


class Online(NamedTuple):
    pass


class Changed(NamedTuple):
    """The board's contents have changed."""


Report = (
    Request
    | Touch
    | Presence
    | Near
    | DieLine
    | Found
    | Ride
    | Unrezzed
    | Unworn
    | OldStand
    | Online
    | Changed
    | BoardInfo
)


def read(line: str, channel: Channel) -> Report | None:
    """None for a kind that this bridge does not know. Raises ValueError for a broken line."""
    seen, kind, *fields = line.split("|")
    early, overtaken = int(seen) < channel.asked_at, int(seen) < channel.paused_at
    request = partial(Request, early=early, overtaken=overtaken)
    match kind, fields:
        case "say", [avatar, name, username, chat, text, *_]:
            who = _person(avatar, name, username)
            return request(who, *_command(text), "chat", aloud=chat == "0")
        case "click", [avatar, name, username, tag, text, *_]:
            return request(_person(avatar, name, username), *_command(text), "click", int(tag))
        case "bare", [avatar, name, username, tag, text, *_]:
            return request(_person(avatar, name, username), *_command(text), "bare", int(tag))
        case "hud" | "relayed", [avatar, name, username, text, *_]:
            return request(_person(avatar, name, username), *_command(text), "hud")
        case "touch", [avatar, name, username, prim, *_]:
            return Touch(request(_person(avatar, name, username), "touch", "", "touch"), int(prim))
        case "presence", [gone, away, far, huds, *_]:
            return Presence(_keys(f"{gone},{away}"), _keys(away), _keys(far), huds.split(","))
        case "near", _:
            triples = zip(fields[::3], fields[1::3], fields[2::3], strict=True)
            return Near([_person(*triple) for triple in triples])
        case "dice", [thing, name, text, *_]:
            return DieLine(_die(thing, name), clean(unquote(text)[:MAX_TEXT]), early)
        case "found", [thing, name, *_]:
            return Found(_die(thing, name))
        case "ride", [avatar, what, *_]:
            return Ride(_key(avatar), what)
        case "unrezzed", [avatar, *_]:
            return Unrezzed(_key(avatar))
        case "unworn", [avatar, why, *_]:
            return Unworn(_key(avatar), why == "refused")
        case "oldstand", [name, x, y, z, *_]:
            return OldStand(clean_name(unquote(name)) or "?", f"({int(x)}, {int(y)}, {int(z)})")
        case "hello", _:
            return BoardInfo.read(fields)
        case "changed", _:
            return Changed()
        case "online", _:
            return Online()
        case "say" | "bare" | "click" | "hud" | "relayed" | "touch" | "presence" | "ride", _:
            raise ValueError(f"a {kind} event lacks fields")
    return None


def _key(text: str) -> AvatarKey:
    if not _KEY.fullmatch(text):
        raise ValueError("an avatar's key is not a lower-case UUID")
    return AvatarKey(text)


def _die(thing: str, name: str) -> NamedDie:
    return NamedDie(_key(thing), clean_name(unquote(name)) or "?")


def _keys(text: str) -> list[AvatarKey]:
    return [_key(avatar) for avatar in text.split(",") if avatar]


def _person(avatar: str, name: str, account: str) -> Person:
    username, _, language = account.partition(",")
    name, username = clean_name(unquote(name)), clean_name(unquote(username))
    if _NO_NAME.fullmatch(username):
        username = ""
    name = UNKNOWN if _NO_NAME.fullmatch(name) else name or username or UNKNOWN
    return Person(_key(avatar), name, username, language=clean(unquote(language))[:8].lower())


def _command(text: str) -> Said:
    return split(clean(unquote(text)[:MAX_TEXT]))
