"""The solid staircase. Each character climbs in a lane of its own, so a move disturbs no other."""

from functools import lru_cache

from board_art.atlas import cells
from board_art.palette import INK, level_colour, mix, token_colour
from bridge.games.levelup.rules.staircase import with_room
from bridge.games.levelup.rules.state import (
    CHARACTERS,
    LEVELS,
    MIDDLE,
    OUT,
    UNPLACED,
    Setup,
    State,
)
from bridge.games.levelup.show import describe
from bridge.games.levelup.show.describe import LevelUpStage
from bridge.games.rules import Seat
from bridge.games.show import Art, Piece, Point
from bridge.text.wording import Wording

PACE = 0.5

_LANE = 1 / cells.LANES
"""The first lane is for a step's number, and the last for its blocks."""
_TREAD = 1 / (len(LEVELS) + 1)
"""Level 0 is two deep; its front row holds those who are out or still to be placed."""
_RISE = 0.015
"""30 cm on the largest board, which an avatar can walk up."""
_WIDTH = _LANE * 0.9
_DEPTH = 0.005
_LEAN = 28
"""So that a card reads from the floor and from above."""
_CARD_SHAPE = 1.25
_HEIGHT = _WIDTH * _CARD_SHAPE
_FLAT = 0.006

_BLOCK_COLOUR = (240, 170, 20)
_OUT_COLOUR = (110, 110, 110)
_OFF_STAIRS = {OUT: "levelup.piece.out", UNPLACED: "levelup.piece.unplaced"}


def pieces(stage: LevelUpStage) -> list[Piece]:
    """What the mover is asked about stands out: steps glow, and ? Blocks hover."""
    view = stage.view
    phase = "" if view.halted else view.phase
    lit = {f"step{level}" for level in with_room(view, MIDDLE)} if phase == "pick" else ()
    raised = f"blocks{view.levels[view.moved]}" if phase == "open" else ""
    found = []
    for piece in _staircase(stage.setup, view, stage.say):
        if piece.key in lit:
            piece = piece._replace(glows=True)
        elif piece.key == raised:
            piece = piece._replace(at=(*piece.at[:2], piece.at[2] + _WIDTH))
        found.append(piece)
    return found


def resting_pieces(setup: Setup, say: Wording) -> list[Piece]:
    """The bare steps, with every character waiting to be placed."""
    return _staircase(setup, State(players=[]), say)


def _staircase(setup: Setup, view: State, say: Wording) -> list[Piece]:
    piles = {} if view.winners else view.blocks  # The cup needs their prims.
    return [
        *(
            _character(say, setup.characters[one], card(setup, one)[0], one, view.levels[one])
            for one in CHARACTERS
        ),
        *(
            _step(say, level, level in view.blocked, *describe.step_notes(say, view, level))
            for level in LEVELS
        ),
        *(_pile(say, level, len(pile)) for level, pile in sorted(piles.items()) if pile),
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


def stand(character: int, level: int) -> Point:
    y, z = _floor(level)
    return (character + 1.5) * _LANE, y, z + (_FLAT if level == OUT else _HEIGHT) / 2


def card(setup: Setup, character: int) -> tuple[str, float]:
    """A character's cell, and its height over its width. A venue's own names are on no card."""
    for kind, names in cells.PRINTED.items():
        if setup.characters[character] == names[character]:
            return f"{kind}-{character}", _CARD_SHAPE
    return f"emblem-{character}", 1


@lru_cache(maxsize=2048)
def _character(say: Wording, name: str, cell: str, character: int, level: int) -> Piece:
    label = say(_OFF_STAIRS[level], character=name) if level in _OFF_STAIRS else name
    # Neighbours' names take turns at two heights.
    unprinted = name + "\n " * (character % 2) if cell.startswith("emblem") else ""
    key, at, art = (
        f"character{character}",
        stand(character, level),
        Art(sides=cell, label=unprinted),
    )
    if level == OUT:
        art = Art(top=cell, tint=_OUT_COLOUR, label=unprinted)
        return Piece(key, at, (_WIDTH, _HEIGHT, _FLAT), "box", _OUT_COLOUR, label, art)
    size = _WIDTH, _DEPTH, _HEIGHT
    return Piece(key, at, size, "box", token_colour(character), label, art, lean=_LEAN)


@lru_cache(maxsize=1024)
def _step(say: Wording, level: int, is_blocked: bool, *notes: str) -> Piece:
    y, height = _floor(level)
    depth = _TREAD
    if level == 0:
        y, depth = _TREAD, 2 * _TREAD
    return Piece(
        f"step{level}",
        (0.5, y, height / 2),
        (1.0, depth, height),
        "box",
        mix(level_colour(LEVELS.index(level), len(LEVELS)), INK, 0.12),
        say.commas([say("levelup.step.name", level=level), *notes]),
        # Its label would lie over the cards, which themselves show that a step is full.
        Art(f"step-{level}", label=None if is_blocked else ""),
        solid=True,
    )


def _pile(say: Wording, level: int, count: int) -> Piece:
    y, z = _floor(level)
    at, size = (1 - _LANE / 2, y, z + _WIDTH / 2), (_WIDTH, _WIDTH, _WIDTH)
    label = say("levelup.step.blocks", count=count)
    art = (
        Art(sides=f"blocks-{count}", label="")
        if count <= cells.MAX_BLOCKS
        else Art(sides="blocks-0")
    )
    return Piece(f"blocks{level}", at, size, "box", _BLOCK_COLOUR, label, art)
