"""The solid staircase. Each character climbs in a lane of its own, so a move disturbs no other."""

from collections.abc import Sequence

from board_art.palette import token_colour
from bridge.games.levelup.rules.state import CHARACTERS, LEVELS, OUT, TOP, UNPLACED, Setup, State
from bridge.games.levelup.show import describe
from bridge.games.levelup.show.describe import LevelUpStage
from bridge.games.rules import Event, Seat
from bridge.games.show import Piece, Point, Trail
from bridge.text.wording import Wording

_LANE = 1 / (len(CHARACTERS) + 1)
"""The last lane is for the blocks."""
_TREAD = 1 / (len(LEVELS) + 1)
"""Level 0 is two deep; its front row holds those who are out or still to be placed."""
_RISE = 0.015
"""30 cm on the largest board, which an avatar can walk up."""
_WIDTH = _LANE * 0.75
_HEIGHT = 0.08
_FLAT = 0.012
_BLOCK = 0.02
_PACE = 0.5

_STEP_COLOURS = ((226, 232, 240), (176, 196, 222))
_TOP_COLOUR = (255, 214, 102)
_BLOCK_COLOUR = (240, 170, 20)
_OUT_COLOUR = (110, 110, 110)
_OFF_STAIRS = {OUT: "levelup.piece.out", UNPLACED: "levelup.piece.unplaced"}


def pieces(stage: LevelUpStage) -> list[Piece]:
    return _staircase(stage.setup, stage.view, stage.say)


def resting_pieces(setup: Setup, say: Wording) -> list[Piece]:
    """The bare steps, with every character waiting to be placed."""
    return _staircase(setup, State(players=[]), say)


def _staircase(setup: Setup, view: State, say: Wording) -> list[Piece]:
    return [
        *(_character(say, setup.characters[one], one, view.levels[one]) for one in CHARACTERS),
        *(_step(say, view, level) for level in LEVELS),
        *(_pile(say, level, len(pile)) for level, pile in sorted(view.blocks.items()) if pile),
    ]


def trails(stage: LevelUpStage, events: Sequence[Event]) -> list[Trail]:
    paths: dict[int, list[Point]] = {}
    for event in events:
        if event.kind == "round":
            paths.clear()
        elif "end" in event.facts:
            character = event.facts["character"]
            paths.setdefault(character, []).append(_stand(character, event.facts["end"]))
    return [
        Trail(f"character{character}", path, _PACE)
        for character, path in paths.items()
        if path[-1] == _stand(character, stage.view.levels[character])
    ]


def touch(stage: LevelUpStage, seat: Seat, piece: str) -> str:
    view = stage.view
    if seat != view.mover.seat:
        return ""
    meanings = {
        "place": {
            f"character{one}": f"ask place {one}"
            for one in CHARACTERS
            if view.levels[one] == UNPLACED
        },
        # One that can't go up too: the refusal says why.
        "move": {f"character{one}": f"up {stage.setup.characters[one]}" for one in CHARACTERS},
        "open": {f"blocks{view.levels[view.moved]}": "open"},
        "pick": {f"step{level}": f"pick {level}" for level in LEVELS},
    }
    return meanings.get(view.phase, {}).get(piece, "")


def _floor(level: int) -> tuple[float, float]:
    """The middle of a level's row, and the height of its tread."""
    if level in _OFF_STAIRS:
        return _TREAD / 2, _RISE
    step = LEVELS.index(level)
    return (step + 1.5) * _TREAD, (step + 1) * _RISE


def _height(level: int) -> float:
    return _FLAT if level == OUT else _HEIGHT


def _stand(character: int, level: int) -> Point:
    y, z = _floor(level)
    return (character + 0.5) * _LANE, y, z + _height(level) / 2


def _character(say: Wording, name: str, character: int, level: int) -> Piece:
    return Piece(
        f"character{character}",
        _stand(character, level),
        (_WIDTH, _WIDTH, _height(level)),
        "cylinder",
        _OUT_COLOUR if level == OUT else token_colour(character),
        say(_OFF_STAIRS[level], character=name) if level in _OFF_STAIRS else name,
    )


def _step(say: Wording, view: State, level: int) -> Piece:
    y, height = _floor(level)
    depth = _TREAD
    if level == 0:
        y, depth = _TREAD, 2 * _TREAD
    return Piece(
        f"step{level}",
        (0.5, y, height / 2),
        (1.0, depth, height),
        "box",
        _TOP_COLOUR if level == TOP else _STEP_COLOURS[level % 2],
        say.commas([say("levelup.step.name", level=level), *describe.step_notes(say, view, level)]),
    )


def _pile(say: Wording, level: int, count: int) -> Piece:
    y, z = _floor(level)
    height = count * _BLOCK
    at = (1 - _LANE / 2, y, z + height / 2)
    label = say("levelup.step.blocks", count=count)
    return Piece(f"blocks{level}", at, (_WIDTH, _WIDTH, height), "box", _BLOCK_COLOUR, label)
