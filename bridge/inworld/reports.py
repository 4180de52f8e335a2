"""A board's reports, one line each: SEEN|KIND|FIELDS. See docs/protocol.md."""

import re
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote

from bridge.commands.request import Request, Said, split
from bridge.inworld.channel import Channel
from bridge.inworld.info import BoardInfo
from bridge.inworld.wire import KEY_PATTERN
from bridge.tables.people import AvatarKey, Person
from bridge.text.fit import clean, clean_name

_KEY = re.compile(KEY_PATTERN.removesuffix("$"))
MAX_TEXT = 200


class Touch(NamedTuple):
    request: Request
    link: int


class Absent(NamedTuple):
    avatars: list[AvatarKey]


class Near(NamedTuple):
    people: list[Person]


class Online(NamedTuple):
    pass


Report = Request | Touch | Absent | Near | Online | BoardInfo


def read(line: str, channel: Channel) -> Report | None:
    """None for a kind that a later board may send. Raises ValueError for a broken line."""
    seen, kind, *fields = line.split("|")
    early, overtaken = int(seen) < channel.asked_at, int(seen) < channel.paused_at
    request = partial(Request, early=early, overtaken=overtaken)
    match kind, fields:
        case "say", [avatar, name, username, _, text, *_]:
            return request(_person(avatar, name, username), *_command(text), "chat")
        case "click", [avatar, name, username, tag, text, *_]:
            return request(_person(avatar, name, username), *_command(text), "click", int(tag))
        case "hud", [avatar, name, username, text, *_]:
            return request(_person(avatar, name, username), *_command(text), "hud")
        case "touch", [avatar, name, username, prim, *_]:
            return Touch(request(_person(avatar, name, username), "touch", "", "touch"), int(prim))
        case "absent", _:
            return Absent([_key(avatar) for avatar in fields])
        case "near", _:
            triples = zip(fields[::3], fields[1::3], fields[2::3], strict=True)
            return Near([_person(*triple) for triple in triples])
        case "hello", _:
            return BoardInfo.read(fields)
        case "online", _:
            return Online()
        case "say" | "click" | "hud" | "touch", _:
            raise ValueError(f"a {kind} event lacks fields")
    return None


def _key(text: str) -> AvatarKey:
    if not _KEY.fullmatch(text):
        raise ValueError("an avatar's key is not a lower-case UUID")
    return AvatarKey(text)


def _person(avatar: str, name: str, username: str) -> Person:
    username = clean_name(unquote(username))
    return Person(_key(avatar), clean_name(unquote(name)) or username or "Someone", username)


def _command(text: str) -> Said:
    return split(clean(unquote(text)[:MAX_TEXT]))
