"""A venue's board: reading it, naming its faults and writing it back."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import tomli_w

from board_art.board import altered_labels
from board_art.scenes import Track
from bridge.games.game import Fault
from bridge.games.snl.files import house
from bridge.games.snl.files.reach import dead_end
from bridge.games.snl.rules.effects import EFFECTS
from bridge.games.snl.rules.setup import GOAL, Board, above
from bridge.games.textfile import (
    Document,
    Findings,
    Layout,
    Row,
    keyword,
    number,
    quoted,
    read_bare_sheet,
    read_toml_or_sheet,
    tidy,
)

LONGEST_LABEL = 40
KINDS = tuple(name for name, effect in EFFECTS.items() if not effect.box_only)

_LEADS_SOMEWHERE = [kind for kind in KINDS if EFFECTS[kind].has_target]
_SPELLINGS = {word: kind for word, kind in house.SPELLINGS.items() if kind in ("", *KINDS)}


class _Entry(NamedTuple):
    line: int
    space: object
    kind: str
    target: object = ""
    label: object = ""


class _At(NamedTuple):
    line: int
    about: house.Key = ()


class _Draft:
    """A board being put together. Unless `strict`, only what can't be played is a fault."""

    def __init__(self, rules: Board, findings: Findings, strict: bool) -> None:
        self.rules, self.findings, self.strict = rules, findings, strict
        self.spellings = _SPELLINGS | {keyword(name): name for name in rules.own}
        self.name = ""
        self.kinds: dict[int, str] = {}
        self.targets: dict[int, int] = {}
        self.labels: dict[int, str] = {}
        self.lines: dict[int, int] = {}
        self.stars: dict[int, int] = {}

    def fault(self, at: _At, message: str) -> None:
        self.findings.fault(at.line, message, at.about)

    def text(self, at: _At, value: object, what: str) -> str:
        if len(text := tidy(value)) > LONGEST_LABEL:
            self.fault(at, f"the {what} is over {LONGEST_LABEL} characters")
        return text

    def rename(self, line: int, value: object) -> None:
        name = self.text(_At(line, ("name",)), value, "name")
        if self.name not in ("", name):
            self.findings.warn(line, f"this name replaces {quoted(self.name)}")
        self.name = name

    def kind(self, line: int, given: object) -> str | None:
        word = keyword(given)
        if word not in self.spellings:
            hint = house.hint(word, (*self.rules.own, *KINDS))
            self.fault(_At(line, (str(given),)), f"{quoted(given)} is no kind of space; {hint}")
        return self.spellings.get(word)

    def add(self, entry: _Entry) -> None:
        line, kind, space = entry.line, entry.kind, number(entry.space)
        at = _At(line, () if space is None else ("space", space))
        last = GOAL - 1 if kind and self.strict else GOAL
        if space is None or not 1 <= space <= last:
            self.fault(at, f"the space must be from 1 to {last}, not {quoted(entry.space)}")
            return
        if label := self.text(at, entry.label, "label"):
            if (old := self.labels.get(space, label)) != label:
                self.findings.warn(line, f"this label on {space} replaces {quoted(old)}")
            self.labels[space] = label
        if kind in _LEADS_SOMEWHERE:
            self._lead(entry, space)
        elif tidy(entry.target) not in ("", "-", "0"):
            self.fault(at, f"space {space} has a target, but only ladders and slides take one")
        if (
            kind in EFFECTS
            and EFFECTS[kind].jump
            and above(space) > (GOAL - 1 if self.strict else GOAL)
        ):
            self.fault(at, f"a {kind} can't be on {space}: not on 81, nor in the top row")
        if kind == "star":
            if space in self.stars and self.strict:
                self._clash(at, "star", "star", self.stars[space])
            self.stars.setdefault(space, line)
        elif kind and space not in self.kinds:
            self.kinds[space], self.lines[space] = kind, line
        elif kind and (self.strict or kind != self.kinds[space]):
            self._clash(at, kind, self.kinds[space], self.lines[space])

    def _clash(self, at: _At, new: str, old: str, old_line: int) -> None:
        space = at.about[-1]
        where = f" (line {old_line})" if old_line else ""
        self.fault(at, f"space {space} has two things on it: {old}{where} and {new}")

    def _lead(self, entry: _Entry, space: int) -> None:
        at, kind, target = _At(entry.line, ("space", space)), entry.kind, number(entry.target)
        first, last = (1, GOAL - 1) if self.strict else (0, GOAL - (kind == "slide"))
        if target == GOAL > last:
            reason = f"only a roll may reach {GOAL}, so end it on {last} or lower"
            self.fault(at, f"the {kind} on {space} can't lead to {GOAL}: {reason}")
            return
        if target is None or not first <= target <= last:
            given = f", not {quoted(entry.target)}" if tidy(entry.target) else ""
            self.fault(at, f"the {kind} on {space} needs a target from {first} to {last}{given}")
            return
        if self.strict and target == space:
            self.fault(at, f"the {kind} on {space} leads to itself")
        elif self.strict and (target > space) != (kind == "ladder"):
            way, other = ("down", "slide") if kind == "ladder" else ("up", "ladder")
            self.fault(at, f"the {kind} on {space} goes {way}, to {target}; is it a {other}?")
        elif space not in self.kinds:
            self.targets[space] = target

    def finish(self) -> Board:
        board = replace(
            self.rules,
            name=self.name,
            kinds=dict(sorted(self.kinds.items())),
            targets=dict(sorted(self.targets.items())),
            stars=tuple(sorted(self.stars)),
            labels=dict(sorted(self.labels.items())),
        )
        if self.strict and not (self.kinds or self.stars or self.findings.faults or self.name):
            self.fault(_At(0), "the board has nothing on it")
        if self.strict and (end := dead_end(board)):
            self.fault(_At(self.lines.get(end.barrier, 0), ("space", end.barrier)), end.message)
        self.findings.raise_faults()
        return board


