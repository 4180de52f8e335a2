"""Bytes as people save them, from Excel, Notepad or TextEdit, turned into text."""

import codecs
import json
import re
from pathlib import Path

from bridge.games.game import Fault, Faults
from bridge.games.textfile import codepages
from bridge.games.textfile.values import quoted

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
_FENCE = re.compile(r"^[^\S\n]*+(?:`{3,}+|~{3,}+) ?\w*+[^\S\n]*+$", re.MULTILINE)
_FIRST_FOREIGN_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]*+[^\x00-\x7f]\w*")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_USE_UTF_8 = 'save it as UTF-8 (in Excel, choose "CSV UTF-8")'
_TOO_BIG = Fault(0, "the file is over 1 MB, the most that is read")


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16 of mostly Latin text has a zero in every other byte.
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if data[offset::2].count(0) > len(data) / 4:
            return encoding
    return "utf-8"


def decode(data: bytes, warnings: list[Fault] | None = None) -> str:
    """The text, with "\\n" line ends. Raises Faults for what is too big or is not text.

    If the encoding had to be guessed, that is added to `warnings`.
    """
    if len(data) > MAX_BYTES:
        raise Faults([_TOO_BIG])
    if data.startswith(_WORKBOOKS):
        raise Faults([Fault(0, "this is a workbook or a document, not text; save it as CSV")])
    not_text = Faults([Fault(0, "this is not a text file; save it as CSV or TOML, in UTF-8")])
    encoding, guess = _unicode_encoding(data), None
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8" or b"\0" in data:
            raise not_text from None
        if (guess := codepages.guess(data)) is None:
            raise Faults([Fault(0, f"its letters can't be read; {_USE_UTF_8}")]) from None
        text = guess.text
    if "\0" in text:
        raise not_text
    text = _LINE_END.sub("\n", text)
    if guess and warnings is not None and (word := _FIRST_FOREIGN_WORD.search(text)):
        message = (
            f"the file is not in UTF-8, so it was read as {guess.language}, which gives "
            f"{quoted(word[0])}; if any letters are wrong, {_USE_UTF_8}"
        )
        warnings.append(Fault(text.count("\n", 0, word.start()) + 1, message))
    return text


def read_file(path: Path, warnings: list[Fault] | None = None) -> str:
    """The text of a file, as from `decode`. Raises Faults and OSError."""
    with path.open("rb") as file:
        return decode(file.read(MAX_BYTES + 1), warnings)


def clean(text: str) -> str:
    """Remove what editors and chats put around a text, keeping each line's number."""
    if len(text) > MAX_BYTES:
        raise Faults([_TOO_BIG])
    return _FENCE.sub("", _LINE_END.sub("\n", text.lstrip("\ufeff").rstrip("\x1a")))


def refuse_other_formats(text: str) -> None:
    """Raise Faults that name the format of an unreadable text, if it is a well-known one."""
    start = text.lstrip()
    if start.startswith("{\\rtf"):
        raise Faults([Fault(0, "this is rich text (RTF); save it as plain text")])
    if start.startswith("{") or (start.startswith("[") and _is_json(start)):
        advice = "write it as TOML, or as CSV if it is a board or a list of poses"
        raise Faults([Fault(0, f"this is JSON, which is not read; {advice}")])


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
