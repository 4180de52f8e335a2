"""A stored game, read from its outcomes alone: no rule is run again."""

from dataclasses import dataclass
from typing import Any

from bridge.games.registry import GAMES, AnyGame
from bridge.games.rules import NO_SEAT, Seat
from bridge.games.show import Stage
from bridge.store import games, move_log
from bridge.store.database import Database
from bridge.store.move_log import LATEST
from bridge.tables.dice import Proof
from bridge.tables.match import read_move, read_setup, read_state
from bridge.tables.people import AvatarKey, Names, Person
from bridge.tables.records import GameRecord, Move


def read_seats(rows: list[games.SeatRow]) -> dict[Seat, Person]:
    return {
        Seat(row.seat): Person(AvatarKey(row.avatar), row.name, row.username, bool(row.unnamed))
        for row in rows
    }


async def winning_move(db: Database, game: AnyGame, game_id: str) -> move_log.MoveRow | None:
    """The move that fixed the result. Leaving and the winner's pose can come after it."""
    found, up_to, count = None, LATEST, 2
    while rows := await move_log.read(db, game_id, count, up_to):
        for row in reversed(rows):
            if not game.rules.winners(read_state(game, row)):
                return found
            found = row
        up_to, count = rows[0].number - 1, count * 4
    return found


@dataclass
class History:
    row: games.GameRow
    game: AnyGame
    record: GameRecord
    setup: Any
    seats: dict[Seat, Person]
    serials: dict[Seat, str]
    """By the seats of the people who won."""
    rows: list[move_log.MoveRow]

    @classmethod
    async def read(
        cls, db: Database, game_id: str, *, last: int = LATEST, up_to: int = LATEST
    ) -> "History | None":
        """The `last` moves that stand, of those numbered `up_to` or less."""
        row = await games.get(db, game_id)
        if row is None:
            return None
        seats = await games.seats(db, game_id)
        return cls(
            row,
            GAMES[row.kind],
            GameRecord.model_validate_json(row.record),
            read_setup(row.kind, row.setup),
            read_seats(seats),
            {Seat(s.seat): s.serial for s in seats if s.serial},
            await move_log.read(db, game_id, last, up_to),
        )

    @property
    def title(self) -> str:
        return self.game.title_in(self.record.look)

    def move(self, index: int) -> Move:
        return read_move(self.rows[index])

    def state(self, index: int) -> Any:
        return read_state(self.game, self.rows[index])

    def stage(self, index: int, theme: str) -> Stage[Any, Any]:
        """What the public may see after a move."""
        view = self.game.rules.view(self.state(index), NO_SEAT)
        return Stage(self.setup, view, Names(self.seats, public=True), theme, look=self.record.look)

    def dice(self) -> list[tuple[int, int]]:
        """Sides and face of every die, in order."""
        return [die for index in range(len(self.rows)) for die in self.move(index).dice]

    def proof(self) -> Proof:
        """Only for a game that has ended: it holds the seed."""
        record = self.record
        return Proof(
            game=self.row.id,
            seal=record.seal,
            seed=record.seed,
            salt=record.salt,
            board_dice=record.board_dice,
            unchecked=record.unchecked,
            dice=self.dice(),
        )
