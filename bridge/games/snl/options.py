"""What a venue may choose, and the setup that its choices make."""

from collections.abc import Mapping
from typing import Any

from bridge.games.game import Fault, Faults, Option, Value, read_options
from bridge.games.snl.files import BOARD, POSES
from bridge.games.snl.files.board import read_board
from bridge.games.snl.files.poses import read_poses
from bridge.games.snl.rules.corrections import MID_GAME
from bridge.games.snl.rules.setup import Options, Setup

_SECONDS = range(3, 601)
_ON_OFF = (False, True)

OPTIONS = tuple(
    Option(name, label, getattr(Options(), name), choices, mid_game=name in MID_GAME)
    for name, label, choices in (
        ("turn_seconds", "Seconds to roll", _SECONDS),
        ("answer_seconds", "Seconds to answer", _SECONDS),
        ("quick_start", "Quick start", _ON_OFF),
        ("roll_slides", "Roll for slides", _ON_OFF),
        ("double_skip", "Double skip", _ON_OFF),
        ("refusal_penalty", "Refusal penalty", _ON_OFF),
        ("box_die", "Box die", (12, 6)),
        ("box_four_rolls_again", "Box 4 rolls again", _ON_OFF),
        ("rotate_by", "Rotate by", ("space", "order")),
    )
)


def options_from(given: Mapping[str, object]) -> Options:
    values: dict[str, Any] = read_options(OPTIONS, given)
    return Options(**values)


def configure(options: Mapping[str, Value], files: Mapping[str, str]) -> Setup:
    """A file that is not given is the shipped one."""
    faults: list[Fault] = []
    parts: dict[str, Any] = {}
    for kind, read in ((BOARD, read_board), (POSES, read_poses)):
        try:
            parts[kind.name] = read(files.get(kind.name, next(iter(kind.shipped.values()))))
        except Faults as error:
            faults += error.faults
    if faults:
        raise Faults(faults)
    return Setup(options=options_from(options), **parts)
