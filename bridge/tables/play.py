"""One game on a table: its state, its dice and its log, which gives undo."""

from collections import deque
from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from pydantic_core import to_json

from bridge.games.registry import GAMES, AnyGame
from bridge.games.rules import Command, Event, Question, Refused, is_bot
from bridge.games.show import Stage
from bridge.store import games
from bridge.store.database import Statement
from bridge.store.games import MoveRow
from bridge.tables.dice import BoardDice, SeededDice, seal
from bridge.tables.people import Names, Person
from bridge.tables.records import GameRecord, Move, Sitting, codec, dump

KEPT_MOVES = 20
"""How far back an undo can reach."""

START = Command("", "start")


def read_move(row: MoveRow) -> Move:
    move: Move = codec(Move).validate_json(row.move)
    return move


@lru_cache(maxsize=64)
def _shared_setup(game: str, saved: bytes) -> Any:
    """Most tables play on the same board."""
    return codec(GAMES[game].rules.setup_type).validate_json(saved)


class Play:
    state: Any
    # What the rules say of `state`, asked once for each change to it.
    _question: Question | None = None
    _winners: Sequence[str] = ()
    halted = ""

    def __init__(
        self, game: AnyGame, record: GameRecord, sitting: Sitting, writes: list[Statement]
    ) -> None:
        self.game, self.rules, self.sitting = game, game.rules, sitting
        self.record = record.model_copy(update={"setup": None})
        self.setup = _shared_setup(game.key, to_json(record.setup))
        self.dice = (
            BoardDice(sitting.tape) if record.board_dice else SeededDice(record.seed, record.salt)
        )
        self.log: deque[MoveRow] = deque(maxlen=KEPT_MOVES)
        self._writes = writes
        self.recast()

    def begin(self, state: object, events: list[Event], now: float) -> None:
        self.state = state
        self._keep(START, events, now, lasting=True)

    def restore(self, rows: Iterable[MoveRow]) -> None:
        self.log = deque(rows, maxlen=KEPT_MOVES)
        self.state = codec(self.rules.state_type).validate_json(self.log[-1].state)
        self.dice.rolled = read_move(self.log[-1]).rolled
        self._look()

    def recast(self) -> None:
        """Call after a change to the seats."""
        self.names = Names(self.sitting.seats)
        self._seats = {p.avatar: seat for seat, p in self.sitting.seats.items() if p.avatar}

    def seat_of(self, avatar: str) -> str:
        """The seat that they have had in this game, even if they have left; else ""."""
        return self._seats.get(avatar, "")

    def person(self, seat: str) -> Person | None:
        """None for a bot, and for one who has been forgotten."""
        person = self.sitting.seats.get(seat)
        return person if person and person.avatar else None

    def mark(self, avatar: str) -> str:
        """Stands for an avatar in this game alone."""
        return seal(f"{self.sitting.id}:{avatar}")[:16]

    def plays(self, avatar: str) -> bool:
        return self.seat_of(avatar) in self.rules.seats(self.state)

    def question(self) -> Question | None:
        return self._question

    def winners(self) -> Sequence[str]:
        return self._winners

    def stage(self, seat: str, theme: str, *, referee: bool = False) -> Stage[Any, Any]:
        return Stage(self.setup, self.rules.view(self.state, seat), self.names, theme, referee)

    def apply(self, command: Command, now: float, *, lasting: bool = False) -> list[Event]:
        try:
            events = self.rules.apply(self.setup, self.state, command, self.dice)
        except Refused:
            if command.verb in self.game.show.words and lasting:
                self.sitting.standing[f"{command.verb} {command.seat}"] = (
                    self.sitting.moves,
                    command,
                )
            raise
        self._keep(command, events, now, lasting=lasting)
        return events

    def bot_command(self, seat: str) -> Command:
        chance = Random(f"{self.record.seed}:{self.dice.rolled}:{self.sitting.moves}")
        return self.rules.bot(self.setup, self.rules.view(self.state, seat), seat, chance)

    def undo(self, now: float) -> list[Move]:
        """Take back a person's last step and what bots did since; returns those, oldest first."""
        rows = list(self.log)
        moves = [read_move(row) for row in rows]
        steps = [
            index
            for index, move in enumerate(moves)
            if index and not move.lasting and not is_bot(move.command.seat)
        ]
        if not steps:
            raise Refused("nothing_to_undo")
        first = steps[-1]
        self._writes.append(games.undo_from(self.sitting.id, rows[first].number))
        standing = [c for since, c in self.sitting.standing.values() if since > rows[first].number]
        self.restore(rows[:first])
        for move in moves[first:]:
            if move.lasting:
                self.attempt(move.command, now)
        for command in standing:
            self.attempt(command, now)
        return [move for move in moves[first:] if not move.lasting]

    def attempt(self, command: Command, now: float) -> list[Event]:
        """A lasting command that the game may have no use for."""
        try:
            return self.apply(command, now, lasting=True)
        except Refused:
            return []

    def _keep(self, command: Command, events: list[Event], now: float, *, lasting: bool) -> None:
        move = Move(round(now, 1), command, self.dice.shown, self.dice.rolled, events, lasting)
        row = MoveRow(self.sitting.moves, dump(move), dump(self.state))
        self._look()
        self.dice.shown = []
        self.sitting.moves += 1
        self.log.append(row)
        self._writes.append(games.add_move(self.sitting.id, row))

    def _look(self) -> None:
        self._question = self.rules.question(self.setup, self.state)
        self._winners = tuple(self.rules.winners(self.state))
        self.halted = "" if self._winners else self.rules.halted(self.state)
