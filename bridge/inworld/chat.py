"""Chat to commands. The board's script filters chat in the same way before any leaves."""

import re
from typing import NamedTuple

_EMOTE = re.compile(r"(?:me\b)?[\W_]*(pause|resume)(?![^\W_])")


class Said(NamedTuple):
    word: str
    text: str = ""


def command(line: str) -> Said:
    """A command without its slash, as a board relays it."""
    word, _, text = " ".join(line.split()).partition(" ")
    return Said(word.lower(), text)


def overheard(line: str) -> Said | None:
    """A line of open chat; None if it can't be a command."""
    line = line.strip()
    if not line.startswith("/"):
        return None
    if urgent := _EMOTE.match(line[1:].lower()):
        return Said(urgent[1])
    return command(line[1:]) if line[1:2].strip() else None
