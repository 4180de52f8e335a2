"""Whom a typed name means, matched as people read. Chat and the host's pages both use this."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import NamedTuple, TypeVar

from bridge.text.readings import Reading, as_shaped, as_sounded, as_spelt, latin_only

Key = TypeVar("Key")

MAX_TYPED = 200
"""Characters. Anything longer is nobody's name."""


class Known(NamedTuple):
    """All that a person can be called."""

    name: str
    username: str = ""
    number: int | None = None
    """The number on their token."""
    label: str = ""
    """What the table calls them, if it adds something to tell them from a namesake."""


class _Fit(IntEnum):
    """How typed text fits a person, the best first."""

    CERTAIN = 0
    WHOLE_NAME = 1
    WHOLE_WORD = 2
    START_OF_WORD = 3
    START_OF_USERNAME = 4
    INSIDE_WORD = 5
    INSIDE_USERNAME = 6


def find(typed: str, people: Mapping[Key, Known]) -> list[Key]:
    """Those whom `typed` fits best: nobody, the one who is meant, or several to ask about."""
    fits = _fits(typed, people)
    best = min(fits.values(), default=_Fit.INSIDE_WORD)
    if best >= _Fit.INSIDE_WORD:
        return []  # "Ann" does not mean Joanna.
    # A username is out of sight, so its start is no surer than any part of a shown name.
    worst = _Fit.INSIDE_WORD if best == _Fit.START_OF_USERNAME else best
    found = [key for key, fit in fits.items() if fit <= worst]
    # Whoever types the accents or pastes the ornaments of one name means that one.
    exact = [key for key in found if not typed.isascii() and _same(typed, people[key].name)]
    return exact or found


def search(typed: str, people: Mapping[Key, Known]) -> list[Key]:
    """All whom `typed` fits in any way, the best first."""
    fits = _fits(typed, people)
    return sorted(fits, key=fits.__getitem__)


def namesakes(names: Mapping[Key, str]) -> set[Key]:
    """Those whose name a reader could take for another's."""
    looks = {key: _looks(name) for key, name in names.items()}
    uses = Counter(look for each in looks.values() for look in each)
    return {key for key, each in looks.items() if any(uses[look] > 1 for look in each)}


def is_just(typed: str, name: str) -> bool:
    """Whether all of a command's text is this name. None passes for a button's "#SEAT VALUE"."""
    return typed.casefold() == name.casefold() and not typed.startswith("#")


def same_username(one: str, other: str) -> bool:
    """People write "Ann Smith", "ann.smith", "Ann Resident" and "ann" for a username."""
    return as_username(one) == as_username(other) != ""


def as_username(text: str) -> str:
    return ".".join(text.casefold().split()).removesuffix(".resident")


def _looks(name: str) -> set[str]:
    readings = as_spelt(name), as_shaped(name), as_shaped(name.replace("I", "l").replace("0", "O"))
    return {"".join(reading) or _tidy(name) for reading in readings}


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def _same(one: str, other: str) -> bool:
    return _tidy(one) == _tidy(other)


def _fits(typed: str, people: Mapping[Key, Known]) -> dict[Key, _Fit]:
    typed = typed.strip()
    if not typed or len(typed) > MAX_TYPED:
        return {}
    return {key: min(fits) for key, known in people.items() if (fits := list(_ways(typed, known)))}


def _ways(typed: str, known: Known) -> Iterable[_Fit]:
    """Every way in which `typed` fits one person."""
    if known.label not in ("", known.name) and _same(typed, known.label):
        yield _Fit.CERTAIN
    if _same(typed, known.name):
        yield _Fit.CERTAIN if "." in typed else _Fit.WHOLE_NAME
    if same_username(typed.removeprefix("@"), known.username):
        yield _Fit.CERTAIN if "." in typed else _Fit.WHOLE_WORD
    if _is_name_and_username(typed, known):
        yield _Fit.CERTAIN
    wanted = "".join(as_spelt(typed))
    if not wanted:
        if typed in known.name:  # Only ornaments were typed.
            yield _Fit.START_OF_WORD
        return
    if typed.isdecimal():
        if int(typed) == known.number:
            yield _Fit.WHOLE_NAME
        elif known.number is not None and (wanted,) != as_spelt(known.name):
            return  # A mistyped token's number must not find "Luna 7".
    yield from _in_name(wanted, as_spelt(known.name))
    yield from _in_name(wanted, latin_only(known.name))
    yield from _in_name("".join(as_shaped(typed)), as_shaped(known.name))
    # A romanisation is a guess, so it never beats a word that is really there.
    sounded = _in_name(wanted, as_sounded(known.name))
    yield from (max(fit, _Fit.WHOLE_WORD) for fit in sounded)
    for fit in _in_name(wanted, as_spelt(known.username)):
        yield _Fit.INSIDE_USERNAME if fit == _Fit.INSIDE_WORD else _Fit.START_OF_USERNAME


def _is_name_and_username(typed: str, known: Known) -> bool:
    """As a viewer writes it: "Kit (cat.sample)"."""
    username = typed.removesuffix(")").rpartition("(")[2]
    return typed.endswith(")") and same_username(username.removeprefix("@"), known.username)


def _in_name(wanted: str, words: Reading) -> Iterable[_Fit]:
    """Gaps count for nothing, so "Mister Jay" fits "MisterJay", and "Luna" fits "L u n a"."""
    if not wanted or wanted not in "".join(words):
        return
    if wanted == "".join(words):
        yield _Fit.WHOLE_NAME
    for first in range(len(words)):
        if "".join(words[first:]).startswith(wanted):
            runs = ("".join(words[first : last + 1]) for last in range(first, len(words)))
            yield _Fit.WHOLE_WORD if wanted in runs else _Fit.START_OF_WORD
    # Chinese, Japanese and Korean names have no gaps between their words.
    yield _Fit.START_OF_WORD if unicodedata.east_asian_width(wanted[0]) == "W" else _Fit.INSIDE_WORD
