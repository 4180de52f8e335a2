"""TOML, with the line of every key and list item."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from bridge.games.textfile.values import refusal

MAX_DEPTH = 16

Path = tuple[str | int, ...]
"""The keys and list indexes that lead to a value."""

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?m)(?:^|[\[{{,])(?:[ \t]*+{_KEY_PART}[ \t]*+\.){{{MAX_DEPTH}}}")
_TOKEN = re.compile(
    r"""
    \#[^\n]*
    | "{3}(?:\\.|[^\\"]|"(?!""))*+"{3,5} | '{3}.*?'{3,5} | "(?:\\.|[^"\\])*+" | '[^']*'
    | [][{}=,\n] | [^][{}=,\#"'\s]+
    """,
    re.VERBOSE | re.DOTALL,
)
_OTHER_FORMATS = {
    r"\s*+\{\\rtf": "this is rich text (RTF); save it as plain text",
    r"\s*+(\{|\[\s*+(\{|\[\s*+\d+,))": "this is JSON, which is not read",
    r"\s*+(```|~~~)": "this starts with a Markdown fence; delete that line and the closing one",
}
_SLIPS = {
    "[“”„‘’]": 'if its curly quotes are around a text, type straight ones (")',
    "[\u00a0\u3000\ufeff\u200b\x1a]": "this line has a special space or a hidden character",
}


class Document:
    """Parsed TOML. Without its text, every line is given as 0."""

    def __init__(self, data: Mapping[str, Any], text: str = "") -> None:
        self.data = data
        self._text = text

    def line(self, *path: str | int) -> int:
        """The line on which a key or a list item starts, or else that of what holds it."""
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path, 0)

    @cached_property
    def _lines(self) -> dict[Path, int]:
        return _Locator(self._text).locate()


def read_toml(text: str) -> Document:
    """Raises Faults."""
    try:
        return Document(_load(text), text)
    except ValueError as error:
        cause, _, where = str(error).partition(" (at ")
    refuse_other_formats(text)
    found = re.match(r"line (\d+)", where)
    line = int(found[1]) if found else text.rstrip().count("\n") + 1
    typed = text.split("\n")[line - 1]
    if cause == "Cannot overwrite a value":
        cause = "this is given twice"
    elif slips := [slip for signs, slip in _SLIPS.items() if re.search(signs, typed)]:
        cause = f"{cause}; {slips[0]}"
    elif cause in ("Invalid value", "Unclosed array"):
        cause += "; text goes in quotes, and a list has commas between its items"
    raise refusal(f"not valid TOML: {cause[:150]}", line)


def is_toml(text: str) -> bool:
    """Whether it is valid TOML, and more than comments."""
    try:
        return bool(_load(text))
    except ValueError:
        return False


def refuse_other_formats(text: str) -> None:
    """Raise Faults that name the format of an unreadable text, if it is a well-known one."""
    for start, message in _OTHER_FORMATS.items():
        if re.match(start, text):
            raise refusal(message)


def _load(text: str) -> dict[str, Any]:
    """Raises ValueError, also for nesting deeper than later code could safely follow."""
    too_deep = ValueError(f"nested too deeply, over {MAX_DEPTH} levels")
    # The parser takes minutes over a key like a.a.a with many thousand parts.
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    layer: list[Any] = [document]
    for _ in range(MAX_DEPTH):
        parts = (part.values() if isinstance(part, dict) else part for part in layer)
        layer = [inner for part in parts for inner in part if isinstance(inner, dict | list)]
    if layer:
        raise too_deep
    return document


class _Locator:
    """One pass over text that is known to be valid TOML, since `tomllib` keeps no positions."""

    def __init__(self, text: str) -> None:
        self._tokens = self._scan(text)
        self._line = 1
        self._token = next(self._tokens, "")
        self._lines: dict[Path, int] = {}
        self._repeats: Counter[Path] = Counter()

    def locate(self) -> dict[Path, int]:
        table: Path = ()
        while self._skip("\n", "]"):
            if self._token == "[":
                table = self._heading()
            else:
                self._pair(table)
        return self._lines

    def _scan(self, text: str) -> Iterator[str]:
        for found in _TOKEN.finditer(text):
            if not found[0].startswith("#"):
                yield found[0]
                self._line += found[0].count("\n")

    def _take(self) -> str:
        token, self._token = self._token, next(self._tokens, "")
        return token

    def _skip(self, *tokens: str) -> str:
        """Pass over any of these. Returns the next token, which is empty at the end."""
        while self._token in tokens:
            self._take()
        return self._token

    def _note(self, path: Path) -> None:
        for length in range(1, len(path) + 1):
            self._lines.setdefault(path[:length], self._line)

    def _key(self) -> list[str]:
        parts: list[str] = []
        while self._token not in ("=", "]", ""):
            token = self._take()
            is_quoted = token[0] in "\"'"
            parts += tomllib.loads(f"{token} = 0") if is_quoted else filter(None, token.split("."))
        return parts

    def _heading(self) -> Path:
        """Read `[a.b]`, or `[[a.b]]`, which adds an item to a list."""
        self._take()
        adds_item = self._token == "["
        self._skip("[")
        keys = self._key()
        path: Path = ()
        for number, key in enumerate(keys, 1):
            path += (key,)
            if adds_item and number == len(keys):
                self._repeats[path] += 1
            if path in self._repeats:
                path += (self._repeats[path] - 1,)
        self._note(path)
        return path

    def _pair(self, table: Path) -> None:
        path = (*table, *self._key())
        self._take()
        self._value(path)

    def _value(self, path: Path) -> None:
        self._note(path)
        opener, index = self._take(), 0
        if opener not in ("[", "{"):
            while self._token not in ("\n", ",", "]", "}", ""):  # a date may hold a space
                self._take()
            return
        while self._skip("\n", ",") not in ("]", "}", ""):
            if opener == "{":
                self._pair(path)
            else:
                self._value((*path, index))
                index += 1
        self._take()
