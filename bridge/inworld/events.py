"""Events from a board, one line each: SEEN|KIND|FIELDS. See docs/protocol.md."""

import re
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote

from bridge.inworld import chat
from bridge.inworld.link import Facts, Link
from bridge.inworld.room import Call
from bridge.inworld.wire import KEY_PATTERN
from bridge.tables.people import Person
from bridge.text.fit import clean, clean_name

_KEY = re.compile(KEY_PATTERN.removesuffix("$"))
MAX_TEXT = 200


class Touch(NamedTuple):
    call: Call
    link: int


class Absent(NamedTuple):
    avatars: list[str]


class Near(NamedTuple):
    people: list[Person]


class Online(NamedTuple):
    pass


BoardEvent = Call | Touch | Absent | Near | Online | Facts


def read(line: str, link: Link) -> BoardEvent | None:
    """None for a kind that a later board may send. Raises ValueError for a broken line."""
    seen, kind, *fields = line.split("|")
    call = partial(Call, early=int(seen) < link.asked_at, overtaken=int(seen) < link.paused_at)
    match kind, fields:
        case "say", [avatar, name, username, _, text, *_]:
            return call(_person(avatar, name, username), *_command(text), "chat")
        case "click", [avatar, name, username, tag, text, *_]:
            return call(_person(avatar, name, username), *_command(text), "click", int(tag))
        case "hud", [avatar, name, username, text, *_]:
            return call(_person(avatar, name, username), *_command(text), "hud")
        case "touch", [avatar, name, username, prim, *_]:
            return Touch(call(_person(avatar, name, username), "touch", "", "touch"), int(prim))
        case "absent", _:
            return Absent([_key(avatar) for avatar in fields])
        case "near", _:
            triples = zip(fields[::3], fields[1::3], fields[2::3], strict=True)
            return Near([_person(*triple) for triple in triples])
        case "hello", _:
            return Facts.read(fields)
        case "online", _:
            return Online()
        case "say" | "click" | "hud" | "touch", _:
            raise ValueError(f"a {kind} event lacks fields")
    return None


def _key(text: str) -> str:
    if not _KEY.fullmatch(text):
        raise ValueError("an avatar's key is not a lower-case UUID")
    return text


def _person(avatar: str, name: str, username: str) -> Person:
    username = clean_name(unquote(username))
    return Person(_key(avatar), clean_name(unquote(name)) or username or "Someone", username)


def _command(text: str) -> chat.Said:
    return chat.command(clean(unquote(text)[:MAX_TEXT]))
