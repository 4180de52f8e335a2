"""A venue's list of poses: reading it, naming its faults and writing it back."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from bridge.games.game import Fault
from bridge.games.snl.rules.consent import LONGEST_NAME
from bridge.games.snl.rules.setup import GENTLE, GOAL, ListedPose
from bridge.games.textfile import (
    Document,
    Row,
    keyword,
    number,
    quoted,
    raise_any,
    read_toml_or_sheet,
    tidy,
)

MAX_POSES = 300
MAX_KINDS = 12
LONGEST_KIND = 20

_COLUMNS = {
    "name": ("pose", "pose_name", "names"),
    "kind": ("kinds", "type", "category"),
    "spaces": ("space", "squares"),
}
_ANYWHERE = ("", "-", "*", "any", "all", "anywhere")
_NO_KINDS = ("all", "none")
"""What players type to mean every kind or no kind."""


def _from_toml(document: Document, faults: list[Fault]) -> Iterator[Row]:
    for key, tables in document.data.items():
        listed = isinstance(tables, list) and all(isinstance(t, Mapping) for t in tables)
        if keyword(key) not in ("pose", "poses") or not listed:
            line = document.line(key)
            faults.append(Fault(line, f"{quoted(key)} is out of place; start each with [[poses]]"))
            continue
        for index, table in enumerate(tables):
            lines = [document.line(key, index, column) for column in table]
            cells = dict.fromkeys(_COLUMNS, "")
            for line, (column, value) in zip(lines, table.items(), strict=True):
                if keyword(column) not in _COLUMNS:
                    message = f"a pose has a name, a kind and spaces, but no {quoted(column)}"
                    faults.append(Fault(line, message))
                values = value if isinstance(value, list) else [value]
                cells[keyword(column)] = " ".join(map(tidy, values))
            yield Row(lines[0] if lines else document.line(key, index), cells)


def _spaces(row: Row, faults: list[Fault]) -> tuple[int, ...]:
    text = row.cells["spaces"].casefold().strip("[]")
    if text in _ANYWHERE:
        return ()
    spaces: set[int] = set()
    for part in re.split(r"(?:[\s,;/+&]|and)+", re.sub(r" ?[-–] ?", "-", text)):
        ends = [number(end) for end in part.split("-", 1)]
        first, last = ends[0], ends[-1]
        if first is not None and last is not None and 1 <= first <= last <= GOAL:
            spaces.update(range(first, last + 1))
        elif part:
            faults.append(Fault(row.line, f"a space is from 1 to {GOAL}, not {quoted(part)}"))
    return tuple(sorted(spaces))


def _build(source: Document | list[Row]) -> tuple[ListedPose, ...]:
    faults: list[Fault] = []
    poses, lines = [], dict[str, int]()
    for row in source if isinstance(source, list) else _from_toml(source, faults):
        name, kind = row.cells["name"], keyword(row.cells["kind"])
        if not 0 < len(name) <= LONGEST_NAME:
            faults.append(Fault(row.line, f"a pose needs a name of 1 to {LONGEST_NAME} characters"))
        elif (first := lines.get(name.casefold())) is not None:
            faults.append(Fault(row.line, f"{quoted(name)} is already on line {first}"))
        lines.setdefault(name.casefold(), row.line)
        if not re.fullmatch(rf"\w{{1,{LONGEST_KIND}}}", kind) or kind in _NO_KINDS:
            need = f"a kind of up to {LONGEST_KIND} letters, such as dance (not all or none)"
            faults.append(Fault(row.line, f"{quoted(name)} needs {need}"))
        poses.append(ListedPose(name, kind, _spaces(row, faults)))
    if len(poses) > MAX_POSES:
        faults.append(Fault(0, f"there are {len(poses)} poses; the most is {MAX_POSES}"))
    if (kinds := len({pose.kind for pose in poses})) > MAX_KINDS:
        faults.append(Fault(0, f"there are {kinds} kinds of pose; the most is {MAX_KINDS}"))
    raise_any(faults)
    return tuple(poses)


def read_poses(text: str) -> tuple[ListedPose, ...]:
    """Raises Faults, with every fault and its line."""
    poses = _build(read_toml_or_sheet(text, _COLUMNS))
    raise_any([] if poses else [Fault(0, "there are no poses in the file")])
    return poses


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
    return _build(Document({"poses": tables}))


def to_tables(poses: tuple[ListedPose, ...]) -> list[dict[str, Any]]:
    return [{"name": p.name, "kind": p.kind, "spaces": list(p.spaces)} for p in poses]
