"""A file that may be TOML or a spreadsheet. Its content tells which, whatever it is called."""

import re
from collections.abc import Callable
from typing import TypeVar

from bridge.games.game import Fault, Faults
from bridge.games.textfile.encoding import clean, refuse_other_formats
from bridge.games.textfile.findings import Findings
from bridge.games.textfile.sheet import DELIMITERS, Layout, Row, read_sheet
from bridge.games.textfile.toml import Document, read_toml

MAX_LINES = 5000

_TOML_LINE = re.compile(r"""^[ \t]*+(\[\[?[\w ]+\]\]?[ \t]*(#.*)?$|(?!sep=)[\w"' -]+=)""", re.M)
_ODD_SPACES = str.maketrans("\u00a0\u3000", "  ")

Result = TypeVar("Result")


def read_toml_or_sheet(
    text: str,
    layout: Layout,
    build: Callable[[Document | list[Row], Findings], Result],
    warnings: list[Fault] | None = None,
) -> Result:
    """Parse the text and `build` from it, adding to `warnings`. Raises Faults."""
    text = clean(text)
    if not text.strip():
        raise Faults([Fault(0, "the file is empty")])
    if sum(text.count(mark) for mark in ",;\t\n") > 20 * MAX_LINES or (
        sum(bool(line.strip(DELIMITERS + " ")) for line in text.split("\n")) > MAX_LINES
    ):
        raise Faults([Fault(0, f"the file is too long; the most is {MAX_LINES} lines")])
    findings = Findings()
    try:
        result = build(_parse(text, layout, findings), findings)
    except Faults as first:
        # A guess at a heading must never cost a venue a file that is sound without it.
        findings, sure = Findings(), Layout(layout.columns, layout.needed[:1], may_reorder=False)
        try:
            result = build(_parse(text, sure, findings), findings)
        except Faults:
            raise first from None
        line, why = first.faults[0]
        findings.warn(line, f"a column could not be used, because {why}")
    if warnings is not None:
        warnings += sorted(findings.warnings, key=lambda warning: warning.line)
    return result


def looks_like_toml(text: str) -> bool:
    return bool(_TOML_LINE.search(text.translate(_ODD_SPACES)))


def _parse(text: str, layout: Layout, findings: Findings) -> Document | list[Row]:
    if (rows := read_sheet(text, layout, findings)) is not None:
        return rows
    is_toml = looks_like_toml(text)
    if not is_toml:
        refuse_other_formats(text)
    if (rows := layout.without_heading(text, findings)) is not None:
        return rows
    if is_toml:
        return read_toml(text)
    raise Faults([Fault(1, f"no heading row; start the sheet with: {', '.join(layout.columns)}")])
