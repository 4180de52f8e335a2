"""A table: its parts, its match and its venue, and what a move means for each of them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple

from pydantic import ConfigDict

from bridge.games.game import Faults, Value
from bridge.games.look import Look
from bridge.games.registry import AnyGame
from bridge.games.rules import NO_SEAT, Command, Event, Question, Refused, Seat
from bridge.store import games
from bridge.store.database import Statement
from bridge.tables import clock
from bridge.tables.choices import Choices
from bridge.tables.clock import Deadline, QuestionClock
from bridge.tables.die import VenueDie
from bridge.tables.evening import Evening
from bridge.tables.match import Match
from bridge.tables.pages import PageKind, Pages, PrivatePage
from bridge.tables.party import Party, Roles
from bridge.tables.pause import Pause
from bridge.tables.people import AvatarKey, Person, Terms
from bridge.tables.poll import Poll, Polls
from bridge.tables.records import MatchState, Move, dump
from bridge.tables.timetable import Timetable
from bridge.tables.venue import Members, Venue
from bridge.text.names import same_username
from bridge.text.wording import DEFAULT_THEME, ENGLISH, best_language

Status = Literal["waiting", "playing", "paused", "over"]


@dataclass(slots=True)
class Snapshot:
    """A table as it is stored. A part's private field `_name` is stored as `name`."""

    __pydantic_config__: ClassVar = ConfigDict(
        alias_generator=lambda name: name.lstrip("_"), serialize_by_alias=True
    )

    owner: AvatarKey
    founder: bool = False
    """Whether this is the giveaway board that made its venue."""
    party: Party = field(default_factory=Party)
    roles: Roles = field(default_factory=Roles)
    choices: Choices = field(default_factory=Choices)
    clock: QuestionClock = field(default_factory=QuestionClock)
    pause: Pause = field(default_factory=Pause)
    polls: Polls = field(default_factory=Polls)
    evening: Evening = field(default_factory=Evening)
    die: VenueDie = field(default_factory=VenueDie)
    pages: Pages = field(default_factory=Pages)
    timetable: Timetable = field(default_factory=Timetable)
    sitting: MatchState | None = None


class Outcome(NamedTuple):
    """What one move did. Tell of it before the next move, as the telling reads the state."""

    events: Sequence[Event] = ()
    won: bool = False
    """Whether this move ended the match with a win."""


NOTHING = Outcome()


class _Before(NamedTuple):
    tokens: Mapping[Seat, int]
    winners: Sequence[Seat]
    question: Question | None


