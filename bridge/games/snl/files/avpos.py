"""The poses in an AVsitter `AVpos` notecard, which names them but does not say their kinds.

AVsitter looks a name up in one sitter's own lines, letter for letter and whatever their menus.
It plays the first SYNC that has the name, or else the first POSE.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from typing import NamedTuple

from bridge.games.snl.rules.pose_names import REST, confusable
from bridge.games.textfile import quoted, tidy

# A line that was copied from chat has its time and speaker in front of the diamond.
_LINE = re.compile(r"(?:[^◆]*+◆)?\s*+(POSE|SYNC|MENU|SITTER) ([^|]*+)(\|.*)?")


class Pose(NamedTuple):
    line: int
    name: str
    menu: str
    """Empty for a pose that is in no submenu."""
    doubt: str
    """Why a yes to it might not play it, as the end of a sentence; or ""."""


class _Entry(NamedTuple):
    line: int
    sitter: int
    menu: str
    command: str
    name: str
    """As AVsitter reads it."""
    animations: tuple[str, ...]


def _entries(text: str) -> Iterator[_Entry]:
    sitter, menu = 0, ""
    for number, line in enumerate(text.split("\n"), 1):
        if not (found := _LINE.match(line)):
            continue
        command, name = found[1], found[2].strip(" \t")
        if command == "SITTER":
            digits = re.match(r"[0-9]{1,9}", name)
            sitter, menu = int(digits[0]) if digits else 0, ""
        elif command == "MENU":
            menu = tidy(name)
        else:
            animations = tuple(part.strip() for part in (found[3] or "").split("|")[1:])
            yield _Entry(number, sitter, menu, command, name, animations)


def _doubt(entries: list[_Entry], sitters: Set[int]) -> str:
    """For all the lines whose names a person would read as the same."""
    first, own = entries[0], dict[int, _Entry]()
    for entry in entries:
        where = f"on line {entry.line}"
        if entry.name != tidy(entry.name):
            return f"has a double space or a hidden character {where}, which AVsitter counts"
        if entry.name != first.name:
            return f"is {quoted(entry.name)} {where}, which to AVsitter is another pose"
        if own.setdefault(entry.sitter, entry).animations != entry.animations:
            return f"names another animation {where}, and AVsitter plays only one of the two"
    for entry in own.values():
        # Only SYNC says that two sitters' lines are halves of one pose.
        together = entry.command == first.command == "SYNC"
        if entry.menu != first.menu and not together and first.name != REST:
            return f"is in another menu on line {entry.line}, where it may be of another kind"
    if lacking := sitters - own.keys():
        return f"is not among the poses of SITTER {min(lacking)}, and all must have the same names"
    return ""


def poses_in(text: str) -> list[Pose]:
    """Each pose once, though every sitter lists it. Empty if the text is no such notecard.

    A sound `Rest` is left out, since every notecard needs one, unless there is nothing else.
    """
    entries = list(_entries(text))
    sitters, confused = {e.sitter for e in entries}, confusable(e.name for e in entries)
    confused.pop(REST, None)
    alike: dict[str, list[_Entry]] = defaultdict(list)
    for entry in entries:
        alike[tidy(entry.name).casefold()].append(entry)
    poses = []
    for group in alike.values():
        if first := next((entry for entry in group if entry.animations), None):
            doubt = confused.get(first.name) or _doubt(group, sitters)
            poses.append(Pose(first.line, tidy(first.name), first.menu, doubt))
    return [pose for pose in poses if pose.name != REST or pose.doubt] or poses
