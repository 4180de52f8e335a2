"""Hosts' files that release 2 repaired at each reading, saved as it read them."""

import csv
import io
import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy

from bridge.store.database import Rewrite, Statement

_FENCE = re.compile(r"^[^\S\n]*+(?:`{3,}+|~{3,}+) ?\w*+[^\S\n]*+$", re.MULTILINE)
_PLAIN = str.maketrans("\u00a0\u3000", "  ", "\ufeff\u200b\0\x1a")
_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')
_DELIMITERS = ",;\t|"
# Headings of the two needed columns, of the optional one, and those that were guessed to mean it.
_HEADINGS = {
    "snl.board": (
        "spaces?|square|number|from",
        "kinds?|type",
        "targets?|to|destination",
        "ends?|finish|goes_to|go_to|leads_to|dest|to_square",
    ),
    "snl.poses": (
        "names?|pose|pose_name",
        "kinds?|type|category",
        "spaces?|squares",
        "square|tiles?|numbers?|where|on|position",
    ),
    "levelup.cards": (),
}
# What else made a row count as headings, in place of each needed column.
_LOOSE = {
    "snl.board": (
        "starts?|begin|squares|tile|cell|position|from_square",
        "|".join(("what|effect|category", *_HEADINGS["snl.board"][2:])),
    ),
    "snl.poses": ("poses|title|animation", "types|style|group"),
}


def _in_settings(venue: str, stored: str) -> Iterator[Statement]:
    """For the files that a venue has in use or has set aside."""
    settings = json.loads(stored)
    for game, files in settings.get("files", {}).items():
        for kind, text in files.items():
            files[kind] = _repaired(f"{game}.{kind.removesuffix('.own')}", text)
    if settings != json.loads(stored):
        new = json.dumps(settings)
        yield Statement("UPDATE venues SET settings = ? WHERE id = ?", (new, venue))


def _in_version(version: str, file: str, text: str) -> Iterator[Statement]:
    if (new := _repaired(file, text)) != text:
        yield Statement("UPDATE file_versions SET text = ? WHERE id = ?", (new, version))


def _repaired(file: str, text: str) -> str:
    if file not in _HEADINGS:
        return text
    text = _FENCE.sub("", re.sub(r"\r\r\n|\r\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a")))
    for attempt in (text, text.translate(_PLAIN), text.translate(_PLAIN).translate(_STRAIGHT)):
        with suppress(ValueError, RecursionError):
            tomllib.loads(attempt)
            return attempt
    with suppress(csv.Error):
        return _with_notes_marked(file, text) if _HEADINGS[file] else text
    return text


def _with_notes_marked(file: str, text: str) -> str:
    """A sheet that had faults was read again by its sure headings alone. Mark what that skipped."""
    for delimiter in _DELIMITERS:
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
        table = [row for row in rows if "".join(row) and not row[0].startswith("# ")]
        found = [[_columns(words, row) for words in _HEADINGS[file]] for row in table]
        if heads := [n for n, (first, kind, _, _) in enumerate(found) if first and kind]:
            break
    else:
        return text
    is_board, before = file == "snl.board", deepcopy(rows)
    has_failed = _mark_titles(file, table[: heads[0]], delimiter)
    first, kind, sure, guessed = found[heads[0]]
    if guessed and not sure:
        below = (dict(enumerate(table[n])) for n in range(heads[0], len(table)) if n not in heads)
        data = [[_plain(row.get(at[0], "")) for at in (first, kind, guessed)] for row in below]
        if has_failed or not (_are_targets if is_board else _are_spaces)(data):
            for n in heads:
                for column in found[n][3]:
                    table[n][column] += " (notes)"
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text if rows == before else sheet.getvalue()


def _mark_titles(file: str, above: list[list[str]], delimiter: str) -> bool:
    """Make a comment of each title that has several parts. True if one failed the first reading.

    It did if it was taken for headings, since the line below it was then no row of its table.
    """
    last = above[-1] if above else []
    is_data = any(map(_number, last)) if file == "snl.board" else len(list(filter(None, last))) > 1
    if is_data:  # Rows of data above are a table too.
        return False
    has_failed = False
    for row in above:
        line = delimiter.join(row)
        if re.search(r"[,;\t|] *+[^\W\d]", line):
            tried = _DELIMITERS[: _DELIMITERS.index(delimiter) + (row is not last)]
            has_failed |= any(_was_headings(file, line.split(mark)) for mark in tried)
            row[0] = f"# {row[0]}"
    return has_failed


def _was_headings(file: str, cells: list[str]) -> bool:
    pairs = zip(_HEADINGS[file], _LOOSE[file], strict=False)
    return all(_columns(f"{sure}|{loose}", cells) for sure, loose in pairs)


def _plain(cell: str) -> str:
    seen = (c for c in unicodedata.normalize("NFKC", cell) if unicodedata.category(c) != "Cf")
    return " ".join("".join(seen).casefold().split())


def _columns(words: str, cells: list[str]) -> list[int]:
    headings = (re.sub(r"[ _-]+", "_", _plain(cell).rstrip(".:*")) for cell in cells)
    return [column for column, heading in enumerate(headings) if re.fullmatch(words, heading)]


def _are_targets(rows: list[list[str]]) -> bool:
    """Whether the board needs them, or else each makes a ladder or a slide on a free space."""
    if any(re.search("ladder|slide|snake|chute", kind) for _, kind, _ in rows):
        return True
    free = "|_|stars?|plain|normal|empty|none|labels?"
    taken = {_number(space) for space, kind, _ in rows if not re.fullmatch(free, kind)}
    return all(
        not kind
        and (target == space or (0 < _number(target) < 100 and _number(space) not in taken))
        for space, kind, target in rows
        if target not in ("", "-", "0")
    )


def _are_spaces(rows: list[list[str]]) -> bool:
    cells = {cell.strip("[]") for _, _, cell in rows} - {"-", "*", "any", "all", "anywhere"}
    parts = re.split(r"(?:[\s,;/+&]|and)+", ",".join(re.sub(" ?[-–] ?", "-", c) for c in cells))
    for part in filter(None, parts):
        ends = [_number(end) for end in part.split("-", 1)]
        if not 1 <= ends[0] <= ends[-1] <= 100:
            return False
    return True


def _number(cell: str) -> float:
    """A whole number, or else 0."""
    found = re.fullmatch(r"'?([+-]?\d{1,9}(?:[.,]\d{1,2})?(?:[eE]\+?0?\d)?)", cell)
    value = float(found[1].replace(",", ".")) if found else 0.0
    return value if value.is_integer() else 0


STEPS = (
    Rewrite("SELECT id, settings FROM venues", _in_settings),
    Rewrite("SELECT id, file, text FROM file_versions", _in_version),
)
