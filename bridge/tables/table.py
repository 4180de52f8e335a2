"""A table: the game that is on it, and what follows for its clock and its venue from each move.

Methods raise Refused before they change anything. They return the game's events, and leave in
`writes` what must be saved with the snapshot before anyone is answered.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from bridge.games.game import Value
from bridge.games.registry import GAMES, AnyGame
from bridge.games.rules import Command, Event, Question, Refused, is_bot
from bridge.store import games, posts
from bridge.store.database import Statement
from bridge.tables import codes, dice
from bridge.tables.deadline import BOT_SECONDS, Deadline
from bridge.tables.people import Person
from bridge.tables.play import Play
from bridge.tables.records import Move, Snapshot
from bridge.tables.settings import same_username
from bridge.tables.venue import Venue

Status = Literal["waiting", "playing", "paused", "over"]


class Table:
    def __init__(self, table_id: str, venue: Venue, snapshot: Snapshot) -> None:
        self.id, self.venue, self.snapshot = table_id, venue, snapshot
        self.play: Play | None = None
        self.writes: list[Statement] = []
        self.now = 0.0
        self.luck: Sequence[int] = ()
        """Numbers that the board drew for the request in hand."""
        self.deadline: Deadline | None = None

    # What is so

    @property
    def running(self) -> bool:
        return self.play is not None and not self.play.winners()

    @property
    def halted(self) -> str:
        return self.play.halted if self.play else ""

    @property
    def paused(self) -> bool:
        return bool(self.snapshot.pause.holders or (self.play and self.play.halted))

    @property
    def status(self) -> Status:
        if self.play is None:
            return "waiting"
        if self.paused and (self.running or self.question()):
            return "paused"
        return "playing" if self.running else "over"

    @property
    def next_game(self) -> AnyGame:
        self._follow_host()
        return GAMES[self.snapshot.game or self.venue.settings.game]

    @property
    def game(self) -> AnyGame:
        return self.play.game if self.play else self.next_game

    def changes(self, game: AnyGame) -> dict[str, Value]:
        """The options in which this table departs from its venue."""
        self._follow_host()
        return self.snapshot.options.setdefault(game.key, {})

    def next_setup(self) -> object:
        return self.venue.settings.setup(self.next_game, self.changes(self.next_game))

    def choose_game(self, key: str) -> None:
        self._follow_host()
        self.snapshot.game = key

    def question(self) -> Question | None:
        return self.play.question() if self.play else None

    def is_asked(self, avatar: str) -> bool:
        question = self.question()
        return bool(self.play and question and self.play.seat_of(avatar) in question.seats)

    def is_runner(self, who: Person) -> bool:
        return (
            who.avatar == self.snapshot.owner
            or who.avatar in self.snapshot.runners
            or any(same_username(name, who.username) for name in self.venue.settings.runners)
        )

    def game_on(self) -> Play:
        if self.play is None:
            raise Refused("no_game")
        return self.play

    def seat(self, who: Person) -> str:
        if not self.game_on().plays(who.avatar):
            raise Refused("not_playing")
        return self.game_on().seat_of(who.avatar)

    def was_removed(self, avatar: str) -> bool:
        return self.play is not None and avatar in self.play.sitting.removed

    # The game

    def mention(self, avatar: str, verb: str, *args: str) -> list[Event]:
        """Tell the game something lasting of a player, if they play and it cares."""
        if not (self.play and self.play.plays(avatar)):
            return []
        with self._following(self.play):
            return self.play.attempt(Command(self.play.seat_of(avatar), verb, args), self.now)

    def clear(self) -> None:
        """Take the game off the table, finished or not."""
        if self.play and self.running:
            self.writes.append(games.set_ended(self.play.sitting.id, self.now))
        self.play = self.snapshot.sitting = self.deadline = None
        self.snapshot.pause.holders.clear()

    def draw(self, luck: Sequence[int]) -> None:
        self.luck = luck
        if self.play and isinstance(self.play.dice, dice.BoardDice):
            self.play.dice.supply(luck)

    def act(self, command: Command, *, lasting: bool = False) -> list[Event]:
        play = self.game_on()
        with self._following(play):
            return play.apply(command, self.now, lasting=lasting)

    def undo(self) -> list[Move]:
        play, party = self.game_on(), self.snapshot.party
        with self._following(play):
            moves = play.undo(self.now)
            command = moves[0].command
            returned = play.person(command.args[0]) if command.verb == "remove" else None
            if returned and self.was_removed(returned.avatar):
                play.sitting.removed.remove(returned.avatar)
                party[returned.avatar] = returned
            if command.verb == "set":
                self.changes(play.game)[command.args[0]] = command.args[1] != "on"
            for seat in list(play.rules.seats(play.state)):
                if not is_bot(seat) and play.sitting.seats[seat].avatar not in party:
                    play.attempt(Command(seat, "leave"), self.now)
        self.snapshot.asked += 1
        self.restart_clock()
        return moves

    def post(self, *, automatic: bool = False) -> None:
        play = self.game_on()
        number = play.log[-1].number
        self.writes.append(
            posts.queue_post(self.venue.id, play.sitting.id, number, self.now, automatic=automatic)
        )

    # Time

    def pause(self, who: Person) -> bool:
        self.deadline = None
        return self.snapshot.pause.hold(who, self.now)

    def resume(self, who: Person, *, own_only: bool = False) -> list[Event]:
        play, pause = self.game_on(), self.snapshot.pause
        before = dict(pause.holders)
        runner = self.is_runner(who) and not own_only
        player = play.plays(who.avatar) and not own_only
        pause.release(who, self.now, runner=runner, player=player)
        events: list[Event] = []
        if self.halted and not pause.holders and (runner or player):
            try:
                events = self.act(Command("", "resume"), lasting=True)
            except Refused:
                if not before:
                    raise
        self.restart_clock()
        return events

    def restart_clock(self) -> None:
        question = None if self.paused else self.question()
        if question is None:
            self.deadline = None
        elif len(self.waiting_bots()) == len(question.seats) > 0:
            self.deadline = Deadline(BOT_SECONDS, for_bots=True)
        else:
            self.deadline = Deadline(question.seconds)

    def waiting_bots(self) -> list[str]:
        question = self.question()
        if question is None or self.paused or self.game_on().sitting.scripted:
            return []
        return [seat for seat in question.seats if is_bot(seat)]

    def expire(self) -> list[Event]:
        """The open question's time is up."""
        bots = self.waiting_bots()
        events = self.act(self.game_on().bot_command(bots[0]) if bots else Command("", "timeout"))
        self.restart_clock()
        return events

    @contextmanager
    def _following(self, play: Play) -> Iterator[None]:
        """Carry a change in the game over to the clock, the venue's tokens and its winners."""
        rules = play.rules
        tokens, winners = dict(rules.tokens(play.state)), play.winners()
        question, paused = play.question(), self.paused
        yield
        for seat, count in rules.tokens(play.state).items():
            if count != tokens.get(seat, count) and (who := play.person(seat)):
                self.writes += self.venue.add_tokens(who, count - tokens[seat], self.now)
        if winners != play.winners():
            self._record_winners(play, winners)
        after = play.question()
        is_new = (question and question.number) != (after and after.number)
        self.snapshot.asked += is_new
        was_for_bots = self.deadline is not None and self.deadline.for_bots
        if is_new or paused != self.paused or was_for_bots:
            self.restart_clock()

    def _record_winners(self, play: Play, before: Sequence[str]) -> None:
        winners = play.winners()
        self.writes.append(games.set_ended(play.sitting.id, self.now if winners else None))
        for seat in {*before, *winners} & play.sitting.seats.keys():
            self.put_seat(seat, play.sitting.seats[seat])
        if winners and not before:
            self.post(automatic=True)

    def put_seat(self, seat: str, who: Person) -> None:
        play = self.game_on()
        play.sitting.seats[seat] = who
        play.recast()
        row = games.SeatRow(
            play.sitting.id,
            seat,
            self.venue.id,
            who.avatar,
            who.name,
            who.username,
            int(who.unnamed),
            codes.serial(play.sitting.id, seat) if seat in play.winners() else None,
        )
        self.writes.append(games.put_seat(row))

    def _follow_host(self) -> None:
        if self.snapshot.edition != self.venue.settings.edition:
            self.snapshot.edition = self.venue.settings.edition
            self.snapshot.game, self.snapshot.options = "", {}
