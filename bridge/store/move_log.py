"""A game's log of moves. A move is saved as a row of its own, and later packed into a block.

Where a move has both a row and a place in a block, the row counts. So a table only ever writes
rows, even to undo a packed move, and need not know what has been packed.
"""

import zlib
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from bridge.store.database import Database, Statement, StoreError

LATEST = 1 << 30

BLOCK = 64
"""The moves in a full block. Stored blocks start at multiples of it, so it must not change."""

_STANDS, _UNDONE, _ABSENT = "+", "u", " "
"""A block's `marks` has one of these for each number from its first on."""


class MoveRow(NamedTuple):
    number: int
    move: str
    state: str


class Logged(NamedTuple):
    undone: bool
    move: str
    state: str


# One statement, so that it sees one moment while rows are being packed.
_ROWS_AND_BLOCKS = (
    "SELECT number, undone, move, state, NULL FROM (SELECT * FROM moves"
    " WHERE game = ? AND number <= ? ORDER BY number DESC LIMIT ?) AS loose"
    " UNION ALL SELECT number, 0, marks, '', packed FROM (SELECT * FROM move_blocks"
    " WHERE game = ? AND number <= ? ORDER BY number DESC LIMIT ?) AS blocks"
    " ORDER BY number DESC"
)


async def read(db: Database, game: str, last: int = LATEST, up_to: int = LATEST) -> list[MoveRow]:
    """The `last` moves up to number `up_to`, oldest first, without those that were undone."""
    standing: list[MoveRow] = []
    while wanted := last - len(standing):
        logged = await _latest(db, game, wanted, up_to)
        standing += (MoveRow(n, each.move, each.state) for n, each in logged if not each.undone)
        if len(logged) < wanted:
            break
        up_to = logged[-1][0] - 1
    return standing[::-1]


async def every(db: Database, game: str, up_to: int) -> list[MoveRow]:
    """Newest first, with those that were undone."""
    logged = await _latest(db, game, LATEST, up_to)
    return [MoveRow(number, each.move, each.state) for number, each in logged]


async def _latest(db: Database, game: str, count: int, up_to: int) -> list[tuple[int, Logged]]:
    """By number, newest first, undone or not."""
    found = await db.fetch(_ROWS_AND_BLOCKS, game, up_to, count, game, up_to, count // BLOCK + 2)
    loose: dict[int, Logged] = {}
    packed: dict[int, Logged] = {}
    for number, undone, text, state, block in found:
        if block is None:
            loose[number] = Logged(bool(undone), text, state)
        elif len(packed) < count:
            packed |= {n: each for n, each in unpack(number, text, block).items() if n <= up_to}
    return sorted((packed | loose).items(), reverse=True)[:count]


async def numbers(db: Database, game: str, up_to: int) -> list[int]:
    """The numbers of the moves that were not undone, in order."""
    found = await db.fetch(
        "SELECT number, marks, 0 AS loose FROM move_blocks WHERE game = ? UNION ALL"
        f" SELECT number, CASE undone WHEN 0 THEN '{_STANDS}' ELSE '{_UNDONE}' END, 1"
        " FROM moves WHERE game = ? ORDER BY loose",
        game,
        game,
    )
    marks = {n: mark for first, some, _ in found for n, mark in enumerate(some, first)}
    return sorted(n for n, mark in marks.items() if mark == _STANDS and n <= up_to)


def add(game: str, row: MoveRow) -> Statement:
    return Statement("INSERT INTO moves VALUES (?, ?, 0, ?, ?)", (game, *row))


def undo(game: str, row: MoveRow) -> Statement:
    return Statement(
        "INSERT INTO moves VALUES (?, ?, 1, ?, ?)"
        " ON CONFLICT (game, number) DO UPDATE SET undone = 1",
        (game, *row),
    )


def pack(first: int, moves: Mapping[int, Logged]) -> tuple[str, bytes]:
    """A block's marks and bytes. Its lines of JSON are all the moves and then all the states."""
    places = [moves.get(number) for number in range(first, max(moves) + 1)]
    marks = "".join((_UNDONE if each.undone else _STANDS) if each else _ABSENT for each in places)
    kept = [each for each in places if each]
    lines = [*(each.move for each in kept), *(each.state for each in kept)]
    return marks, zlib.compress("\n".join(lines).encode())


@lru_cache(maxsize=16)  # A replay asks for the same two blocks again and again.
def unpack(first: int, marks: str, block: bytes) -> Mapping[int, Logged]:
    kept = [(n, mark == _UNDONE) for n, mark in enumerate(marks, first) if mark != _ABSENT]
    try:
        lines = [line.decode() for line in zlib.decompress(block).split(b"\n")]
        texts = zip(kept, lines[: len(kept)], lines[len(kept) :], strict=True)
        return {number: Logged(undone, move, state) for (number, undone), move, state in texts}
    except (zlib.error, ValueError):
        raise StoreError("A stored game is damaged: restore a backup.") from None
