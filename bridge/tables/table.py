"""A table's state, and what follows from each move for its clock and its venue."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bridge.games.game import Value
from bridge.games.registry import AnyGame
from bridge.games.rules import Command, Event, Question, Refused, Seat, is_bot
from bridge.store import games, posts
from bridge.store.database import Statement
from bridge.tables import closing, codes, dice, members, pace, scoring
from bridge.tables.choices import Choices
from bridge.tables.deadline import BOT_SECONDS, Deadline
from bridge.tables.evening import Evening
from bridge.tables.match import Match
from bridge.tables.people import AvatarKey, Person
from bridge.tables.poll import Poll
from bridge.tables.records import Snapshot
from bridge.tables.venue import Venue
from bridge.tables.venue_die import VenueDie, roller
from bridge.text.names import same_username
from bridge.text.wording import DEFAULT_THEME, ENGLISH, best_language

Status = Literal["waiting", "playing", "paused", "over"]

MAX_SEEN = 40
LONG_WAIT = 5
"""Seconds after which a gamerunner may be reaching for Skip."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """What one move did. Tell of it before the next move, as the telling reads the state."""

    events: Sequence[Event] = ()
    won: bool = False
    """Whether this move ended the match with a win."""


NOTHING = Outcome()


class Before(NamedTuple):
    """How things stood before a move."""

    tokens: Mapping[Seat, int]
    winners: Sequence[Seat]
    question: Question | None
    paused: bool


class Table:
    def __init__(self, table_id: str, venue: Venue, snapshot: Snapshot) -> None:
        self.id, self.venue, self.snapshot = table_id, venue, snapshot
        self.match: Match | None = None
        self.writes: list[Statement] = []
        self.die = VenueDie(snapshot)
        # The rest is never stored.
        self.deadline: Deadline | None = None
        self.seen: dict[AvatarKey, Person] = {}
        """Who has been heard or seen lately."""
        self.wandering: set[AvatarKey] = set()
        """Those of the absent who are known to be still in the region."""
        self.long_wait_ended = -math.inf
        """When the last question closed that had been open for `LONG_WAIT`."""
        self.luck: Sequence[int] = ()
        """Numbers that the board drew for the request in hand."""
        self.followed: Venue | None = None
        """The copy of the venue whose bans and personal choices the table has taken up."""

    # How things stand

    @property
    def running(self) -> bool:
        return self.match is not None and not self.match.winners

    @property
    def halted(self) -> str:
        return self.match.halted if self.match else ""

    @property
    def paused_by(self) -> Mapping[AvatarKey, str]:
        """Names by avatar."""
        return self.snapshot.pause.holders

    @property
    def last_paused(self) -> float:
        """When the latest PAUSE was said."""
        return self.snapshot.pause.latest

    @property
    def paused_by_restore(self) -> bool:
        return bool(self.snapshot.pause.restored)

    @property
    def paused(self) -> bool:
        return bool(self.snapshot.pause.holders or (self.match and self.match.halted))

    @property
    def status(self) -> Status:
        if self.match is None:
            return "waiting"
        if self.paused and (self.running or self.question):
            return "paused"
        return "playing" if self.running else "over"

    @property
    def question(self) -> Question | None:
        return self.match.question if self.match else None

    @property
    def poll(self) -> Poll | None:
        return self.snapshot.poll

    @property
    def evening(self) -> Evening:
        return self.snapshot.evening

    def evening_has_run_out(self, now: float) -> bool:
        return closing.is_due(self.snapshot, now)

    @property
    def has_private_pages(self) -> bool:
        return bool(self.snapshot.pages)

    @property
    def asked(self) -> int:
        """The number of the open question. An undo never repeats one."""
        return self.snapshot.asked

    @property
    def next_seal(self) -> str:
        return dice.seal(self.snapshot.next_seed)

    @property
    def next(self) -> Choices:
        return Choices(self.snapshot, self.venue.settings)

    @property
    def game(self) -> AnyGame:
        """The game that the board shows. A result stays until the next start."""
        return self.match.game if self.match else self.next.game

    @property
    def offered_game(self) -> AnyGame:
        """The game that one who joins now would play."""
        return self.game if self.running else self.next.game

    def options(self) -> dict[str, Value]:
        """The options of `offered_game`; in a running match, only those that can still change."""
        if self.match and self.running:
            return dict(self.match.options())
        return self.next.options(self.next.game)

    def pose_kinds(self) -> Mapping[str, bool]:
        """The kinds of pose in `offered_game`, each with its default."""
        setup = self.match.setup if self.match and self.running else self.next.setup()
        return self.offered_game.pose_kinds(setup)

    def next_theme(self, *, adult: bool) -> str:
        """`adult` says whether the place allows more than the default theme."""
        theme = self.venue.settings.theme
        return theme if adult and theme in self.next.game.themes else DEFAULT_THEME

    def theme(self, *, adult: bool) -> str:
        if self.match is None:
            return self.next_theme(adult=adult)
        return self.match.record.theme if adult else DEFAULT_THEME

    def seconds_for(self, question: Question) -> int:
        """How long the open question stays open at this table."""
        match, clocks = self.require_match(), self.snapshot.clocks
        asked = (match.person(seat) for seat in question.seats) if clocks else ()
        own = [clocks.get(who.avatar, 0) for who in asked if who]
        return pace.seconds(question, self.next.pace, own) + self.die.extra_seconds(match)

    def due_in(self, now: float) -> float:
        """Seconds until the deadline, the poll, a kept place or the die needs attention."""
        due = self._others_due_in(now)
        return min(due, self.deadline.due_in(now)) if self.deadline else due

    def has_work(self, now: float) -> bool:
        """Whether a bot or a hold has waited long enough, or anything else is due."""
        deadline = self.deadline
        if deadline and deadline.automatic and deadline.is_due(now):
            return True
        return self._others_due_in(now) <= 0

    def _others_due_in(self, now: float) -> float:
        kept, poll = self.snapshot.kept, self.snapshot.poll
        due = min(self.die.due_in(now), min(kept.values()) - now if kept else math.inf)
        return min(due, poll.due_in(now)) if poll else due

    def require_match(self) -> Match:
        if self.match is None:
            raise Refused("no_game")
        return self.match

    # People

    @property
    def owner(self) -> AvatarKey:
        return self.snapshot.owner

    @property
    def party(self) -> Mapping[AvatarKey, Person]:
        return self.snapshot.party

    def everyone(self) -> dict[AvatarKey, Person]:
        """Players first, and then those who have been seen."""
        seats = self.match.seats.values() if self.match else ()
        players = self.snapshot.party | {who.avatar: who for who in seats if who.avatar}
        return players | {avatar: who for avatar, who in self.seen.items() if avatar not in players}

    @property
    def language(self) -> str:
        return self.venue.language

    def language_of(self, avatar: AvatarKey) -> str:
        """The language that they chose, else their viewer's, else the venue's."""
        who = self.party.get(avatar) or self.seen.get(avatar)
        wanted = self.venue.member(avatar).language or (who.language if who else "")
        return (best_language(wanted) or ENGLISH) if wanted else self.venue.language

    def is_runner(self, who: Person) -> bool:
        return (
            who.avatar == self.snapshot.owner
            or who.avatar in self.snapshot.runners
            or any(same_username(name, who.username) for name in self.venue.settings.runners)
        )

    def runners(self) -> list[AvatarKey]:
        """The owner, whoever was handed the table, and any other who has been seen."""
        named = self.seen.items() if self.venue.settings.runners else ()
        seen = [avatar for avatar, who in named if self.is_runner(who)]
        return list(dict.fromkeys([self.snapshot.owner, *self.snapshot.runners, *seen]))

    def is_absent(self, avatar: AvatarKey) -> bool:
        return avatar in self.snapshot.absent

    def own_clock(self, avatar: AvatarKey) -> int:
        """The seconds that a gamerunner has given this person for each question, or 0."""
        return self.snapshot.clocks.get(avatar, 0)

    def is_asked(self, avatar: AvatarKey) -> bool:
        match = self.match
        return bool(match and match.question and match.seat_of(avatar) in match.question.seats)

    def owes_ballot(self, avatar: AvatarKey) -> bool:
        """Whether the poll waits for this person's answer now.

        A vote goes ahead of the game's question, but a ready check comes after it.
        """
        poll = self.poll
        if poll is None or self.paused_by or poll.votes.get(avatar, False) is not None:
            return False
        return not (poll.is_check and self.is_asked(avatar) and not self.halted)

    def was_removed(self, avatar: AvatarKey) -> bool:
        return self.match is not None and avatar in self.match.stored.removed

    def require_seat(self, who: Person) -> Seat:
        match = self.require_match()
        if not match.plays(who.avatar):
            raise Refused("not_playing")
        return match.seat_of(who.avatar)

    def waiting_bots(self) -> list[Seat]:
        match = self.match
        if match is None or match.question is None or self.paused or match.stored.scripted:
            return []
        return [seat for seat in match.question.seats if is_bot(seat)]

    # Changes

    def see(self, who: Person) -> None:
        was = self.seen.pop(who.avatar, None)
        known = "" if who.language or not was else was.language
        self.seen[who.avatar] = replace(who, language=known) if known else who
        if (player := self.party.get(who.avatar)) and who.language not in ("", player.language):
            self.snapshot.party[who.avatar] = replace(player, language=who.language)
        if len(self.seen) > MAX_SEEN:
            del self.seen[next(iter(self.seen))]

    def supply(self, luck: Sequence[int]) -> None:
        self.luck = luck
        if self.match and isinstance(self.match.dice, dice.BoardDice):
            self.match.dice.supply(luck)

    def act(self, command: Command, now: float, *, lasting: bool = False) -> Outcome:
        match, before = self.require_match(), self.before_move()
        events = match.apply(command, now, lasting=lasting)
        if not lasting:  # Coming and going keeps no evening open.
            self.snapshot.quiet_since = now
        return self.after_move(before, events, now)

    def enter_roll(self, face: int | None, now: float) -> Outcome:
        """Play the roll that a person is asked for, with this face or else the bridge's own."""
        match = self.require_match()
        match.dice.entered = face or 0
        try:
            return self.act(Command(roller(match), "roll"), now)
        finally:
            match.dice.entered = 0

    def inform(self, avatar: AvatarKey, verb: str, now: float, *args: str) -> Outcome:
        """Send a lasting command for a person, if they play and the rules have a use for it."""
        match = self.match
        if not (match and match.plays(avatar)):
            return NOTHING
        before, command = self.before_move(), Command(match.seat_of(avatar), verb, args)
        return self.after_move(before, match.attempt(command, now), now)

    def post(self, now: float, *, automatic: bool = False) -> None:
        match = self.require_match()
        number = match.shown_move.number
        self.writes.append(
            posts.queue_post(self.venue.id, match.id, number, now, automatic=automatic)
        )

    def post_evening(self, now: float) -> None:
        self.writes.append(scoring.post(self.venue.id, self.evening, now))

    def put_seat(self, seat: Seat, who: Person) -> None:
        """Seat a person and queue the seat for saving. A seat that has been unnamed stays so."""
        match = self.require_match()
        if seat in match.seats and match.seats[seat].unnamed:
            who = replace(who, unnamed=True)
        match.put_seat(seat, who)
        serial = codes.serial(match.id, seat) if seat in match.winners else None
        person = who.avatar, who.name, who.username, int(who.unnamed)
        self.writes.append(
            games.put_seat(games.SeatRow(match.id, seat, self.venue.id, *person, serial))
        )

    def restart_clock(self) -> None:
        """Give the open question a clock that has not started. A pause or a vote leaves none."""
        is_stopped = self.paused or (self.poll and not self.poll.is_check)
        question = None if is_stopped else self.question
        if question is None:
            self.deadline = None
        elif len(self.waiting_bots()) == len(question.seats) > 0:
            self.deadline = Deadline(BOT_SECONDS, automatic=True)
        else:
            self.deadline = Deadline(self.seconds_for(question), automatic=not question.seats)

    def before_move(self) -> Before:
        match = self.require_match()
        return Before(match.tokens, match.winners, match.question, self.paused)

    def after_move(self, before: Before, events: Sequence[Event], now: float) -> Outcome:
        """Carry a change in the match over to the venue's tokens, the winners and the clock."""
        match = self.require_match()
        for seat, count in match.tokens.items():
            if count != before.tokens.get(seat, count) and (who := match.person(seat)):
                members.add_tokens(self, who, count - before.tokens[seat], now)
        decided = before.winners != match.winners
        if decided:
            self._record_winners(match, before.winners, now)
        old, new = before.question, match.question
        is_new = (old and old.number) != (new and new.number)
        self.snapshot.asked += is_new
        if is_new and (clock := self.deadline) and clock.seconds - clock.left(now) >= LONG_WAIT:
            self.long_wait_ended = now
        was_for_bots = bool(old and old.seats and self.deadline and self.deadline.automatic)
        if is_new or before.paused != self.paused or was_for_bots:
            self.restart_clock()
        return Outcome(events, decided and bool(match.winners))

    def _record_winners(self, match: Match, before: Sequence[Seat], now: float) -> None:
        self.writes.append(games.set_ended(match.id, now if match.winners else None))
        for seat in {*before, *match.winners} & match.seats.keys():
            self.put_seat(seat, match.seats[seat])
        self.writes += scoring.follow_result(self.snapshot, match, self.venue.id, now)
        if match.winners and not before:
            self.post(now, automatic=True)
