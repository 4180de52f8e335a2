"""What a venue may choose, and the setup that its choices make."""

from collections.abc import Mapping, Sequence
from typing import Any

from bridge.games.game import Fault, Faults, Option, Value, read_options
from bridge.games.snl.files import BOARD, POSES
from bridge.games.snl.files.board import read_board
from bridge.games.snl.files.poses import open_poses
from bridge.games.snl.rules.corrections import MID_GAME
from bridge.games.snl.rules.setup import Options, Setup
from bridge.games.textfile import load
from bridge.text.wording import wording

_SECONDS = range(3, 601)
_ON_OFF = (False, True)
_VENUE_DEFAULTS = Options(pose_seconds=20, step_seconds=3, own_rolls=True)


def _option(name: str, hint: str, choices: Sequence[Value] | Mapping[Any, str] = _ON_OFF) -> Option:
    label = wording()(f"snl.option.{name}")
    default, mid_game = getattr(_VENUE_DEFAULTS, name), name in MID_GAME
    if isinstance(choices, Mapping):
        return Option(name, label, default, tuple(choices), mid_game, hint, choices)
    return Option(name, label, default, choices, mid_game, hint)


OPTIONS = (
    _option("turn_seconds", "How long a player has for each roll.", _SECONDS),
    _option("answer_seconds", "How long a question stays open.", _SECONDS),
    _option("quick_start", "Everyone starts with no hearts (in classic, no clothing)."),
    _option(
        "roll_slides",
        "A player who lands on a slide rolls, and on an even number stays put.",
    ),
    _option("double_skip", "After a yes to a pull, both players skip two turns."),
    _option(
        "refusal_penalty",
        "Turn it off, and a player who says no to a pose is not moved back.",
    ),
    _option(
        "box_die",
        "Which die decides what a box does.",
        {12: "12 sides: every effect", 6: "6 sides: the first six effects"},
    ),
    _option(
        "box_four_rolls_again",
        "A 4 in a box gives another roll, instead of its usual effect.",
    ),
    _option(
        "rotate_by",
        "Whose space you take when everyone rotates.",
        {"space": "Place on the board", "order": "Turn order"},
    ),
    _option(
        "pose_seconds",
        "After a yes, how long the table waits before the next turn. 0: it doesn't wait.",
        range(601),
    ),
    _option(
        "stay_in_pose",
        "Anyone in a pose may stay, turn after turn, until they stop. If all do, the table waits.",
    ),
    _option(
        "step_seconds",
        "The wait after each skipped turn, and each roll that the board makes at the finish.",
        range(31),
    ),
    _option(
        "own_rolls",
        "In Sudden Death and for the victory pose, each player rolls, and those away sit out.",
    ),
)


def options_from(given: Mapping[str, object]) -> Options:
    """An option that is not given is as in a scenario."""
    values: dict[str, Any] = read_options(OPTIONS, given)
    return Options(**{name: values[name] for name in given})


def configure(options: Mapping[str, Value], files: Mapping[str, str]) -> Setup:
    """A file that is not given is the shipped one."""
    faults: list[Fault] = []
    parts: dict[str, Any] = {}
    for kind, read in ((BOARD, read_board), (POSES, open_poses)):
        text = files.get(kind.name, next(iter(kind.shipped.values())))
        try:
            parts[kind.name] = load(read, text).content()
        except Faults as error:
            faults += error.faults
    if faults:
        raise Faults(faults)
    return Setup(options=options_from(read_options(OPTIONS, options)), **parts)
