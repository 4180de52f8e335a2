"""A spreadsheet saved as CSV: finding its headings, and accounting for every cell."""

import csv
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from bridge.games.game import Fault, Faults
from bridge.games.textfile.findings import Findings
from bridge.games.textfile.values import keyword, quoted, tidy

DELIMITERS = ",;\t|"

_HEADING_WITHIN = 50
_MAX_HEADINGS = 1000


class Record(NamedTuple):
    line: int
    cells: list[str]


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """By column. A column that the sheet lacks is empty."""


@dataclass(frozen=True)
class Layout:
    """The columns of one kind of sheet."""

    columns: Mapping[str, Sequence[str]]
    """Each column, with the other headings that always mean it."""
    needed: Sequence[set[str]]
    """A row is the heading row if it names all of the columns in one of these."""
    guesses: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Headings that probably mean a column. They count only if no surer heading names it."""
    without_heading: Callable[[str, Findings], list[Row] | None] = lambda text, findings: None
    """Reads a text that has no heading row, if it knows the form."""
    may_reorder: bool = True
    """Whether a second heading row changes the order of the columns below it."""

    def headings(self, cells: Sequence[str]) -> list[str] | None:
        """The column that each cell names, or "". None if this is no heading row."""
        words = [keyword(cell).rstrip("*") for cell in cells[:_MAX_HEADINGS]]
        sure, guessed = self._meanings
        headings = [sure.get(word, "") for word in words]
        named = set(headings)
        for index, word in enumerate(words):
            if word in guessed and guessed[word] not in named:
                headings[index] = guessed[word]
                named.add(guessed[word])
        return headings if any(needed <= named for needed in self.needed) else None

    @cached_property
    def _meanings(self) -> tuple[dict[str, str], dict[str, str]]:
        return (
            {word: column for column, words in self.columns.items() for word in (column, *words)},
            {word: column for column, words in self.guesses.items() for word in words},
        )


def records(text: str, delimiter: str) -> Iterator[Record]:
    """The rows that are not blank. Raises Faults."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            cells = [tidy(cell) if cell else "" for cell in record]
            if any(cells):
                yield Record(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise Faults([Fault(line, "a cell is far too long; is a quote left open?")]) from None


def read_sheet(text: str, layout: Layout, findings: Findings) -> list[Row] | None:
    """The rows under the headings, or None if there is no heading row. Raises Faults."""
    for delimiter in DELIMITERS:
        for line, cells in islice(records(text, delimiter), _HEADING_WITHIN):
            if not _is_comment(cells) and (headings := layout.headings(cells)):
                return _Sheet(layout, findings, headings, cells).rows(text, delimiter, line)
    return None


def read_bare_sheet(
    text: str, layout: Layout, findings: Findings, order: Callable[[list[str]], list[str] | None]
) -> list[Row] | None:
    """Read a sheet without headings. `order` gives the columns of a row that it recognises."""
    for delimiter in DELIMITERS:
        for line, cells in islice(records(text, delimiter), _HEADING_WITHIN):
            if headings := order(cells):
                return _Sheet(layout, findings, headings, []).rows(text, delimiter, line)
    return None


def _is_comment(cells: list[str]) -> bool:
    """A row that starts with #REF! or "#1 Waltz" is no comment, if it has other cells."""
    return cells[0].startswith("# ") or (cells[0].startswith("#") and not any(cells[1:]))


class _Sheet:
    def __init__(
        self, layout: Layout, findings: Findings, headings: list[str], titles: list[str]
    ) -> None:
        self.layout, self.findings = layout, findings
        self.headings, self.titles = headings, titles
        self.reported: set[int] = set()

    def rows(self, text: str, delimiter: str, start: int) -> list[Row]:
        rows = []
        for line, cells in records(text, delimiter):
            first = next(cell for cell in cells if cell)
            if _is_comment(cells):
                if any(cells[1:]) or first.strip("#")[:1] not in ("", " "):
                    self.findings.warn(line, f"{quoted(first)} starts with #, so it was left out")
            elif line < start:
                if not first.startswith("sep="):
                    self.findings.warn(
                        line, f"{quoted(first)} is above the table, so it was left out"
                    )
            elif (headings := self.layout.headings(cells)) and (
                line == start or not self._is_data(cells)
            ):
                # The heading row comes again where two sheets were pasted together.
                if self.layout.may_reorder and headings != self.headings[: len(headings)]:
                    self.headings, self.titles, self.reported = headings, cells, set()
            elif any((row := self._row(line, cells)).cells.values()):
                rows.append(row)
        return rows

    def _is_data(self, cells: list[str]) -> bool:
        """For a row that also reads as headings, as a label such as "from, to" makes it."""
        has_number = any(cell[:1].isdigit() for cell in cells)
        return has_number and self.layout.may_reorder and cells != self.titles

    def _row(self, line: int, cells: list[str]) -> Row:
        named, width = dict.fromkeys(self.layout.columns, ""), len(self.headings)
        spill = []
        for index, cell in enumerate(cells):
            column = self.headings[min(index, width - 1)]
            if not cell:
                continue
            if not column:
                self._unused(line, index, cell)
            elif index >= width:
                spill.append(cell)  # an unquoted comma in the last column
            elif named[column] in ("", cell):
                named[column] = cell
            else:
                self.findings.warn(line, f"{quoted(cell)} is a second {column}, so it was left out")
        if spill:
            named[self.headings[-1]] = ", ".join([named[self.headings[-1]], *spill])
        return Row(line, named)

    def _unused(self, line: int, index: int, cell: str) -> None:
        if index not in self.reported:
            self.reported.add(index)
            title = self.titles[index] if index < len(self.titles) else ""
            self.findings.warn(
                line,
                f"the column {quoted(title) if title else 'without a heading'}, which holds "
                f"{quoted(cell)}, was left out; the columns are {', '.join(self.layout.columns)}",
            )
