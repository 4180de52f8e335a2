"""A spreadsheet saved as CSV, and telling it from TOML."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from bridge.games.game import Fault, Faults
from bridge.games.textfile.encoding import clean
from bridge.games.textfile.toml import Document, read_toml
from bridge.games.textfile.values import keyword, tidy

MAX_LINES = 5000

_DELIMITERS = ",;\t|"
_HEADING_WITHIN = 50
_TOML_LINE = re.compile(r"""^[ \t]*+(\[\[?[\w ]+\]\]?[ \t]*(#.*)?$|(?!sep=)[\w"' -]+=)""", re.M)

Columns = Mapping[str, Sequence[str]]
"""Each column, and the other headings that people give it. The first two must be there."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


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


def read_toml_or_sheet(text: str, columns: Columns) -> Document | list[Row]:
    """The file as TOML or as rows, whichever it is. Raises Faults."""
    text = clean(text)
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
        return read_toml(text)
    raise Faults([Fault(1, f"no heading row; start the sheet with: {', '.join(columns)}")])
