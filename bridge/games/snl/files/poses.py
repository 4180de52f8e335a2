"""A venue's list of poses: reading it, naming its faults and writing it back."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from bridge.games.game import Fault, Faults
from bridge.games.snl.files import avpos
from bridge.games.snl.rules.consent import LONGEST_NAME
from bridge.games.snl.rules.pose_names import REST, confusable
from bridge.games.snl.rules.setup import GENTLE, GOAL, ListedPose
from bridge.games.textfile import (
    Document,
    Findings,
    Layout,
    Row,
    keyword,
    number,
    quoted,
    read_sheet,
    read_toml_or_sheet,
    tidy,
)

MAX_POSES = 300
MAX_KINDS = 12
LONGEST_KIND = 20
UNSORTED = "unsorted"
"""The kind of a notecard's poses until the host gives one. It is not gentle."""

_COLUMNS = {
    "name": ("pose", "pose_name", "names"),
    "kind": ("kinds", "type", "category"),
    "spaces": ("space", "squares"),
}
_ANYWHERE = ("", "-", "*", "any", "all", "anywhere")
_NO_KINDS = ("all", "none")
"""What players type to mean every kind or no kind."""
_NPOSE_LINE = re.compile(r"^(X?ANIM|SCHMOE?|SEAT_INIT)\|", re.MULTILINE)


def _from_toml(document: Document, findings: Findings) -> Iterator[Row]:
    for key, tables in document.data.items():
        listed = isinstance(tables, list) and all(isinstance(t, Mapping) for t in tables)
        if keyword(key) not in ("pose", "poses") or not listed:
            line = document.line(key)
            findings.fault(line, f"{quoted(key)} is out of place; start each with [[poses]]")
            continue
        for index, table in enumerate(tables):
            lines = [document.line(key, index, column) for column in table]
            cells = dict.fromkeys(_COLUMNS, "")
            for line, (column, value) in zip(lines, table.items(), strict=True):
                if keyword(column) not in _COLUMNS:
                    message = f"a pose has a name, a kind and spaces, but no {quoted(column)}"
                    findings.fault(line, message)
                values = value if isinstance(value, list) else [value]
                cells[keyword(column)] = " ".join(map(tidy, values))
            yield Row(lines[0] if lines else document.line(key, index), cells)


def _spaces(row: Row, findings: Findings) -> tuple[int, ...]:
    text = row.cells["spaces"].casefold().strip("[]")
    if text in _ANYWHERE:
        return ()
    spaces: set[int] = set()
    for part in dict.fromkeys(re.split(r"(?:[\s,;/+&]|and)+", re.sub(r" ?[-–] ?", "-", text))):
        ends = [number(end) for end in part.split("-", 1)]
        first, last = ends[0], ends[-1]
        if first is not None and last is not None and 1 <= first <= last <= GOAL:
            spaces.update(range(first, last + 1))
        elif part:
            findings.fault(row.line, f"a space is from 1 to {GOAL}, not {quoted(part)}")
    return tuple(sorted(spaces))


def _rename(line: int, name: str, doubt: str) -> Fault:
    return Fault(line, f"{quoted(name)} {doubt}; rename it, or leave it out")


def _build(
    source: Document | list[Row], findings: Findings, *, strict: bool = False
) -> tuple[ListedPose, ...]:
    """`strict` makes a fault of a name that furniture could mistake."""
    poses, lines = [], dict[str, int]()
    rows = source if isinstance(source, list) else list(_from_toml(source, findings))
    confused = confusable(row.cells["name"] for row in rows)
    for row in rows:
        name, kind = row.cells["name"], keyword(row.cells["kind"])
        doubt = row.cells.get("doubt", "")
        if not 0 < len(name) <= LONGEST_NAME:
            findings.fault(row.line, f"a pose needs a name of 1 to {LONGEST_NAME} characters")
        elif (first := lines.get(name.casefold())) is not None:
            findings.fault(row.line, f"{quoted(name)} is already on line {first}")
        elif strict and (doubt or name in confused):
            findings.fault(*_rename(row.line, name, doubt or confused[name]))
        lines.setdefault(name.casefold(), row.line)
        if not re.fullmatch(rf"\w{{1,{LONGEST_KIND}}}", kind) or kind in _NO_KINDS:
            need = f"a kind of up to {LONGEST_KIND} letters, such as dance (not all or none)"
            findings.fault(row.line, f"{quoted(name)} needs {need}")
        poses.append(ListedPose(name, kind, _spaces(row, findings), bool(doubt)))
    if len(poses) > MAX_POSES:
        findings.fault(0, f"there are {len(poses)} poses; the most is {MAX_POSES}")
    if (kinds := len({pose.kind for pose in poses})) > MAX_KINDS:
        findings.fault(0, f"there are {kinds} kinds of pose; the most is {MAX_KINDS}")
    findings.raise_faults()
    return tuple(poses)


