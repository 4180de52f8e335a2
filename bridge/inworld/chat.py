"""Chat to commands."""

import re
from collections.abc import Container
from typing import NamedTuple

_URGENT = re.compile(r"(?:me\b[\W_]*|[^\w\s]*)(pause|resume)(?![^\W_])")


class Said(NamedTuple):
    word: str
    text: str = ""


def command(line: str) -> Said:
    """A command without its slash, as a board relays it."""
    word, _, text = " ".join(line.split()).partition(" ")
    return Said(word.lower(), text)


def overheard(line: str, channel: int, words: Container[str]) -> Said | None:
    """A line as it is typed into a viewer; None if a board would keep it to itself.

    `words` are as the board is told them, marks and all.
    """
    line = line.strip()
    if private := re.fullmatch(rf"/{channel}(?!\d) */?(.*)", line, re.DOTALL):
        line = f"/{private[1]}"
    if not (line.startswith("/") and line[1:2].strip()):
        return None
    if urgent := _URGENT.match(line[1:].lower()):
        return Said(urgent[1])
    word = line[1:].partition(" ")[0].lower()
    if f"{word}+" in words:
        return command(line[1:])
    return Said(word) if word in words or f"{word}!" in words else None
