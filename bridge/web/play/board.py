"""The board as a page draws it, in parts that it can move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from board_art import Scene, Size, StairScene
from board_art.emblems import EMBLEMS
from board_art.palette import ink_on, token_colour
from board_art.scenes import Colour
from bridge.commands.context import Context
from bridge.games.game import Faults
from bridge.games.rules import Seat
from bridge.games.show import Point, Row
from bridge.text.pictures import worded
from bridge.web.public.match import described
from bridge.web.public.painter import Order

SIDE = 1000
"""Of the square that tokens are placed on."""


class Badge(NamedTuple):
    number: int
    colour: str
    ink: str


class Token(NamedTuple):
    seat: Seat
    x: int
    y: int
    size: int
    badge: Badge


@dataclass
class Board:
    """A staircase; or else a picture, with tokens on it in a game that is played on one."""

    scene: Scene
    described: Mapping[str, Any]
    """Its alt text and its legend."""
    tag: str = ""
    tokens: Sequence[Token] = ()

    @property
    def is_stairs(self) -> bool:
        return isinstance(self.scene, StairScene)


def _badge(number: int, colour: Colour) -> Badge:
    return Badge(number, f"#{bytes(colour).hex()}", f"#{bytes(ink_on(colour)).hex()}")


SHAPES = [
    (_badge(number, token_colour(number)), " ".join(f"{x:.2f},{y:.2f}" for x, y in points))
    for number, points in enumerate(EMBLEMS.values())
]
"""Each character's colours and emblem."""


def badges(rows: Sequence[Row]) -> dict[Seat, Badge]:
    return {row.seat: _badge(row.number or place, row.colour) for place, row in enumerate(rows, 1)}


def describe(reader: Context, worn: Mapping[Seat, Badge]) -> Board | None:
    table, show, scene = reader.table, reader.table.game.show, _scene(reader)
    if scene is None:
        return None
    order = _order(reader, scene)
    board = Board(scene, described(scene, "", reader.language), order.tag if order else "")
    if table.match and order and order.form == Size.TEXTURE_1024:
        board.tokens = [
            Token(Seat(piece.key), *place(piece.at), round(piece.size[0] * SIDE), badge)
            for piece in show.pieces(reader.shown_stage())
            if (badge := worn.get(Seat(piece.key)))
        ]
    return board


def picture(reader: Context) -> Order | None:
    scene = _scene(reader)
    return _order(reader, scene) if scene else None


def place(at: Point) -> tuple[int, int]:
    return round(at[0] * SIDE), round((1 - at[1]) * SIDE)


def _setup(reader: Context) -> Any:
    table = reader.table
    return table.match.setup if table.match else table.next.setup()


def _scene(reader: Context) -> Scene | None:
    game, look, words = reader.table.game, reader.table.look, reader.words
    if reader.table.match:
        return worded(game.dress(game.show.scene(reader.shown_stage(), []), look, words), words)
    try:
        empty = game.show.backdrop(_setup(reader), words)
    except Faults:
        return None
    return empty and worded(game.dress(empty, look, words), words)


def _order(reader: Context, scene: Scene) -> Order | None:
    if floor := reader.table.game.floor(_setup(reader), reader.table.look, reader.words):
        return Order(worded(floor.scene, reader.words), Size.TEXTURE_1024)
    return None if isinstance(scene, StairScene) else Order(scene, Size.SQUARE)
