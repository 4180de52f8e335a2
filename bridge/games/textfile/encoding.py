"""Bytes as people save them, from Excel, Notepad or TextEdit, turned into text."""

import codecs
import re
from pathlib import Path

from bridge.games.game import Fault, Faults

MAX_BYTES = 1024 * 1024

# UTF-32's little-endian mark starts with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_LINE_END = re.compile(r"\r\r\n|\r\n?")
_FENCE = re.compile(r"^```\w*+ *+$", re.MULTILINE)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_TOO_BIG = Fault(0, "the file is over 1 MB, the most that is read")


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
        raise Faults([_TOO_BIG])
    if data.startswith(_WORKBOOKS):
        raise Faults([Fault(0, "this is a workbook or a document, not text; save it as CSV")])
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return _LINE_END.sub("\n", text)
    raise Faults([Fault(0, "this is not a text file; save it as CSV or TOML, in UTF-8")])


def read_file(path: Path) -> str:
    """The text of a file. Raises Faults and OSError."""
    with path.open("rb") as file:
        return decode(file.read(MAX_BYTES + 1))


def clean(text: str) -> str:
    """Remove what editors and chats put around a text, keeping each line's number."""
    if len(text) > MAX_BYTES:
        raise Faults([_TOO_BIG])
    return _FENCE.sub("", _LINE_END.sub("\n", text.lstrip("\ufeff").rstrip("\x1a")))