def _link(line: int, cells: dict[str, str]) -> _Entry | None:
    """The ladder or slide of a row that has a target and no kind."""
    space, target = number(cells["space"]), number(cells["target"])
    if not (space and target):
        return None
    if space == target:  # a sheet may list every space with where it leads
        return _Entry(line, space, "", "", cells["label"])
    return _Entry(line, space, "ladder" if target > space else "slide", target, cells["label"])


def _from_rows(rows: list[Row], draft: _Draft) -> Iterator[_Entry]:
    for line, cells in rows:
        if keyword(cells["kind"]) == "name":
            draft.rename(line, cells["label"])
            if other := cells["space"] or cells["target"]:
                draft.findings.warn(
                    line, f"{quoted(other)} was left out; the name goes under label"
                )
            continue
        if not cells["kind"] and (link := _link(line, cells)):
            yield link
            continue
        # A sheet that lists every space has many such rows, and means nothing by them.
        if len(rows) < GOAL // 2 and not (cells["kind"] or cells["target"] or cells["label"]):
            draft.findings.warn(
                line, f"nothing is given for {quoted(cells['space'])}, so it stays plain"
            )
        words = re.split(r"[+,&]", cells["kind"])
        kinds = [draft.kind(line, word) for word in words]
        if kinds.count("") > 1:
            kinds = [*filter(None, kinds), ""]
        for kind in kinds:
            if kind is not None:
                target = "" if kind == "star" and len(kinds) > 1 else cells["target"]
                yield _Entry(line, cells["space"], kind, target, cells["label"])


def _from_toml(document: Document, draft: _Draft) -> Iterator[_Entry]:
    for key, value in document.data.items():
        line = document.line(key)
        if keyword(key) == "name":
            draft.rename(line, value)
        elif keyword(key) in house.KEYS or (kind := draft.kind(line, key)) is None:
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
            advice = f"write [{key}] on a line of its own, then lines like {example}"
            draft.fault(_At(line, (key,)), advice)


def _build(source: Document | list[Row], findings: Findings, strict: bool = True) -> Board:
    rules = Board() if isinstance(source, list) else house.read(source, findings)
    draft = _Draft(rules, findings, strict)
    entries = _from_rows(source, draft) if isinstance(source, list) else _from_toml(source, draft)
    for entry in entries:
        draft.add(entry)
    board = draft.finish()
    if isinstance(source, Document):
        for key, message in house.oversights(board):
            findings.warn(source.line(*key), message, key)
    return board


def _pair_columns(cells: list[str]) -> list[str] | None:
    """The columns of a row such as 4,25 or 27,5,snake."""
    if len(cells) > 1 and number(cells[0]) and number(cells[1]):
        return ["space", "target", "kind", "label"]
    return None


def _read_pairs(text: str, findings: Findings) -> list[Row] | None:
    # A list in TOML may have lines of bare numbers too.
    return (
        None
        if "=" in text.replace("sep=", "")
        else read_bare_sheet(text, _LAYOUT, findings, _pair_columns)
    )


_LAYOUT: Layout = Layout(
    columns={
        "space": ("spaces", "square", "number", "from"),
        "kind": ("kinds", "type"),
        "target": ("targets", "to", "destination"),
        "label": ("labels", "text"),
    },
    needed=({"space", "kind"}, {"space", "target"}),
    guesses={
        "space": ("start", "starts", "begin", "squares", "tile", "cell", "position", "from_square"),
        "kind": ("what", "effect", "category"),
        "target": ("end", "ends", "finish", "goes_to", "go_to", "leads_to", "dest", "to_square"),
    },
    without_heading=_read_pairs,
)


def read_board(text: str, warnings: list[Fault] | None = None) -> Board:
    """Raises Faults, with every fault and its line.

    Adds to `warnings` what was left out, and each label that can't be drawn as written.
    """
    board = read_toml_or_sheet(text, _LAYOUT, _build, warnings)
    if warnings is not None:
        # Whatever stands on a space leaves its label the same room.
        taken = Track(
            marks=tuple((space, "box") for space in (*board.kinds, *board.stars)),
            labels=tuple(board.labels.items()),
        )
        for space, drawn in altered_labels(taken).items():
            fate = f"is drawn as {quoted(drawn)}" if drawn else "can't be drawn"
            warnings.append(Fault(0, f"the label on {space} {fate}", ("space", space)))
    return board


def from_table(table: Mapping[str, Any]) -> Board:
    """A scenario's board, which need only be playable. Raises Faults."""
    return _build(Document(table), Findings(), strict=False)


def to_table(board: Board) -> dict[str, Any]:
    """What `from_table` reads."""
    table = {"name": board.name, **house.to_table(board), "star": list(board.stars)}
    for space, kind in board.kinds.items():
        if kind in _LEADS_SOMEWHERE:
            table.setdefault(f"{kind}s", {})[str(space)] = board.targets[space]
        else:
            table.setdefault(kind, []).append(space)
    table["labels"] = {str(space): label for space, label in board.labels.items()}
    return {key: value for key, value in table.items() if value}


def to_toml(board: Board) -> str:
    """What `read_board` reads."""
    return tomli_w.dumps(to_table(board))
