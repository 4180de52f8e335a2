"""A sheet as CSV: telling it from TOML, finding its headings, and accounting for every cell."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypeVar

from bridge.games.game import Fault, Faults
from bridge.games.textfile.toml import Document, is_toml, read_toml, refuse_other_formats
from bridge.games.textfile.values import Findings, keyword, quoted, refusal, tidy

DELIMITERS = ",;\t|"
MAX_LINES = 5000
MAX_CELLS = 100_000

_HEADING_WITHIN = 50
_MAX_HEADINGS = 1000
_MEANT_AS_TOML = re.compile(
    r"""^[^\S\n]*+(\[\[?[\w ]++\]\]?[^\S\n]*+(#.*)?$|(?!sep=)[\w"'. \u00a0\u3000-]++=)""", re.M
)

Result = TypeVar("Result")


class NoHeadings(Faults):
    """The text is not a sheet of the kind that was asked for."""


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

    def headings(self, cells: Sequence[str]) -> list[str] | None:
        """The column that each cell names, or "". None if this is no heading row."""
        headings = self.named(cells)
        return headings if any(needed <= set(headings) for needed in self.needed) else None

    def named(self, cells: Sequence[str]) -> list[str]:
        """The column that each cell names, or ""."""
        words = [keyword(cell).rstrip("*") for cell in cells[:_MAX_HEADINGS]]
        sure, guessed = self._meanings
        headings = [sure.get(word, "") for word in words]
        named = set(headings)
        for index, word in enumerate(words):
            if word in guessed and guessed[word] not in named:
                headings[index] = guessed[word]
                named.add(guessed[word])
        return headings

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
        raise refusal("a cell is far too long; is a quote left open?", line) from None


def _top_rows(text: str) -> Iterator[tuple[str, Record]]:
    """The rows among which headings are looked for, as each delimiter splits them."""
    for delimiter in DELIMITERS:
        for record in islice(records(text, delimiter), _HEADING_WITHIN):
            if not _is_comment(record.cells):
                yield delimiter, record


def read_sheet(text: str, layout: Layout, findings: Findings) -> list[Row] | None:
    """The rows under the headings, or None if there is no heading row. Raises Faults."""
    for delimiter, (line, cells) in _top_rows(text):
        if headings := layout.headings(cells):
            return _Sheet(layout, findings, headings, cells).rows(text, delimiter, line)
    return None


def read_bare_sheet(
    text: str, layout: Layout, findings: Findings, order: Callable[[list[str]], list[str] | None]
) -> list[Row] | None:
    """Read a sheet without headings. `order` gives the columns of a row that it recognises."""
    for delimiter, (line, cells) in _top_rows(text):
        if headings := order(cells):
            return _Sheet(layout, findings, headings, []).rows(text, delimiter, line)
    return None


def read_toml_or_sheet(
    text: str,
    layout: Layout,
    build: Callable[[Document | list[Row], Findings], Result],
    warnings: list[Fault] | None = None,
) -> Result:
    """Parse the text as what it is, and `build` from it. Adds to `warnings`. Raises Faults."""
    if not text.strip():
        raise refusal("the file is empty")
    if sum(text.count(mark) for mark in ",;\t\n") > MAX_CELLS or (
        sum(bool(line.strip(DELIMITERS + " ")) for line in text.split("\n")) > MAX_LINES
    ):
        raise refusal(f"the file is too long; the most is {MAX_LINES} lines or {MAX_CELLS:,} cells")
    findings = Findings()
    result = build(_parse(text, layout, findings), findings)
    if warnings is not None:
        warnings += sorted(findings.warnings, key=lambda warning: warning.line)
    return result


def _parse(text: str, layout: Layout, findings: Findings) -> Document | list[Row]:
    if is_toml(text):
        return read_toml(text)
    if (rows := read_sheet(text, layout, findings)) is not None:
        return rows
    if not (meant_as_toml := _MEANT_AS_TOML.search(text)):
        refuse_other_formats(text)
    if (rows := layout.without_heading(text, findings)) is not None:
        return rows
    if meant_as_toml:
        return read_toml(text)
    raise NoHeadings([_lacking(text, layout)])


def _lacking(text: str, layout: Layout) -> Fault:
    """What keeps the row that names the most columns from being the heading row."""
    rows = ((line, set(layout.named(cells)) - {""}) for _, (line, cells) in _top_rows(text))
    line, named = max(rows, key=lambda row: len(row[1]), default=(1, set[str]()))
    columns = ", ".join(layout.columns)
    if not named:
        return Fault(1, f"no heading row; start the sheet with: {columns}")
    lacking = min((needed - named for needed in layout.needed), key=len)
    return Fault(line, f"no column is headed {quoted(min(lacking))}; the columns are {columns}")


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
                if headings != self.headings[: len(headings)]:
                    self.headings, self.titles, self.reported = headings, cells, set()
            elif any((row := self._row(line, cells)).cells.values()):
                rows.append(row)
        return rows

    def _is_data(self, cells: list[str]) -> bool:
        """For a row that also reads as headings, as a label such as "from, to" makes it."""
        has_number = any(cell[:1].isdigit() for cell in cells)
        return has_number and cells != self.titles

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
