"""A saved file's bytes as text. A workbook gives one of its sheets, as CSV."""

import csv
import io
import re
import zipfile
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path

import webencodings
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

from bridge import isolated
from bridge.games.game import Fault, Faults, FileKind
from bridge.games.textfile.sheet import MAX_CELLS, NoHeadings
from bridge.games.textfile.values import keyword, quoted, refusal, tidy

MAX_BYTES = 1024 * 1024
MAX_UNPACKED_BYTES = 20 * MAX_BYTES
WORKBOOK_SECONDS = 20
WORKBOOK_MEGABYTES = 300

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LINE_END = re.compile(r"\r\r\n|\r\n?")
# A formula as a script saves it, which the library would give as an empty cell.
_NO_RESULT = re.compile(rb'<c (?![^<>]*t="str")[^<>]*+><f[^<]*+</f>(<v ?/>|<v></v>)?</c>')


def read_bytes(path: Path) -> bytes:
    """No more of a file than tells whether it is too big. Raises OSError."""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def decode(data: bytes, advice: str = "save it as plain text in UTF-8") -> str:
    """UTF-8, or what a byte order mark names, as text with "\\n" line ends. Raises Faults."""
    if len(data) > MAX_BYTES:
        raise refusal("the file is over 1 MB, the most that is read")
    if data.startswith((_ZIP, _OLD_OFFICE)):
        raise refusal(f"this is a workbook or a document, not text; {advice}")
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
        if "\0" not in text:
            return _LINE_END.sub("\n", text)
    except UnicodeDecodeError:
        pass
    raise refusal(f"the file is not text in UTF-8; {advice}")


def text_of(kind: FileKind, data: bytes, warnings: list[Fault]) -> str:
    """A venue's file as text that is not blank. Slow. Raises Faults and OSError.

    Adds to `warnings` if other sheets of a workbook were left out.
    """
    if not kind.may_be_sheet:
        text = decode(data)
    elif data.startswith(_OLD_OFFICE):
        raise refusal("this is an old Office file, or has a password; save it as a plain .xlsx")
    elif data.startswith(_ZIP) and len(data) <= MAX_BYTES:
        text = _chosen_sheet(kind, data, warnings)
    else:
        text = decode(data, 'save it as UTF-8 (in Excel, "CSV UTF-8"), or use the .xlsx or .ods')
    if not text.strip():
        raise refusal("the file is empty")
    return text


def _chosen_sheet(kind: FileKind, data: bytes, warnings: list[Fault]) -> str:
    """The sheet that is named after the kind, or else the first that has its headings."""
    try:
        sheets = isolated.run(
            partial(_sheets, data), seconds=WORKBOOK_SECONDS, megabytes=WORKBOOK_MEGABYTES
        )
    except isolated.Stopped as why:
        raise refusal(f"reading the workbook {why}; copy the table into a new one") from None
    if len(sheets) < 2:
        return "".join(sheets.values())
    named = [name for name in sheets if keyword(name) == kind.name]
    fitting = (name for name, text in sheets.items() if _has_headings(kind, text))
    chosen = named[0] if named else next(fitting, next(iter(sheets)))
    advice = f'to use another, name it "{kind.name}"'
    warnings.append(Fault(0, f"only the sheet {quoted(chosen)} was read; {advice}"))
    return sheets[chosen]


def _has_headings(kind: FileKind, text: str) -> bool:
    try:
        if kind.read:
            kind.read(text, None)
    except Faults as error:
        return not isinstance(error, NoHeadings)
    return True


def _sheets(data: bytes) -> dict[str, str]:
    """Each sheet that is neither hidden nor empty, as CSV by its name. Raises Faults.

    A zip may lie about its size, and one far cell makes a vast sheet, so run this isolated.
    """
    sheets, cells = {}, 0
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED_BYTES:
                raise refusal("the workbook unpacks to over 20 MB, the most that is read")
            parts = (name for name in packed.namelist() if name.startswith("xl/worksheets/"))
            if any(_NO_RESULT.search(packed.read(name)) for name in parts):
                raise refusal("a formula has no saved result; open the workbook, and save it again")
        book = load_workbook(io.BytesIO(data))
        for index, about in enumerate(book.sheets_metadata):
            if (about.typ, about.visible) != (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                continue
            try:
                sheet = book.get_sheet_by_index(index, load_merged_cells=True)
            except MergedCellsNotSupported:  # in an .ods
                sheet = book.get_sheet_by_index(index, load_merged_cells=False)
            if sheet.end:
                cells += (sheet.end[0] + 1) * (sheet.end[1] + 1)
                if cells > MAX_CELLS:
                    raise refusal(f"the workbook spans over {MAX_CELLS:,} cells, the most read")
                sheets[sheet.name] = _as_csv(sheet)
    except Faults:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, OSError):
        raise refusal("this is no .xlsx or .ods workbook, or it is damaged or locked") from None
    return {name: text for name, text in sheets.items() if text.strip(",\n")}


def _as_csv(sheet: CalamineSheet) -> str:
    """A line for each row, so that a fault's line is the row's number. Raises Faults."""
    found = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [list(map(_cell, row)) for row in found]
    with suppress(MergedCellsNotSupported):
        for (top, column), (bottom, _) in sheet.merged_cell_ranges:
            for row in rows[top + 1 : bottom + 1]:
                row[column : column + 1] = rows[top][column : column + 1]
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(rows)
    if len(file.getvalue().encode()) > MAX_BYTES:
        raise refusal(f"the sheet {quoted(sheet.name)} has over 1 MB of text, the most read")
    return file.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    return f"{value:.15g}" if isinstance(value, float) else tidy(value)
