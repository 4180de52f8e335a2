"""Reading a file that may be TOML or a spreadsheet's CSV, keeping the line of everything."""

import csv
import io
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import accumulate, islice
from typing import Any, NamedTuple

from bridge.games.game import Fault, Faults
from bridge.games.textfile import MAX_BYTES, load_toml

MAX_LINES = 5000
MAX_FAULTS = 200

_DELIMITERS = ",;\t|"
_HEADING_WITHIN = 50
_TOML_LINE = re.compile(r"""^[ \t]*+(\[\[?[\w ]+\]\]?[ \t]*(#.*)?$|(?!sep=)[\w"' -]+=)""", re.M)
_JOINERS = "\u200c\u200d"  # invisible, but part of emoji and of Persian spelling
_STRAIGHT = str.maketrans("“”‘’\u00a0", "\"\"'' ")

Columns = Mapping[str, Sequence[str]]
"""Each column, and the other headings that people give it. The first two must be there."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def tidy(value: object) -> str:
    """One line, with nothing invisible in it."""
    text = " ".join(unicodedata.normalize("NFC", str(value)).split())
    seen = (c for c in text if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf"))
    return "".join(seen).strip(_JOINERS + " ")


def keyword(value: object) -> str:
    """One spelling of a word: Full Strip and full-strip are both full_strip."""
    text = unicodedata.normalize("NFKC", tidy(value)).casefold().rstrip(".:")
    return re.sub(r"[\s_-]+", "_", text)


def quoted(value: object) -> str:
    text = tidy(value)
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def number(value: object) -> int | None:
    """A whole number, however a spreadsheet has dressed it: 24, 024, 24.0, '24, 2.4E+01."""
    found = re.fullmatch(r"'?([+-]?\d{1,9}(?:[.,]\d{1,2})?(?:[eE]\+?0?\d)?)", tidy(value))
    if not found:
        return None
    exact = Decimal(found[1].replace(",", "."))
    return int(exact) if exact == int(exact) else None


def raise_any(faults: list[Fault]) -> None:
    if not faults:
        return
    faults = sorted(faults, key=lambda fault: fault.line)
    if len(faults) > MAX_FAULTS:
        faults[MAX_FAULTS:] = [Fault(0, f"and {len(faults) - MAX_FAULTS} more faults")]
    raise Faults(faults)


class Document:
    """A TOML file. The parser keeps no positions, so `find` looks things up in file order."""

    def __init__(self, data: Mapping[str, Any], text: str = "") -> None:
        self.data = data
        lines = [re.sub(r"(^|\s)#[^\"']*$|^\s*#.*", "", line) for line in text.split("\n")]
        self._text = "\n".join(lines)
        self._starts = [0, *accumulate(len(line) + 1 for line in lines)]
        self._at = 0

    def find(self, word: object, *, key: bool = False) -> int:
        """The line of the next `word`, or of the last one found. 0 if there is no text."""
        if not self._text:
            return 0
        tail = r"""(?=["']?[ \t]*[=\].])""" if key else r"(?!\w)"
        pattern = re.compile(rf"(?<!\w){re.escape(str(word)[:100])}{tail}")
        if found := pattern.search(self._text, self._at, self._at + 20_000):
            self._at = found.end()
        return bisect_right(self._starts, self._at)


def _toml(text: str) -> Document:
    fault = Fault(0, "this is not valid TOML")
    for attempt in (text, text.translate(_STRAIGHT)):
        try:
            return Document(load_toml(attempt), attempt)
        except ValueError as error:
            cause, _, where = str(error).partition(" (at ")
            line = re.match(r"line (\d+)", where)
            last = text.rstrip().count("\n") + 1
            if cause == "Cannot overwrite a value":
                cause = "this is given twice"
            fault = Fault(int(line[1]) if line else last, f"not valid TOML: {cause[:100]}")
    raise Faults([fault])


def _is_comment(cells: list[str]) -> bool:
    """A row that starts with #REF! or "#1 Waltz" is no comment."""
    return cells[0].startswith("# ") or (cells[0].startswith("#") and not any(cells[1:]))


def _records(text: str, delimiter: str, limit: int | None = None) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    records, line = [], 1
    try:
        for record in islice(reader, limit):
            cells = [tidy(cell) for cell in record]
            if any(cells) and not _is_comment(cells):
                records.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise Faults([Fault(line, "a cell is far too long; is a quote left open?")]) from None
    return records


def _headings(cells: list[str], columns: Columns) -> list[str] | None:
    names = {alias: name for name, aliases in columns.items() for alias in (name, *aliases)}
    headings = [names.get(keyword(cell).rstrip("*"), "") for cell in cells]
    return headings if set(list(columns)[:2]) <= set(headings) else None


def _rows(records: list[tuple[int, list[str]]], headings: list[str], columns: Columns) -> list[Row]:
    rows = []
    for line, cells in records:
        if _headings(cells, columns):
            continue  # repeated where two sheets were pasted together
        named = dict.fromkeys(columns, "")
        for heading, cell in zip(headings, cells, strict=False):
            if heading:
                named[heading] = named[heading] or cell
        # An unquoted comma in the last column spills into cells that have no heading.
        if headings[-1] and (spill := [cell for cell in cells[len(headings) :] if cell]):
            named[headings[-1]] = ", ".join([named[headings[-1]], *spill])
        if any(named.values()):
            rows.append(Row(line, named))
    return rows


def read(text: str, columns: Columns) -> Document | list[Row]:
    """The file as TOML or as rows, whichever it is. Raises Faults."""
    if len(text) > MAX_BYTES:
        raise Faults([Fault(0, "the file is over 1 MB, the most that is read")])
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    text = re.sub(r"(?m)^```\w*$", "", text)  # pasted from a chat
    if sum(text.count(mark) for mark in ",;\t\n") > 20 * MAX_LINES or (
        sum(bool(line.strip(_DELIMITERS + " ")) for line in text.split("\n")) > MAX_LINES
    ):
        raise Faults([Fault(0, f"the file is too long; the most is {MAX_LINES} lines")])
    if not text.strip():
        raise Faults([Fault(0, "the file is empty")])
    for delimiter in _DELIMITERS:
        for line, cells in _records(text, delimiter, _HEADING_WITHIN):
            if headings := _headings(cells, columns):
                body = [record for record in _records(text, delimiter) if record[0] > line]
                return _rows(body, headings, columns)
    if _TOML_LINE.search(text):
        return _toml(text)
    raise Faults([Fault(1, f"no heading row; start the sheet with: {', '.join(columns)}")])
