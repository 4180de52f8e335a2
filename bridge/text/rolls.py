"""The forms of a dice object's line. No wording is known here: a table learns its die's.

A form is a line with the roller's name, the face and the die's size taken out. It is kept as a
hash, which is enough to know the next line of that form and holds no chat.
"""

import hashlib
import re
import unicodedata

from bridge.text.fit import clean
from bridge.text.names import Known

# Control characters, which `clean` has taken out of the line itself.
_NAME, _FACE, _SIDES = "\1", "\2", "\3"
_LINKS = ("about", "inspect", "completename", "displayname", "username")
_LOOSE_NUMBER = re.compile(r"(?<![a-z\d])\d+(?![a-z\d])")
"""One that is no part of a word such as 1d12."""


class Line:
    """A die's line, read as if it were about the avatar `key`."""

    def __init__(self, text: str, key: str, known: Known) -> None:
        names = "|".join(map(re.escape, sorted(_names(key, known), key=len, reverse=True)))
        self._text = re.sub(rf"(?<![a-z\d])(?:{names})(?![a-z\d])", _NAME, _fold(text))

    @property
    def names_them(self) -> bool:
        return _NAME in self._text

    @property
    def numbers(self) -> set[int]:
        return set(map(int, re.findall(r"\d+", self._text)))

    def forms(self, sides: int) -> dict[str, int]:
        """Each form that the line may have for a die of `sides`, with the face that it gives."""
        loose = {found.start(): int(found[0]) for found in _LOOSE_NUMBER.finditer(self._text)}
        forms = {}
        for start, face in loose.items():
            # Some dice say the face twice: "1d12 (6): total 6".
            for places in ({start}, {at for at, number in loose.items() if number == face}):
                forms[self._form(places, sides)] = face
        return forms

    def _form(self, faces: set[int], sides: int) -> str:
        def blank(number: re.Match[str]) -> str:
            if number.start() in faces:
                return _FACE
            return _SIDES if int(number[0]) == sides else number[0]

        return hashlib.sha256(re.sub(r"\d+", blank, self._text).encode()).hexdigest()[:16]


def as_shown(line: str, speaker: str) -> str:
    """The line as chat shows it. Some dice take the roller's name, and say "/me rolls 6"."""
    return speaker + line.removeprefix("/me") if line.startswith(("/me ", "/me'")) else line


def _names(key: str, known: Known) -> set[str]:
    """What a script may call someone."""
    name, username = _fold(known.name), _fold(known.username)
    names = {name, *(f"secondlife:///app/agent/{key}/{how}" for how in _LINKS)}
    if username:
        legacy = username.replace(".", " ") if "." in username else f"{username} resident"
        names |= {username, legacy, f"{name} ({username})"}
    return {*names, *(whole.partition(" ")[0] for whole in names)} - {""}


def _fold(text: str) -> str:
    return clean(unicodedata.normalize("NFKC", text)).casefold()
