"""The poses in an AVsitter `AVpos` notecard, which names them but does not say their kinds."""

import re
from typing import NamedTuple

from bridge.games.textfile import tidy

# A line that was copied from chat has its time and speaker in front of the diamond.
_LINE = re.compile(r"(?:[^◆]*+◆)?\s*+(POSE|SYNC|MENU|SITTER) ([^|]*+)(\|?)")


class Pose(NamedTuple):
    line: int
    name: str
    menu: str
    """Empty for a pose that is in no submenu."""


def poses_in(text: str) -> list[Pose]:
    """Each pose once, though every sitter lists it. Empty if the text is no such notecard."""
    poses: dict[str, Pose] = {}
    menu = ""
    for number, line in enumerate(text.split("\n"), 1):
        if not (found := _LINE.match(line)):
            continue
        command, name, has_animation = found[1], tidy(found[2]), found[3]
        if command == "SITTER":
            menu = ""
        elif command == "MENU":
            menu = name
        elif has_animation:
            poses.setdefault(name.casefold(), Pose(number, name, menu))
    return list(poses.values())
