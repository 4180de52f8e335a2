"""Bytes as people save them, from Excel, Notepad or TextEdit, turned into text."""

import codecs
import re
import tomllib
from typing import Any

from bridge.games.game import Fault, Faults

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 16

# UTF-32's little-endian mark starts with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?m)(?:^|[\[{{,])(?:[ \t]*+{_KEY_PART}[ \t]*+\.){{{MAX_DEPTH}}}")


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Unmarked UTF-16 of mostly Latin text has a zero in every other byte.
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if data[offset::2].count(0) > len(data) / 4:
            return (encoding,)
    return ("utf-8", "cp1252")


def decode(data: bytes) -> str:
    """The text, with "\\n" line ends. Raises Faults for what is too big or is not text."""
    if len(data) > MAX_BYTES:
        raise Faults([Fault(0, "the file is over 1 MB, the most that is read")])
    if data.startswith(_WORKBOOKS):
        raise Faults([Fault(0, "this is a workbook or a document, not text; save it as CSV")])
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise Faults([Fault(0, "this is not a text file; save it as CSV or TOML, in UTF-8")])


def load_toml(text: str) -> dict[str, Any]:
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
