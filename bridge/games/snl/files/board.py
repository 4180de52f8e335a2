"""A venue's board: reading it, naming its faults and writing it back."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from bridge.games.game import Fault
from bridge.games.snl.files.reach import dead_end
from bridge.games.snl.rules.landing import SPACES
from bridge.games.snl.rules.setup import GOAL, Board, above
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

LONGEST_LABEL = 40
KINDS = (*SPACES, "star")

_COLUMNS = {
    "space": ("spaces", "square", "number", "from"),
    "kind": ("kinds", "type"),
    "target": ("targets", "to", "destination"),
    "label": ("labels", "text"),
}
_LEADS_SOMEWHERE = ("ladder", "slide")
_SPELLINGS = {
    **{form: kind for kind in KINDS for form in (kind, f"{kind}s", kind.replace("_", ""))},
    **dict.fromkeys(("snake", "snakes", "chute", "chutes"), "slide"),
    **dict.fromkeys(("", "_", "plain", "normal", "empty", "none", "label", "labels"), ""),
    "boxes": "box",
}


class _Entry(NamedTuple):
    line: int
    space: object
    kind: str
    target: object = ""
    label: object = ""


class _Draft:
    """A board being put together. Unless `strict`, only what can't be played is a fault."""

    def __init__(self, strict: bool) -> None:
        self.strict = strict
        self.name = ""
        self.kinds: dict[int, str] = {}
        self.targets: dict[int, int] = {}
        self.labels: dict[int, str] = {}
        self.lines: dict[int, int] = {}
        self.stars: dict[int, int] = {}
        self.faults: list[Fault] = []

    def fault(self, line: int, message: str) -> None:
        self.faults.append(Fault(line, message))

    def text(self, line: int, value: object, what: str) -> str:
        if len(text := tidy(value)) > LONGEST_LABEL:
            self.fault(line, f"the {what} is over {LONGEST_LABEL} characters")
        return text

    def kind(self, line: int, given: object) -> str | None:
        word = keyword(given)
        if word not in _SPELLINGS:
            close = get_close_matches(word[:40], KINDS, 1)
            hint = f"did you mean {close[0]}?" if close else f"there are {', '.join(KINDS)}"
            self.fault(line, f"{quoted(given)} is no kind of space; {hint}")
        return _SPELLINGS.get(word)

    def add(self, entry: _Entry) -> None:
        line, kind, space = entry.line, entry.kind, number(entry.space)
        last = GOAL - 1 if kind and self.strict else GOAL
        if space is None or not 1 <= space <= last:
            self.fault(line, f"the space must be from 1 to {last}, not {quoted(entry.space)}")
            return
        if label := self.text(line, entry.label, "label"):
            self.labels[space] = label
        if kind in _LEADS_SOMEWHERE:
            self._lead(entry, space)
        elif tidy(entry.target) not in ("", "-", "0"):
            self.fault(line, f"space {space} has a target, but only ladders and slides take one")
        if kind == "goomba" and above(space) > (GOAL - 1 if self.strict else GOAL):
            self.fault(line, f"a goomba can't be on {space}: not on 81, nor in the top row")
        if kind == "star":
            if space in self.stars and self.strict:
                self._clash(line, space, "star", "star", self.stars[space])
            self.stars.setdefault(space, line)
        elif kind and space not in self.kinds:
            self.kinds[space], self.lines[space] = kind, line
        elif kind and (self.strict or kind != self.kinds[space]):
            self._clash(line, space, kind, self.kinds[space], self.lines[space])

    def _clash(self, line: int, space: int, new: str, old: str, old_line: int) -> None:
        where = f" (line {old_line})" if old_line else ""
        self.fault(line, f"space {space} has two things on it: {old}{where} and {new}")

    def _lead(self, entry: _Entry, space: int) -> None:
        line, kind, target = entry.line, entry.kind, number(entry.target)
        first, last = (1, GOAL - 1) if self.strict else (0, GOAL - (kind == "slide"))
        if target is None or not first <= target <= last:
            given = f", not {quoted(entry.target)}" if tidy(entry.target) else ""
            self.fault(line, f"the {kind} on {space} needs a target from {first} to {last}{given}")
            return
        if self.strict and target == space:
            self.fault(line, f"the {kind} on {space} leads to itself")
        elif self.strict and (target > space) != (kind == "ladder"):
            way, other = ("down", "slide") if kind == "ladder" else ("up", "ladder")
            self.fault(line, f"the {kind} on {space} goes {way}, to {target}; is it a {other}?")
        elif space not in self.kinds:
            self.targets[space] = target

    def finish(self) -> Board:
        board = Board(
            self.name,
            dict(sorted(self.kinds.items())),
            dict(sorted(self.targets.items())),
            tuple(sorted(self.stars)),
            dict(sorted(self.labels.items())),
        )
        if self.strict and not (self.kinds or self.stars or self.faults or self.name):
            self.fault(0, "the board has nothing on it")
        if self.strict and (end := dead_end(board)):
            self.fault(self.lines.get(end.barrier, 0), end.message)
        raise_any(self.faults)
        return board


def _from_rows(rows: list[Row], draft: _Draft) -> Iterator[_Entry]:
    for line, cells in rows:
        if keyword(cells["kind"]) == "name":
            draft.name = draft.text(line, cells["label"], "name")
            continue
        kinds = [draft.kind(line, word) for word in re.split(r"[+,&]", cells["kind"])]
        for kind in kinds:
            if kind is not None:
                target = "" if kind == "star" and len(kinds) > 1 else cells["target"]
                yield _Entry(line, cells["space"], kind, target, cells["label"])


def _from_toml(document: Document, draft: _Draft) -> Iterator[_Entry]:
    for key, value in document.data.items():
        line = document.line(key)
        if keyword(key) == "name":
            draft.name = draft.text(line, value, "name")
        elif (kind := draft.kind(line, key)) is None:
            continue
        elif kind and kind not in _LEADS_SOMEWHERE:
            for index, space in enumerate(value if isinstance(value, list) else [value]):
                yield _Entry(document.line(key, index), space, kind)
        elif isinstance(value, Mapping):
            for space, given in value.items():
                at = document.line(key, space)
                yield _Entry(at, space, kind, given) if kind else _Entry(at, space, "", "", given)
        else:
            example = {"ladder": "4 = 25", "slide": "26 = 7", "": '29 = "Gazebo"'}[kind]
            draft.fault(line, f"write [{key}] on a line of its own, then lines like {example}")


def _build(source: Document | list[Row], strict: bool) -> Board:
    draft = _Draft(strict)
    entries = _from_rows(source, draft) if isinstance(source, list) else _from_toml(source, draft)
    for entry in entries:
        draft.add(entry)
    return draft.finish()


def read_board(text: str) -> Board:
    """Raises Faults, with every fault and its line."""
    return _build(read_toml_or_sheet(text, _COLUMNS), strict=True)


def from_table(table: Mapping[str, Any]) -> Board:
    """A scenario's board, which need only be playable. Raises Faults."""
    return _build(Document(table), strict=False)


def to_table(board: Board) -> dict[str, Any]:
    table: dict[str, Any] = {"name": board.name, "star": list(board.stars)}
    for space, kind in board.kinds.items():
        if kind in _LEADS_SOMEWHERE:
            table.setdefault(f"{kind}s", {})[str(space)] = board.targets[space]
        else:
            table.setdefault(kind, []).append(space)
    table["labels"] = {str(space): label for space, label in board.labels.items()}
    return {key: value for key, value in table.items() if value}
