"""Reading what a dice object says: who rolled, which die, and what it showed.

No two makers word it alike. A line that could mean two things is not read.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from bridge.text.fit import clean
from bridge.text.names import Known

Key = TypeVar("Key", bound=str)

_VERBS = (
    *("roll", "throw", "threw", "toss", "dice", "würf", "wurf", "lanc", "lanç", "lanz", "tira"),
    *("tiró", "sacó", "rolo", "jogo", "tirou", "振", "ダイス", "サイコロ"),
)
CUES = (*_VERBS, "1d", "d6", "d12", "d100", "🎲")
"""A line looks like a roll if it has a digit and one of these."""

_VERB = "|".join(_VERBS)
# A name is whole only between these. "Dee" is not who rolled in "Dee Stone rolls 6".
_BEFORE = re.compile(r"(?:^|[^\w\s.'-]\s*|[.-]\s+|\b(?:for|by|player)\s+)$")
_AFTER = re.compile(
    rf"\W*$|\s*[^\w\s.'-]+\s*\d|\s*[がはの]|'s\s|\W+(?:{_VERB}|(?:has|just|got|gets|hat|a)\b|\d*d\d)"
)
_SIZES = [
    re.compile(pattern)
    for pattern in (
        r"(?<![a-z\d])(?:(?P<count>\d+) ?)?[dw](?P<sides>\d+)",
        r"(?P<sides>\d+)[ -]?(?:sided|sides|面)",
        r"(?<!\d)(?P<low>\d+) ?(?:-|–|~|\.\.|to|and) ?(?P<sides>\d+)",
        r"(?:/|\bout of) ?(?P<sides>\d+)",
        r"(?<!\d)(?P<count>1) (?:die|dice)\b",
    )
]
_NUMBER = re.compile(r"(?<=\s)[-+]\d+|\+ ?\d+|\d+(?:[.,]\d+)?")

ODD_DIE = -1
"""As `Roll.sides`: several dice, or one that doesn't count from 1."""


class Roll(NamedTuple, Generic[Key]):
    people: list[Key]
    """Everyone whom the name fits."""
    face: int
    """0 if it can't be read."""
    sides: int
    """0 if the line doesn't say."""


def read(line: str, speaker: str, people: Mapping[Key, Known]) -> Roll[Key]:
    """`speaker` is the object's name. Some dice take the roller's, and say "/me rolls 6"."""
    text = _fold(line)
    named, rest = _take_name(text.removeprefix("/me "), people)
    if not named and text.startswith("/me "):
        named, rest = _take_name(f"{_fold(speaker)} {rest}", people)
    sizes = set()
    for pattern in _SIZES:
        for found in pattern.finditer(rest):
            parts = {name: int(value) for name, value in found.groupdict().items() if value}
            is_plain = parts.get("count", 1) == parts.get("low", 1) == 1
            sizes.add(parts.get("sides", 0) if is_plain else ODD_DIE)
        rest = pattern.sub(" ", rest)
    sizes.discard(0)
    numbers = set(_NUMBER.findall(rest))
    face = numbers.pop() if len(numbers) == 1 else ""
    sides = ODD_DIE if len(sizes) > 1 else max(sizes, default=0)
    return Roll(named, int(face) if face.isdecimal() else 0, sides)


def _take_name(text: str, people: Mapping[Key, Known]) -> tuple[list[Key], str]:
    """Those who have the line's first name, at its longest; and the line without it."""
    fits: dict[tuple[int, int, bool], list[Key]] = {}
    for key, known in people.items():
        for form, is_guess in _forms(key, known):
            for found in re.finditer(re.escape(form), text) if form in text else ():
                start, end = found.span()
                if _BEFORE.search(text[:start]) and _AFTER.match(text, end):
                    fits.setdefault((start, -end, is_guess), []).append(key)
    if not fits:
        return [], text
    start, end, _ = best = min(fits)
    return list(dict.fromkeys(fits[best])), f"{text[:start]} {text[-end:]}"


def _forms(key: str, known: Known) -> Iterable[tuple[str, bool]]:
    """What a script may call someone, and whether that is only their first name."""
    name, username = _fold(known.name), _fold(known.username)
    legacy = username.replace(".", " ") if "." in username else f"{username} resident"
    links = (f"secondlife:///app/agent/{key}/{how}" for how in _LINKS)
    whole = [name, *links, *((username, legacy, f"{name} ({username})") if username else ())]
    yield from ((form, False) for form in whole if form)
    parts = (form.split() for form in (name, legacy * bool(username)))
    yield from ((words[0], True) for words in parts if len(words) > 1)


_LINKS = ("about", "inspect", "completename", "displayname", "username")


def _fold(text: str) -> str:
    return clean(unicodedata.normalize("NFKC", text)).casefold()
