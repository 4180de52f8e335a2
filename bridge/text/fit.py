"""Cleaning text, and cutting it to a number of bytes."""

import re
import unicodedata

NAME_LENGTH = 40

_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling: Persian's half-space, and the joiner of emoji."""
# What a viewer would turn into a link or a picture, and the tag that hides links.
_MARKUP = re.compile(r"(?<=:)(?=//)|(?<=<)(?=/?(?:icon|nolink)>)", re.IGNORECASE)


def clean(text: str) -> str:
    """One line, with nothing invisible that could reorder or hide what follows it."""
    if not text.isprintable():
        text = "".join(
            " " if c.isspace() else c
            for c in text
            if c.isspace() or c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
        )
    return " ".join(text.split()).strip(_JOINERS + " ")


def clean_name(text: str) -> str:
    name = clean(text)[:NAME_LENGTH]
    return (_MARKUP.sub(" ", name) if ":" in name or "<" in name else name).strip()


def size(text: str) -> int:
    return len(text.encode())


def cut(text: str, most: int) -> str:
    """At most `most` bytes. Cutting by bytes in LSL takes seconds."""
    data = text.encode()
    if len(data) <= most:
        return text
    return data[: most - 3].decode(errors="ignore").rstrip() + "…"


def cut_middle(text: str, most: int) -> str:
    """As `cut`, but keeps the end, where like names differ."""
    data = text.encode()
    if len(data) <= most:
        return text
    tail = (most - 3) * 2 // 3
    head = most - 3 - tail
    return f"{data[:head].decode(errors='ignore')}…{data[-tail:].decode(errors='ignore')}"


def split(text: str, most: int) -> list[str]:
    """Parts of at most `most` bytes, broken between words where there are any."""
    parts = []
    while size(text) > most:
        head = text.encode()[:most].decode(errors="ignore")
        end = max(head.rfind("\n"), head.rfind(" "))
        parts.append(head[:end] if end > 0 else head)
        text = text[len(parts[-1]) :].lstrip()
    return [*parts, text] if text else parts
