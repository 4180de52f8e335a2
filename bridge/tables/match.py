"""One playing of a game: its state, its dice, and its log of moves, which gives undo."""

from collections import deque
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any

from bridge.games.extras import Pose
from bridge.games.game import Value
from bridge.games.registry import GAMES, AnyGame
from bridge.games.rules import NO_SEAT, Command, Event, Question, Refused, Seat, is_bot
from bridge.store import games, move_log, posts
from bridge.store.database import Statement
from bridge.store.move_log import MoveRow
from bridge.tables import codes
from bridge.tables.agreed import Agreed, Animated
from bridge.tables.dice import BoardDice, SeededDice, seal
from bridge.tables.people import AvatarKey, Names, Person, nobody
from bridge.tables.records import GameRecord, MatchState, Move, codec, dump

KEPT_MOVES = 20
"""An undo can take back all but the oldest of these."""

START = Command(NO_SEAT, "start")


def read_move(row: MoveRow) -> Move:
    move: Move = codec(Move).validate_json(row.move)
    return move


def read_state(game: AnyGame, row: MoveRow) -> Any:
    return codec(game.rules.state_type).validate_json(row.state)


@lru_cache(maxsize=64)
def read_setup(game: str, saved: str) -> Any:
    """A stored setup, parsed once for all the matches that use it. Nobody may change it."""
    return codec(GAMES[game].rules.setup_type).validate_json(saved)


