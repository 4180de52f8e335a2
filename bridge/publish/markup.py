"""Making people's text stay text in each kind of markup."""

import re
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import quote

_BREAK = "\u200b"  # zero-width space
# Controls, halves of characters, and marks that would reverse the text that follows a name.
_UNFIT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066\u2067]")
# A whole pair of isolates keeps a name's direction to itself, and half of one would not.
_ISOLATES = re.compile("(\u2068[^\u2068\u2069]*\u2069)|[\u2068\u2069]")
# Sites find mentions, tags, emoji and links after undoing escapes, so only a break stops those.
_LIVE = re.compile(r"[@#:;\[](?=\S)|(?<=\D)\.(?=\w)|\.(?=[^\W\d])|/(?=/)")
_LINE_START = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=])")
# To some forums `\[` opens a formula.
_ENTITIES = {"[": "&#91;", "]": "&#93;", "<": "&lt;", ">": "&gt;", "&": "&amp;"}


def one_line(text: str) -> str:
    return " ".join(_ISOLATES.sub(r"\1", _UNFIT.sub("", text)).split())


@lru_cache(maxsize=8)  # One text is worded for several sites in a row.
def inert(text: str) -> str:
    """One line that looks the same, but in which no site finds a mention, a tag or a link."""
    return _LIVE.sub(rf"\g<0>{_BREAK}", one_line(text))


def markdown(text: str) -> str:
    """One line, for CommonMark and its relatives."""
    return _escape(text, r"[\\`*_~|$^#\[\]<>&]", _ENTITIES)


def discord(text: str) -> str:
    """One line, for Discord, which knows no entities."""
    return _escape(text, r"[\\`*_~|#\[\]<>]", {})


def _escape(text: str, special: str, entities: dict[str, str]) -> str:
    escaped = re.sub(special, lambda m: entities.get(m[0], f"\\{m[0]}"), inert(text))
    return _LINE_START.sub(r"\1\\\2", escaped)


def lines(text: str, escape: Callable[[str], str]) -> list[str]:
    return [escape(line) for line in text.strip().splitlines()]


def address(link: str) -> str:
    """A web address that cannot end the markup around it; nothing if it is no web address."""
    if not link.lower().startswith(("https://", "http://")):
        return ""
    return quote(link, safe="/:?&=#%+,;@", errors="replace")


def fit(text: str, limit: int, render: Callable[[str], str]) -> str:
    """Render as much as fits, in UTF-16 units. Cutting comes first, so no escape is split."""

    def fits(rendered: str) -> bool:
        return len(rendered.encode("utf-16-le")) <= 2 * limit

    if fits(whole := render(text)):
        return whole
    low, high = 0, min(len(text), limit)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits(render(f"{text[:middle]}…")) else (low, middle - 1)
    return render(f"{text[:low]}…")
