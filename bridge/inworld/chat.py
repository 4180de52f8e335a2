"""Which chat is a command."""

import re
from collections.abc import Container

from bridge.commands.dispatch import typed_words
from bridge.commands.request import Said, split
from bridge.tables.table import Table

_URGENT = re.compile(r"(?:me\b[\W_]*|[^\w\s]*)(pause|resume)(?![^\W_])")


def listened_for(table: Table) -> list[str]:
    """The words that a board relays. "+": send the rest of the line too. "!": never drop it."""
    words = typed_words(table).items()
    return [name + ("+" if word.takes_text else "!" * word.lasting) for name, word in words]


def overheard(line: str, channel: int, words: Container[str]) -> Said | None:
    """A line as it is typed into a viewer; None if a board would keep it to itself.

    `words` are those of `listened_for`.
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
        return split(line[1:])
    return Said(word) if word in words or f"{word}!" in words else None
