"""A game's steps: the moves of which the public is told, each with the private moves after it.

Public addresses count steps, because a count of moves would tell how a question was answered.
"""

from collections import OrderedDict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bridge.games.registry import AnyGame
from bridge.store import move_log
from bridge.store.database import Database
from bridge.store.games import GameRow
from bridge.store.move_log import LATEST, MoveRow
from bridge.tables.history import winning_move
from bridge.tables.match import read_move

_KEPT_GAMES = 64


class Step(NamedTuple):
    number: int
    """Steps that were undone keep theirs, so that a link never comes to show another."""
    moves: Sequence[int]


_known: OrderedDict[tuple[GameRow, tuple[int, ...]], Sequence[Step]] = OrderedDict()


def _is_private(game: AnyGame, row: MoveRow) -> bool:
    return game.public is not None and not game.public.events(read_move(row).events)


def fold(game: AnyGame, rows: Sequence[MoveRow]) -> list[MoveRow]:
    """A row for each step: its first move, with the state that its last one left."""
    folded: list[MoveRow] = []
    for row in rows:
        if folded and _is_private(game, row):
            folded[-1] = folded[-1]._replace(state=row.state)
        else:
            folded.append(row)
    return folded


async def standing(db: Database, game: AnyGame, row: GameRow) -> Sequence[Step]:
    """Those that were not undone, up to the win."""
    key = row, tuple(await move_log.numbers(db, row.id, LATEST))
    if not key[1]:
        return ()
    if key not in _known:  # A replay asks for one game again and again.
        _known[key] = await _count(db, game, *key)
        if len(_known) > _KEPT_GAMES:
            _known.popitem(last=False)
    return _known[key]


async def _count(db: Database, game: AnyGame, row: GameRow, moves: Sequence[int]) -> list[Step]:
    won = None if row.ended is None else await winning_move(db, game, row.id)
    last, stands = won.number if won else moves[-1], set(moves)
    logged = await move_log.every(db, row.id, last) if game.public else []
    private = {move.number for move in logged if move.number and _is_private(game, move)}
    told = (move for move in range(last + 1) if move not in private)
    numbers = {move: number for number, move in enumerate(told) if move in stands}
    return [
        Step(numbers[first], [move for move in range(first, end) if move in stands])
        for first, end in pairwise([*numbers, last + 1])
    ]


async def read(db: Database, game_id: str, steps: Sequence[Step]) -> list[MoveRow]:
    """As `fold` gives them, under the steps' numbers. None at all if an undo has come between."""
    count = sum(len(step.moves) for step in steps)
    rows = {row.number: row for row in await move_log.read(db, game_id, count, steps[-1].moves[-1])}
    if any(move not in rows for step in steps for move in step.moves):
        return []
    return [MoveRow(number, rows[moves[0]].move, rows[moves[-1]].state) for number, moves in steps]