def _build_file(
    source: Document | list[Row], findings: Findings, *, strict: bool = False
) -> tuple[ListedPose, ...]:
    poses = _build(source, findings, strict=strict)
    if not poses:
        raise Faults([Fault(0, "there are no poses in the file")])
    if not any(pose.kind in GENTLE for pose in poses):
        findings.warn(
            0,
            f"no pose has a gentle kind ({', '.join(GENTLE)}), so a pull finds nobody "
            "until two players have opted in to the same kind",
        )
    return poses


def _read_notecard(text: str, findings: Findings) -> list[Row] | None:
    if not (poses := avpos.poses_in(text)):
        if _NPOSE_LINE.search(text):
            advice = f"list your poses in a sheet with the columns {', '.join(_COLUMNS)}"
            raise Faults([Fault(0, f"this is an nPose card, which is not read; {advice}")])
        return None
    findings.warn(
        0,
        f'an AVpos notecard gives no kinds, so every pose is "{UNSORTED}" and is offered only to '
        "players who opt in to that; say their kinds on the host's page, or list them in a CSV",
    )
    return [
        Row(pose.line, {"name": pose.name, "kind": UNSORTED, "spaces": "", "doubt": pose.doubt})
        for pose in poses
    ]


_LAYOUT = Layout(
    columns=_COLUMNS,
    needed=({"name", "kind"},),
    guesses={
        "name": ("poses", "title", "animation"),
        "kind": ("types", "style", "group"),
        "spaces": ("square", "tile", "tiles", "number", "numbers", "where", "on", "position"),
    },
    without_heading=_read_notecard,
)


def read_poses(text: str, warnings: list[Fault] | None = None) -> tuple[ListedPose, ...]:
    """Raises Faults, with every fault and its line. Adds what was left out to `warnings`."""
    return read_toml_or_sheet(text, _LAYOUT, partial(_build_file, strict=True), warnings)


def open_poses(text: str, warnings: list[Fault] | None = None) -> tuple[ListedPose, ...]:
    """The same for a stored list, which keeps a pose whose name `Setup.offered` withholds."""
    return read_toml_or_sheet(text, _LAYOUT, _build_file, warnings)


def menus(text: str) -> dict[str, list[str]]:
    """The names of the poses in each menu of an AVpos notecard. Empty for any other text."""
    found: dict[str, list[str]] = {}
    if read_sheet(text, _LAYOUT, Findings()) is None:
        for pose in avpos.poses_in(text):
            found.setdefault(pose.menu, []).append(pose.name)
    return found


def with_kinds(text: str, kinds: Sequence[str]) -> str:
    """A notecard as CSV, given a kind for each of its `menus`. "none" leaves a menu out.

    Raises the Faults that the CSV would hide.
    """
    given = dict(zip(menus(text), kinds, strict=True))
    kept = {menu: kind for menu, kind in given.items() if keyword(kind) != "none"}
    # The furniture rests whichever menus are left out.
    poses = [p for p in avpos.poses_in(text) if p.menu in kept or p.name == REST]
    if faults := [_rename(pose.line, pose.name, pose.doubt) for pose in poses if pose.doubt]:
        raise Faults(faults)
    sheet = io.StringIO()
    writer = csv.writer(sheet, lineterminator="\n")
    writer.writerow(_COLUMNS)
    writer.writerows((p.name, tidy(kept.get(p.menu, "")) or UNSORTED, "") for p in poses)
    return sheet.getvalue()


def listing(text: str) -> list[tuple[str, ...]]:
    """How each pose was understood, under a row of headings. Raises Faults."""
    return [("Pose", "Kind", "Offered"), *((p.name, p.kind, _offered(p)) for p in read_poses(text))]


def _offered(pose: ListedPose) -> str:
    spaces = ", ".join(map(str, pose.spaces))
    if pose.kind in GENTLE:
        return f"anywhere, and first on {spaces}" if spaces else "anywhere"
    return f"{f'on {spaces}' if spaces else 'anywhere'}, to those who opt in"


def from_tables(tables: object) -> tuple[ListedPose, ...]:
    """A scenario's poses. Raises Faults."""
    return _build(Document({"poses": tables}), Findings())


def to_tables(poses: tuple[ListedPose, ...]) -> list[dict[str, Any]]:
    return [{"name": p.name, "kind": p.kind, "spaces": list(p.spaces)} for p in poses]
