"""A table: its party, the game that is on it, and what follows for the venue from each move.

Methods raise Refused before they change anything. They return the game's events, and leave in
`writes` what must be saved with the snapshot before anyone is answered.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal

from bridge.games.game import Value
from bridge.games.registry import GAMES, AnyGame
from bridge.games.rules import Command, Entrant, Event, Question, Refused, is_bot
from bridge.store import games, posts
from bridge.store.database import Statement
from bridge.tables import codes, dice
from bridge.tables.deadline import BOT_SECONDS, Deadline
from bridge.tables.people import Person, nobody
from bridge.tables.play import Play
from bridge.tables.records import GameRecord, Move, Sitting, Snapshot, codec
from bridge.tables.settings import same_username
from bridge.tables.venue import Venue

MOST_PARTY = 30
MOST_SEATS = 99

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

    # The party

    def join(self, who: Person) -> list[Event]:
        party, play = self.snapshot.party, self.play
        if play and self.running and play.plays(who.avatar):
            raise Refused("already_playing")
        if who.avatar not in party and len(party) >= MOST_PARTY:
            raise Refused("table_full")
        events: list[Event] = []
        if play and self.running and play.mark(who.avatar) not in play.sitting.forgotten:
            seat = play.seat_of(who.avatar) or str(len(play.sitting.seats) + 1)
            if seat.isdigit() and int(seat) > MOST_SEATS:
                raise Refused("table_full")
            member = self.venue.member(who.avatar)
            # No kind at all is an answer too, and must not read as "has not said".
            kinds = () if member.accepts is None else member.accepts or ("",)
            try:
                events = self.act(Command(seat, "join", (str(member.tokens), *kinds)), lasting=True)
            except Refused as refusal:
                if refusal.reason != "full":
                    raise
            else:
                self._put_seat(seat, who)
        party[who.avatar] = who
        return events

    def leave(self, avatar: str) -> list[Event]:
        self.snapshot.party.pop(avatar, None)
        if self.was_removed(avatar):
            self.game_on().sitting.removed.remove(avatar)
        return self.mention(avatar, "leave")

    def remove(self, seat: str) -> list[Event]:
        play = self.game_on()
        events = self.act(Command("", "remove", (seat,)))
        if (who := play.person(seat)) and self.snapshot.party.pop(who.avatar, None):
            play.sitting.removed.append(who.avatar)
        return events

    def was_removed(self, avatar: str) -> bool:
        return self.play is not None and avatar in self.play.sitting.removed

    def mention(self, avatar: str, verb: str, *args: str) -> list[Event]:
        """Tell the game something lasting of a player, if they play and it cares."""
        if not (self.play and self.play.plays(avatar)):
            return []
        with self._following(self.play):
            return self.play.attempt(Command(self.play.seat_of(avatar), verb, args), self.now)

    def hide_name(self, avatar: str) -> None:
        if avatar not in self.snapshot.party:
            raise Refused("not_playing")
        self.snapshot.party[avatar].unnamed = True
        if self.play and (seat := self.play.seat_of(avatar)):
            self._put_seat(seat, replace(self.play.sitting.seats[seat], unnamed=True))

    def forget(self, avatar: str) -> None:
        self.leave(avatar)
        if avatar in self.snapshot.runners:
            self.snapshot.runners.remove(avatar)
        self.snapshot.pause.orphan(avatar)
        if self.play and (seat := self.play.seat_of(avatar)):
            self.play.sitting.seats[seat] = nobody()
            self.play.sitting.forgotten.append(self.play.mark(avatar))
            self.play.recast()
        self.writes += self.venue.forget(avatar, self.now)

    # A round

    def start(self, theme: str, people: Sequence[Person]) -> list[Event]:
        """A new round for `people`, in place of whatever is on the table. Raises Faults too."""
        game = self.next_game
        people = people[: game.players[-1]]
        bots = min(self.snapshot.bots, game.players[-1] - len(people))
        if game.fills_with_bots:
            bots = max(bots, game.players[0] - len(people))
        if not people or len(people) + bots < game.players[0]:
            raise Refused("needs_players", least=1 if game.fills_with_bots else game.players[0])
        setup = self.next_setup()
        seats = {str(number): replace(who) for number, who in enumerate(people, 1)}
        entrants = [
            Entrant(seat, (member := self.venue.member(who.avatar)).tokens, member.accepts)
            for seat, who in seats.items()
        ]
        entrants += [Entrant(f"b{number + 1}") for number in range(bots)]
        play = self.lay(game, setup, theme, seats)
        state, events = game.rules.start(play.setup, entrants, play.dice)
        self.begin(state, events)
        return events

    def lay(self, game: AnyGame, setup: object, theme: str, seats: dict[str, Person]) -> Play:
        """Put a game on the table. `begin` must follow."""
        self.clear()
        seed, self.snapshot.next_seed = self.snapshot.next_seed, dice.new_seed()
        record = GameRecord(
            setup=codec(game.rules.setup_type).dump_python(setup, mode="json"),
            theme=theme,
            seed=seed,
            salt="-".join(map(str, self.luck)),
            seal=dice.seal(seed),
            board_dice=self.venue.settings.dice == "board",
        )
        sitting = self.snapshot.sitting = Sitting(codes.new_id(), {})
        row = games.GameRow(
            sitting.id, self.venue.id, self.id, game.key, self.now, None, record.model_dump_json()
        )
        self.writes.append(games.create(row))
        self.play = Play(game, record, sitting, self.writes)
        for seat, who in seats.items():
            self._put_seat(seat, who)
        self.draw(self.luck)
        return self.play

    def begin(self, state: object, events: list[Event]) -> None:
        self.game_on().begin(state, events, self.now)
        self.snapshot.asked += 1
        self.restart_clock()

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
            self._put_seat(seat, play.sitting.seats[seat])
        if winners and not before:
            self.post(automatic=True)

    def _put_seat(self, seat: str, who: Person) -> None:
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