class Match:
    state: Any
    """The rules' own state."""
    # What the rules say of `state`, asked once for each change to it.
    question: Question | None = None
    winners: Sequence[Seat] = ()
    halted = ""
    order: Sequence[Seat] = ()
    """Who plays now, in turn order."""
    die = 0
    """The sides of the die that the open question asks for, or 0."""
    tokens: Mapping[Seat, int]
    waiting_bots: Sequence[Seat] = ()
    waiting_people: Sequence[AvatarKey] = ()
    """Those whom the open question asks."""

    def __init__(
        self,
        game: AnyGame,
        record: GameRecord,
        setup: str,
        stored: MatchState,
        venue: str,
        writes: list[Statement],
    ) -> None:
        """What must be saved is added to `writes`."""
        self.game, self.rules, self.stored, self.venue = game, game.rules, stored, venue
        self.record = record
        self.setup = read_setup(game.key, setup)
        self.dice = (
            BoardDice(stored.tape) if record.board_dice else SeededDice(record.seed, record.salt)
        )
        self.log: deque[MoveRow] = deque(maxlen=KEPT_MOVES)
        self.winning_move: MoveRow | None = None
        self._views: dict[Seat, Any] = {}
        """Those of the present state that have been asked for."""
        self._winning_view: Any = None
        self._poses: Sequence[Pose] | None = None
        self._writes = writes
        self._name_seats()

    @classmethod
    def create(
        cls,
        game: AnyGame,
        record: GameRecord,
        setup: object,
        venue: str,
        board: str,
        writes: list[Statement],
        now: float,
    ) -> "Match":
        """A new match, with no seats, that has yet to `begin`."""
        saved = codec(game.rules.setup_type).dump_json(setup).decode()
        match = cls(game, record, saved, MatchState(codes.new_id(), {}), venue, writes)
        row = games.GameRow(match.id, venue, board, game.key, now, None, dump(record), saved)
        writes += games.keep_setup(venue, saved), games.create(row)
        return match

    # How things stand

    @property
    def id(self) -> str:
        return self.stored.id

    @property
    def seats(self) -> Mapping[Seat, Person]:
        """Everyone who has had a seat, but for bots."""
        return self.stored.seats

    @property
    def shown_move(self) -> MoveRow:
        """The move that standings and pictures show: the latest, or the one that won."""
        return self.winning_move or self.log[-1]

    def undo_gives_seen_die(self) -> Seat:
        """Who would get a die that has been seen, if an undo gave back their lost turn."""
        first = self._last_step()
        move, state = read_move(self.log[first]), read_state(self.game, self.log[first - 1])
        is_lost_turn = move.command.verb == "timeout" and not move.dice
        is_seen = move.rolled < max(self.stored.most_rolled, self.dice.rolled)
        question = self.rules.question(self.setup, state)
        if is_lost_turn and is_seen and question and not self.record.venue_dice:
            return question.seats[0] if self.rules.die(self.setup, state) else NO_SEAT
        return NO_SEAT

    def view(self, seat: Seat) -> Any:
        if seat not in self._views:
            self._views[seat] = self.rules.view(self.state, seat)
        return self._views[seat]

    def shown_view(self) -> Any:
        """The public view after `shown_move`."""
        if self.winning_move is None:
            return self.view(NO_SEAT)
        if self._winning_view is None:
            self._winning_view = self.rules.view(read_state(self.game, self.winning_move), NO_SEAT)
        return self._winning_view

    def seat_of(self, avatar: AvatarKey) -> Seat:
        """The seat that they have had in this match, even if they have left; else NO_SEAT."""
        return self._seats.get(avatar, NO_SEAT)

    def person(self, seat: Seat) -> Person | None:
        """None for a bot, and for one who has been forgotten."""
        person = self.stored.seats.get(seat)
        return person if person and person.avatar else None

    def avatars(self, seats: Iterable[Seat]) -> dict[str, AvatarKey]:
        """Of those seats that have a `person`."""
        return {seat: self._avatars[seat] for seat in seats if seat in self._avatars}

    @property
    def removed(self) -> Sequence[AvatarKey]:
        """Who would still be in the party but for a gamerunner."""
        return self.stored.removed

    @property
    def unseated(self) -> list[AvatarKey]:
        """Who was ready at the start, has found no seat since, and is still there."""
        return [avatar for avatar in self.stored.unseated if not self.seat_of(avatar)]

    @property
    def takes_venue_rolls(self) -> bool:
        """Whether it still takes rolls, and from the venue's die."""
        return self.record.venue_dice and bool(self.question or not self.winners)

    @property
    def roller(self) -> Seat:
        """The person who is asked to roll, or NO_SEAT."""
        seat = self.question.seats[0] if self.question and self.die else NO_SEAT
        return seat if self.person(seat) else NO_SEAT

    def has_forgotten(self, avatar: AvatarKey) -> bool:
        return self._mark(avatar) in self.stored.forgotten

    def plays(self, avatar: AvatarKey) -> bool:
        return self.seat_of(avatar) in self.order

    def is_away(self, seat: Seat) -> bool:
        return seat in self.rules.away(self.state)

    def poses(self) -> Sequence[Pose]:
        if self._poses is None and self.game.poses:
            self._poses = self.game.poses.current(self.setup, self.view(NO_SEAT))
        return self._poses or ()

    @property
    def agreed(self) -> Agreed:
        return self.stored.agreed

    def animated(self) -> list[Animated]:
        """Whom furniture may animate while the table is not paused, and with what."""
        return self.agreed.animated(self.poses())

    def options(self) -> Mapping[str, Value]:
        return self.rules.options(self.setup, self.state)

    def bot_command(self, seat: Seat) -> Command:
        chance = Random(f"{self.record.seed}:{self.dice.rolled}:{self.stored.moves}")
        return self.rules.bot(self.setup, self.view(seat), seat, chance)

    # Changes

    def begin(self, state: object, events: list[Event], now: float) -> None:
        self.state = state
        self._keep(START, events, now, lasting=True)

    def restore(self, rows: Iterable[MoveRow], winning_move: MoveRow | None) -> None:
        self.log = deque(rows, maxlen=KEPT_MOVES)
        self.state = read_state(self.game, self.log[-1])
        self.dice.rolled = read_move(self.log[-1]).rolled
        self.winning_move = winning_move
        self._ask_rules()

    def rig(self, dice: SeededDice, *, scripted: bool) -> None:
        """For a scenario, which has its own dice and may speak for the bots."""
        self.dice, self.stored.scripted = dice, scripted
        self._note_who_is_asked()

    def put_seat(self, seat: Seat, who: Person) -> None:
        """Seat a person, and save the seat. One that has been unnamed stays so."""
        if seat in self.seats and self.seats[seat].unnamed:
            who = replace(who, unnamed=True)
        self.stored.seats[seat] = who
        self._name_seats()
        self._writes += self.save_seat(seat, who)

    def save_seat(self, seat: Seat, who: Person) -> list[Statement]:
        serial = codes.serial(self.id, seat) if seat in self.winners else None
        person = who.avatar, who.name, who.username, int(who.unnamed)
        return games.put_seat(games.SeatRow(self.id, seat, self.venue, *person, serial))

    def turn_away(self, avatars: Iterable[AvatarKey]) -> None:
        self.stored.unseated += avatars

    def note_removal(self, avatar: AvatarKey) -> None:
        self.stored.removed.append(avatar)

    def pardon(self, avatar: AvatarKey) -> bool:
        """They no longer count as removed. False if they did not."""
        was_removed = avatar in self.removed
        self.stored.removed = [other for other in self.removed if other != avatar]
        return was_removed

    def note_leaving(self, avatar: AvatarKey) -> None:
        """They have left the table, so that no undo brings them back and no points go to them."""
        self.pardon(avatar)
        self.stored.unseated = [other for other in self.stored.unseated if other != avatar]

    def drop_all_but(self, staying: Container[AvatarKey], now: float) -> None:
        for seat in self.order:
            if not is_bot(seat) and self.seats[seat].avatar not in staying:
                self.attempt(Command(seat, "leave"), now)

    def forget(self, avatar: AvatarKey) -> None:
        if seat := self.seat_of(avatar):
            self.stored.seats[seat] = nobody()
            self.stored.forgotten.append(self._mark(avatar))
            self._name_seats()

    def note_figures(self, seat: Seat, figures: Mapping[str, int]) -> None:
        """How a player stands as they go, so that they can be told what changed meanwhile."""
        self.stored.left_at[seat] = dict(figures)

    def take_figures(self, seat: Seat) -> Mapping[str, int]:
        return self.stored.left_at.pop(seat, {})

    def record_result(self, old_winners: Sequence[Seat], now: float) -> None:
        """Save a change in the winners, by a win or by an undo. A win is posted."""
        self._writes.append(games.set_ended(self.id, now if self.winners else None))
        for seat in {*old_winners, *self.winners} & self.seats.keys():
            self._writes += self.save_seat(seat, self.seats[seat])
        if self.winners and not old_winners:
            self.post(now, automatic=True)

    def post(self, now: float, *, automatic: bool = False) -> None:
        number = self.shown_move.number
        self._writes.append(posts.queue_post(self.venue, self.id, number, now, automatic=automatic))

    def reveal_seed(self) -> str:
        """The seed, the first time; "" after that, and where the dice are not sealed."""
        if self.stored.revealed or self.record.unchecked:
            return ""
        self.stored.revealed = True
        return self.record.seed

    def apply(self, command: Command, now: float, *, lasting: bool = False) -> list[Event]:
        poses, question = self.poses(), self.question
        self.agreed.hear(command, poses)
        try:
            events = self.rules.apply(self.setup, self.state, command, self.dice)
        except Refused:
            if command.verb in self.game.show.words and lasting:
                self.stored.standing[f"{command.verb} {command.seat}"] = self.stored.moves, command
            raise
        self._keep(command, events, now, lasting=lasting)
        if self.game.poses:
            if question and question.number != (self.question and self.question.number):
                self.agreed.close_question(
                    question.seats, NO_SEAT if lasting else command.seat, now
                )
            self.agreed.follow(poses, self.poses())
        return events

    def attempt(self, command: Command, now: float) -> list[Event]:
        """Apply a lasting command. If the rules refuse it, nothing happens."""
        try:
            return self.apply(command, now, lasting=True)
        except Refused:
            return []

    def undo(self, now: float) -> tuple[list[Move], list[Event]]:
        """Take back a person's last step, and what bots did and holds led to since.

        Returns those moves, oldest first, and what the rules then did to keep their secrets.
        """
        rows = list(self.log)
        moves = [read_move(row) for row in rows]
        first = self._last_step()
        self.stored.most_rolled = max(self.stored.most_rolled, self.dice.rolled)
        self._writes += (move_log.undo(self.id, row) for row in rows[first:])
        standing = [c for since, c in self.stored.standing.values() if since > rows[first].number]
        poses = self.poses()
        self.restore(rows[:first], self.winning_move)
        self.agreed.follow_undo(poses, self.poses())
        events = [event for move in moves[first:] for event in move.events]
        remedy = self.rules.after_undo(events, self.stored.most_rolled - self.dice.rolled)
        remedied = self.attempt(remedy, now) if remedy else []
        for move in moves[first:]:
            if move.lasting and move.command.verb != "seen":
                self.attempt(move.command, now)
        for command in standing:
            self.attempt(command, now)
        return [move for move in moves[first:] if not move.lasting], remedied

    def _mark(self, avatar: AvatarKey) -> str:
        """A hash that stands for an avatar in this match alone."""
        return seal(f"{self.id}:{avatar}")[:16]

    def _last_step(self) -> int:
        """The place in `log` of the first move that an undo takes back. Raises Refused."""
        for index in reversed(range(1, len(self.log))):
            move = read_move(self.log[index])
            if not (move.lasting or is_bot(move.command.seat) or move.command.verb == "go_on"):
                return index
        raise Refused("nothing_to_undo")

    def _keep(self, command: Command, events: list[Event], now: float, *, lasting: bool) -> None:
        move = Move(round(now, 1), command, self.dice.shown, self.dice.rolled, events, lasting)
        row = MoveRow(self.stored.moves, dump(move), dump(self.state))
        self.dice.shown = []
        self.stored.moves += 1
        self.log.append(row)
        self._writes.append(move_log.add(self.id, row))
        self._ask_rules()

    def _ask_rules(self) -> None:
        self._views.clear()
        self._winning_view = self._poses = None
        self.order = tuple(self.rules.seats(self.state))
        self.tokens = dict(self.game.tokens.held(self.state)) if self.game.tokens else {}
        self.question = self.rules.question(self.setup, self.state)
        self.die = self.rules.die(self.setup, self.state) if self.question else 0
        self.winners = tuple(self.rules.winners(self.state))
        self.halted = "" if self.winners else self.rules.halted(self.state)
        self.winning_move = self.shown_move if self.winners else None
        self._note_who_is_asked()

    def _name_seats(self) -> None:
        self.names = Names(self.stored.seats)
        self._avatars = {seat: who.avatar for seat, who in self.stored.seats.items() if who.avatar}
        self._seats = {avatar: seat for seat, avatar in self._avatars.items()}
        self._note_who_is_asked()

    def _note_who_is_asked(self) -> None:
        asked = self.question.seats if self.question else ()
        self.waiting_people = [*self.avatars(asked).values()]
        self.waiting_bots = [] if self.stored.scripted else [*filter(is_bot, asked)]