class Table:
    def __init__(self, table_id: str, venue: Venue, snapshot: Snapshot) -> None:
        self.id, self.owner, self._snapshot = table_id, snapshot.owner, snapshot
        self.party, self.roles, self.next = snapshot.party, snapshot.roles, snapshot.choices
        self.clock, self.pause, self.polls = snapshot.clock, snapshot.pause, snapshot.polls
        self.evening, self.die, self.pages = snapshot.evening, snapshot.die, snapshot.pages
        self.writes: list[Statement] = []
        self.members = Members(venue, self.writes)
        self.match: Match | None = None
        self.luck: Sequence[int] = ()
        """Numbers that the board drew for the request in hand."""
        self.next.follow_host(venue.settings)

    def dump(self) -> str:
        return dump(self._snapshot)

    # How things stand

    @property
    def venue(self) -> Venue:
        return self.members.venue

    @property
    def running(self) -> bool:
        return self.match is not None and not self.match.winners

    @property
    def halted(self) -> str:
        return self.match.halted if self.match else ""

    @property
    def paused(self) -> bool:
        return bool(self.pause.holders or (self.match and self.match.halted))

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
    def asked(self) -> int:
        """The number of the open question."""
        return self.clock.asked

    @property
    def deadline(self) -> Deadline | None:
        return self.clock.deadline

    @property
    def poll(self) -> Poll | None:
        return self.polls.current

    def require_match(self) -> Match:
        if self.match is None:
            raise Refused("no_game")
        return self.match

    def is_behind(self, now: float) -> bool:
        """Whether it has yet to take up a change to its venue, its evening's end or its night."""
        is_due = self._snapshot.timetable.is_due(now)
        return self.members.has_news or self.evening.has_run_out(now) or is_due

    def due_in(self, now: float) -> float:
        """Seconds until the deadline, the poll, a kept place or the die needs attention."""
        deadline = self.deadline
        return min(self._others_due_in(now), deadline.due_in(now) if deadline else math.inf)

    def has_work(self, now: float) -> bool:
        """Whether anything is due that needs no confirmation from the terminal."""
        return self.clock.goes_on_by_itself(now) or self._others_due_in(now) <= 0

    def _others_due_in(self, now: float) -> float:
        return min(self.polls.due_in(now), self.party.due_in(now), self.die.due_in(now))

    # What is played

    @property
    def game(self) -> AnyGame:
        """The game that the board shows. A result stays until the next start."""
        return self.match.game if self.match else self.next.game

    @property
    def look(self) -> Look:
        """That game's."""
        return self.match.record.look if self.match else self.next.programme.look(self.next.game)

    @property
    def title(self) -> str:
        return self.game.title_in(self.look)

    @property
    def offered_title(self) -> str:
        return self.title if self.running else self.next.title

    @property
    def is_neutral(self) -> bool:
        """Whether the game on the board, or the one on offer, has neutral names."""
        if self.match and self.match.record.look.neutral:
            return True
        return not self.running and self.next.programme.neutral

    @property
    def offered_game(self) -> AnyGame:
        """The game that one who joins now would play."""
        return self.game if self.running else self.next.game

    def offered_setup(self) -> object:
        """The setup of that game. Raises Faults."""
        return self.match.setup if self.match and self.running else self.next.setup()

    def options(self) -> dict[str, Value]:
        """The options of that game; in a running match, only those that can still change."""
        if self.match and self.running:
            return dict(self.match.options())
        return self.next.options(self.next.game)

    def pose_kinds(self) -> Mapping[str, bool]:
        """The kinds of pose in that game, each with its default."""
        return self.offered_game.pose_kinds(self.offered_setup())

    def next_theme(self, *, adult: bool) -> str:
        """`adult` says whether the place allows more than the default theme."""
        theme = self.next.programme.theme
        return theme if adult and theme in self.next.game.themes else DEFAULT_THEME

    def theme(self, *, adult: bool) -> str:
        if self.match is None:
            return self.next_theme(adult=adult)
        return self.match.record.theme if adult else DEFAULT_THEME

    def next_terms(self, *, adult: bool) -> Terms:
        game, theme = self.next.game, self.next_theme(adult=adult)
        try:
            options = game.show.terms(game.rules.themed(self.next.setup(), theme))
        except Faults:  # No such match can start.
            options = ()
        return Terms(game.key, theme, options, self.venue.is_public, self.next.billing)

    def match_terms(self) -> Terms:
        """They have the match's own theme, even where the region's rating hides it for now."""
        match = self.require_match()
        options = match.game.show.terms(match.setup)
        record = match.record
        return Terms(match.game.key, record.theme, options, self.venue.is_public, record.night)

    # People

    def everyone(self) -> dict[AvatarKey, Person]:
        """Players first, and then those who have been seen."""
        seated = self.match.seats.values() if self.match else ()
        players = {who.avatar: who for who in (*self.party.values(), *seated) if who.avatar}
        return players | {a: who for a, who in self.party.seen.items() if a not in players}

    def language_of(self, avatar: AvatarKey) -> str:
        """The language that they chose, else their viewer's, else the venue's."""
        venue, who = self.members.venue, self.party.known(avatar)
        member = venue.members.get(avatar)
        wanted = (member and member.language) or (who and who.language)
        return (best_language(wanted) or ENGLISH) if wanted else venue.language

    def is_founder(self, avatar: AvatarKey) -> bool:
        """Whether this avatar's giveaway board made the venue, and this is that board.

        Another board is no proof, as whoever pairs one can give any key as its owner's.
        """
        return self._snapshot.founder and avatar == self.owner

    def is_runner(self, who: Person) -> bool:
        return (
            who.avatar == self.owner
            or who.avatar in self.roles.handed
            or any(same_username(name, who.username) for name in self.venue.settings.runners)
        )

    def runners(self) -> list[AvatarKey]:
        """The owner, whoever was handed the table, and any other who has been seen."""
        named = self.party.seen.items() if self.venue.settings.runners else ()
        seen = [avatar for avatar, who in named if self.is_runner(who)]
        return list(dict.fromkeys([self.owner, *self.roles.handed, *seen]))

    def is_asked(self, avatar: AvatarKey) -> bool:
        return self.match is not None and avatar in self.match.waiting_people

    def owes_ballot(self, avatar: AvatarKey) -> bool:
        """Whether the poll waits for this person's answer now.

        A vote goes ahead of the game's question, but a ready check comes after it.
        """
        poll = self.poll
        if poll is None or self.pause.holders or poll.votes.get(avatar, False) is not None:
            return False
        return not (poll.is_check and self.is_asked(avatar) and not self.halted)

    def require_seat(self, who: Person) -> Seat:
        match = self.require_match()
        if not match.plays(who.avatar):
            raise Refused("not_playing")
        return match.seat_of(who.avatar)

    def may_have_page(self, kind: PageKind, who: Person) -> bool:
        if not self.venue.settings.pages or self.venue.member(who.avatar).banned:
            return False
        return who.avatar in self.party if kind == "seat" else self.is_runner(who)

    def page(self, secret: str, now: float) -> PrivatePage | None:
        """The private page of a link that has not ended."""
        page = self.pages.find(secret, now)
        return page if page and self.may_have_page(page.kind, page.who) else None

    def may_resume(self, who: Person, now: float) -> bool:
        """Whether their RESUME would be taken."""
        runner, player, pause = self.is_runner(who), self._is_player(who), self.pause
        return who.avatar in pause.holders or pause.may_end(now, runner=runner, player=player)

    def _is_player(self, who: Person) -> bool:
        """Between games, that is anyone in the party."""
        match = self.match
        return match.plays(who.avatar) if match and self.running else who.avatar in self.party

    # Changes from outside the match

    def take_venue(self, venue: Venue) -> None:
        """A copy from the database. If it is another, the table `is_behind` until it is settled."""
        self.members.take(venue)
        self.next.follow_host(venue.settings)

    def supply(self, luck: Sequence[int]) -> None:
        self.luck = luck
        if self.match:
            self.match.dice.supply(luck)

    def hear(self, who: Person) -> None:
        """This person has given a command, and so is neither idle nor away."""
        self.party.see(who)
        self.party.note_heard(who.avatar)
        self.polls.note_heard(who.avatar)
        if self.is_runner(who):
            self.roles.note_answer()

    def end_evening(self) -> bool:
        """True if that took back any choice of a gamerunner's."""
        self.evening.end()
        self.party.end_evening()
        self._snapshot.timetable.end_evening()
        return self.next.end_evening()

    def follow_evening(self, now: float) -> bool:
        """End the evening if it has run out. True if that took back any choice."""
        if self.next.take_news():
            self.evening.keep_open(now)
        if not self.evening.has_run_out(now):
            return False
        is_done = self.match and not (self.running or self.question or self.match.poses())
        if is_done and not self.pause.holders:
            self.put_match(None, now)  # Its winner is old news.
        return self.end_evening()

    def follow_schedule(self, now: float) -> bool:
        """Load the themed night whose time has come, unless a gamerunner has. True if it did."""
        night = self._snapshot.timetable.follow(self.venue.settings, now)
        if night in ("", self.next.night):
            return False
        self.next.choose_night(night)
        self.follow_evening(now)
        return True

    def follow_poll(self, now: float) -> Poll | None:
        """Bring the poll up to date. Returns one that has lost its point, and is gone."""
        return self.polls.follow(self.match, self.party, self.pause, self.next, now)

    def postpone(self, since: float, now: float) -> None:
        """Move every clock on, as if no time had passed since `since`. For scenarios."""
        for part in (self.clock, self.polls, self.pause):
            part.postpone(now - since, now)

    # The match

    def put_match(self, match: Match | None, now: float) -> None:
        """Put a match that has begun in place of the one on the table, finished or not."""
        if self.match and self.running:
            self.writes.append(games.set_ended(self.match.id, now))
        self.match, self._snapshot.sitting = match, match.stored if match else None
        self.polls.cancel()
        self.pause.clear()
        self.party.end_match()
        self.evening.end_match()
        self.die.end_match()
        self.clock.stop()
        if match:
            self.evening.note_move(now)
            self._next_question(now)

    def act(self, command: Command, now: float, *, lasting: bool = False) -> Outcome:
        match, before = self.require_match(), self._before()
        events = match.apply(command, now, lasting=lasting)
        if not lasting:  # Coming and going keeps no evening open.
            self.evening.note_move(now)
        return self._after(before, events, now)

    def inform(self, avatar: AvatarKey, verb: str, now: float, *args: str) -> Outcome:
        """Send a lasting command for a person, if they play and the rules have a use for it."""
        match = self.match
        if not (match and match.plays(avatar)):
            return NOTHING
        before, command = self._before(), Command(match.seat_of(avatar), verb, args)
        return self._after(before, match.attempt(command, now), now)

    def enter_roll(self, face: int | None, now: float) -> Outcome:
        """Play the roll that a person is asked for, with this face or else the bridge's own."""
        match = self.require_match()
        with match.dice.showing(face):
            return self.act(Command(match.roller, "roll"), now)

    def expire(self, now: float) -> Outcome:
        """End the open question: a bot answers, a hold ends, and people have timed out."""
        match, bots = self.require_match(), self._waiting_bots()
        verb = "go_on" if match.question and not match.question.seats else "timeout"
        outcome = self.act(match.bot_command(bots[0]) if bots else Command(NO_SEAT, verb), now)
        self.restart_clock()
        return outcome

    def resume(self, who: Person, now: float, *, own_only: bool = False) -> Outcome:
        """With `own_only`, they can end their own PAUSE and nobody else's."""
        was_held = bool(self.pause.holders)
        runner, player = self.is_runner(who) and not own_only, self._is_player(who) and not own_only
        self.pause.release(who, now, runner=runner, player=player)
        if self.halted and not self.pause.holders and (runner or player):
            try:
                return self.act(Command(NO_SEAT, "resume"), now, lasting=True)
            except Refused:
                if not was_held:
                    raise
        return NOTHING

    def undo(self, now: float) -> tuple[list[Move], Outcome]:
        """Returns the moves that were taken back, oldest first."""
        match, before = self.require_match(), self._before()
        moves, events = match.undo(now)
        _, verb, args = moves[0].command
        if verb == "roll" and match.record.venue_dice:
            self.die.distrust()
        if verb == "remove" and (who := match.person(Seat(args[0]))) and match.pardon(who.avatar):
            self.party.add(who)
        if verb == "set" and args[0] in match.options():
            self.next.choose_option(match.game, args[0], match.options()[args[0]])
        match.drop_all_but(self.party, now)
        outcome = self._after(before, events, now)
        self._next_question(now)
        self.members.note_news()  # The older state knows nothing of the latest bans and kinds.
        return moves, outcome

    def _before(self) -> _Before:
        match = self.require_match()
        return _Before(match.tokens, match.winners, match.question)

    def _after(self, before: _Before, events: Sequence[Event], now: float) -> Outcome:
        """Carry a change in the match over to the venue's tokens, the evening and the clock."""
        match = self.require_match()
        for seat, count in match.tokens.items():
            if count != before.tokens.get(seat, count) and (who := match.person(seat)):
                self.members.add_tokens(who, count - before.tokens[seat], now)
        if is_decided := before.winners != match.winners:
            match.record_result(before.winners, now)
            self.writes += self.evening.follow_result(match, self.party, now)
            self.members.note_result(now)
        old, new = before.question, match.question
        if (old and old.number) != (new and new.number):
            self._next_question(now)
        else:
            self._set_clock()
        return Outcome(events, is_decided and bool(match.winners))

    # The clock

    def seconds_for(self, question: Question) -> int:
        """How long the open question stays open at this table."""
        if clock.is_for_reading(question):
            return question.seconds
        match = self.require_match()
        seconds = self.next.paced(question.seconds, match.avatars(question.seats).values())
        return seconds + self.die.extra_seconds(match)

    def has_clock(self, avatar: AvatarKey) -> bool:
        """Whether the clock runs for them: they are asked, or the table waits for their pose."""
        match, question = self.match, self.question
        if not (match and question and self.deadline) or clock.is_for_reading(question):
            return False
        seats = question.seats or [seat for pose in match.poses() for seat in pose.seats]
        return match.seat_of(avatar) in seats

    def restart_clock(self) -> None:
        """Give the open question a clock that has not started."""
        self.clock.stop()
        self._set_clock()

    def refill_clock(self, now: float) -> None:
        if self.question:
            self.clock.refill(self.seconds_for(self.question), now)

    def settle(self, now: float) -> Iterator[Outcome]:
        """After any change: fit the clock, end dead links, and yield each move that bots owe."""
        self._set_clock()
        if self.pages:  # A page stays dead when its person joins again.
            self.pages.keep_only(
                lambda page: self.may_have_page(page.kind, page.who) and not page.has_expired(now)
            )
        # Bots who are asked along with people answer at once.
        while (bots := self._waiting_bots()) and self.deadline and not self.deadline.automatic:
            yield self.act(self.require_match().bot_command(bots[0]), now)

    def _next_question(self, now: float) -> None:
        self.clock.next_question(now)
        self.die.next_question()
        self._set_clock()

    def _set_clock(self) -> None:
        """The one place that says whether a clock runs, and for how long."""
        question, poll = self.question, self.poll
        if question is None or self.paused or (poll and not poll.is_check):
            self.clock.stop()
        elif len(self._waiting_bots()) == len(question.seats) > 0:
            self.clock.allow(clock.BOT_SECONDS, automatic=True)
        else:
            self.clock.allow(self.seconds_for(question), automatic=not question.seats)

    def _waiting_bots(self) -> Sequence[Seat]:
        bots = self.match.waiting_bots if self.match else ()
        return () if bots and self.paused else bots
