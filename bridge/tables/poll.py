"""A question to the players: whether they are ready, or whether something should be done.

Nothing opens or closes during a PAUSE. An open poll is held, and afterwards has its whole time.
"""

import math
from copy import deepcopy
from dataclasses import dataclass, field

from bridge.games.rules import NO_SEAT, Command, Refused
from bridge.games.show import Stage
from bridge.tables.choices import Choices
from bridge.tables.clock import LATE_SECONDS
from bridge.tables.dice import SeededDice
from bridge.tables.match import Match
from bridge.tables.party import Party
from bridge.tables.pause import Pause
from bridge.tables.people import NOBODY, AvatarKey
from bridge.tables.records import Unstored
from bridge.text.wording import DEFAULT_THEME

READY = "ready"
AWAY = "away"

VOTE_SECONDS = 45
CHECK_SECONDS = 120
"""Long enough to dress."""

NOTICE_SECONDS = 20
"""However the others have answered, everyone has this long to read the question and answer."""

FEWEST_VOTES = 2
"""Or the last player standing could end the game alone, while the others relog."""

REMINDER_SECONDS = 30
"""Before the end of a ready check."""

REST_SECONDS = 60
"""After a vote that fails. A vote stops the clock, so one after another would stop the game."""


@dataclass(slots=True)
class Poll:
    """Only `Polls` changes one."""

    number: int
    """A button names it, so that a late click does not answer a later poll."""
    word: str
    """READY, AWAY, or the game's `/gr` command that is asked about."""
    binding: bool = True
    """If not, it only advises the gamerunner."""
    target: AvatarKey = NOBODY
    """Who would be marked away."""
    votes: dict[AvatarKey, bool | None] = field(default_factory=dict)
    """Of all who count now. In a ready check, False is to sit the game out."""
    expected: list[AvatarKey] = field(default_factory=list)
    """Who has lately crashed or walked off, and is waited for by a ready check."""
    excused: list[AvatarKey] = field(default_factory=list)
    """Who seems to be idle. They are asked, but count only once they answer."""
    extended: list[AvatarKey] = field(default_factory=list)
    """Who has asked for more time."""
    stretched: int = 0
    """Its seconds, if the table's pace or a voter's own clock makes it longer than usual."""
    ends: Unstored[float | None] = None
    """None while it is held. It is not stored: a restart gives the whole time again."""
    reminded: Unstored[bool] = False

    @property
    def is_check(self) -> bool:
        return self.word == READY

    @property
    def usual_seconds(self) -> int:
        return CHECK_SECONDS if self.is_check else VOTE_SECONDS

    @property
    def seconds(self) -> int:
        return self.stretched or self.usual_seconds

    @property
    def minutes(self) -> int:
        return self.seconds // 60

    def said(self, answer: bool | None) -> list[AvatarKey]:
        return [avatar for avatar, vote in self.votes.items() if vote is answer]

    @property
    def silent(self) -> list[AvatarKey]:
        return [avatar for avatar in self.said(None) if avatar not in self.excused]

    @property
    def needed(self) -> int:
        """More than half. Silence is no, but one who sits a game out leaves it to the others."""
        if self.is_check:
            return (len(self.said(True)) + len(self.silent)) // 2 + 1
        return max(FEWEST_VOTES, len(self.votes) // 2 + 1)

    @property
    def carried(self) -> bool:
        return len(self.said(True)) >= self.needed and not self.objected

    @property
    def objected(self) -> bool:
        """Whether the one who would be marked away has shown that they are here."""
        return self.votes.get(self.target) is False

    def closes_in(self, now: float) -> float:
        """Seconds; zero or less when it is over."""
        if self.ends is None:
            return math.inf
        left, yes, silent = self.ends - now, len(self.said(True)), len(self.silent)
        after_notice = max(0, left - self.seconds + NOTICE_SECONDS)
        if self.is_check or not self.binding:
            if silent or self.expected or (self.said(None) and not yes):
                return left
            return after_notice if self.said(None) else 0
        if self.objected or not silent:
            return 0
        is_certain = self.carried or yes + silent - bool(self.target) < self.needed
        return after_notice if is_certain else left

    def reminds_in(self, now: float) -> float:
        if self.ends is None or self.reminded or not self.is_check:
            return math.inf
        return self.ends - REMINDER_SECONDS - now

    def motion(self, match: Match) -> Command:
        """What a vote would have done."""
        if self.word == AWAY:
            return Command(NO_SEAT, "mark", (match.seat_of(self.target), "away"))
        stage = Stage(match.setup, match.view(NO_SEAT), match.names, DEFAULT_THEME)
        return match.game.show.read(stage, NO_SEAT, self.word, "")

    def rehearse(self, match: Match) -> None:
        """Raises Refused if the rules would not take the motion now."""
        if match.winners:
            raise Refused("no_game")
        match.rules.apply(
            match.setup, deepcopy(match.state), self.motion(match), SeededDice("", "")
        )


def voters(match: Match, party: Party) -> list[AvatarKey]:
    """The players who are present."""
    people = (match.person(seat) for seat in match.order if not match.is_away(seat))
    return [who.avatar for who in people if who and who.avatar not in party.absent]


def _is_in_play(match: Match | None) -> bool:
    return bool(match and not (match.winners or match.halted))


@dataclass(slots=True)
class Polls:
    """A table's polls, of which one at most is open."""

    _current: Poll | None = None
    _count: int = 0
    _next_vote: float = 0.0
    """When the players may next call a vote."""

    @property
    def current(self) -> Poll | None:
        return self._current

    @property
    def check(self) -> Poll | None:
        """The open poll, if it is a ready check."""
        return self._current if self._current and self._current.is_check else None

    def due_in(self, now: float) -> float:
        poll = self._current
        return min(poll.closes_in(now), poll.reminds_in(now)) if poll else math.inf

    # Opening

    def proposal(self, word: str, target: AvatarKey = NOBODY, *, binding: bool = True) -> Poll:
        """A poll that has yet to be opened."""
        return Poll(self._count + 1, word, binding, target)

    def require_check_possible(self, match: Match | None, pause: Pause) -> None:
        """Raises Refused unless a ready check can open. A halted match does not prevent one."""
        self._require_none(pause)
        if _is_in_play(match):
            raise Refused("game_is_on")

    def require_vote_possible(
        self, poll: Poll, match: Match, party: Party, pause: Pause, now: float
    ) -> None:
        self._require_none(pause)
        if match.halted:
            raise Refused("paused")
        poll.rehearse(match)
        if poll.binding and now < self._next_vote:
            raise Refused("vote_too_soon", count=int(self._next_vote - now) + 1)
        least = FEWEST_VOTES + bool(poll.target)
        if poll.binding and len(voters(match, party)) < least:
            raise Refused("too_few_voters", least=least)

    def open(self, poll: Poll) -> None:
        """It gets its voters and its clock from `follow`."""
        self._current, self._count = poll, poll.number

    def _require_none(self, pause: Pause) -> None:
        if pause.holders or self._current:
            raise Refused("poll_in_pause" if pause.holders else "poll_open")

    # Answers

    def require(self, voter: AvatarKey, number: str = "") -> Poll:
        """The poll that asks this person. `number` is that on their button, if they pressed one."""
        poll = self._current
        if number and (poll is None or str(poll.number) != number):
            raise Refused("closed")
        if poll is None or voter not in poll.votes:
            raise Refused("no_poll")
        return poll

    def vote(self, voter: AvatarKey, answer: bool, pause: Pause) -> None:
        poll = self.require(voter)
        if answer and pause.holders:
            raise Refused("poll_in_pause")
        poll.votes[voter] = answer and voter != poll.target

    def ask_for_time(self, voter: AvatarKey, now: float) -> None:
        """They are not ready, and the check has its whole time again. Each may ask once."""
        poll = self.require(voter)
        if voter in poll.extended:
            raise Refused("waited_already")
        poll.extended.append(voter)
        poll.votes[voter] = None
        if poll.ends is not None:
            poll.ends, poll.reminded = now + poll.seconds, False

    def note_heard(self, avatar: AvatarKey) -> None:
        """One who gives any command is not away."""
        if self._current and self._current.target == avatar:
            self._current.votes[avatar] = False

    # A poll's own course

    def follow(
        self, match: Match | None, party: Party, pause: Pause, choices: Choices, now: float
    ) -> Poll | None:
        """Bring the poll's voters and clock up to date. Returns one that has lost its point."""
        if (poll := self._current) is None:
            return None
        if poll.is_check and not _is_in_play(match):
            _ask_party(poll, party)
            is_held = bool(match and match.winners and match.question)  # Such as the victory pose.
        elif match and not poll.is_check and _has_point(poll, match, party):
            poll.votes = {avatar: poll.votes.get(avatar) for avatar in voters(match, party)}
            is_held = bool(match.halted)
        else:
            return self.cancel()
        # As with a question, a longer clock counts at once, and the open one is never cut short.
        wanted = choices.paced(poll.usual_seconds, poll.votes)
        if wanted > poll.seconds:
            poll.stretched, poll.ends = wanted, None
        if is_held or pause.holders:
            poll.ends = None
        elif poll.ends is None or now - poll.ends > LATE_SECONDS:
            # Only a terminal that was cut off lets the end go by, and nobody could answer then.
            poll.ends, poll.reminded = now + poll.seconds, False
        return None

    def take_reminder(self, now: float) -> list[AvatarKey]:
        """Those who should now be told, once, that the check is about to close."""
        poll = self._current
        if poll is None or poll.reminds_in(now) > 0:
            return []
        poll.reminded = True
        return poll.silent if poll.closes_in(now) > 0 else []

    def close_if_done(self, party: Party, now: float) -> Poll | None:
        """The poll that has just closed, for the caller to act on."""
        poll = self._current
        if poll is None or poll.closes_in(now) > 0:
            return None
        if poll.is_check:
            party.note_idle([*poll.silent, *poll.expected])
        elif poll.binding and not poll.carried:
            self._next_vote = now + REST_SECONDS
        return self.cancel()

    def cancel(self) -> Poll | None:
        """Take the poll off the table, and return it."""
        poll, self._current = self._current, None
        return poll

    def postpone(self, lost: float, now: float) -> None:
        if (poll := self._current) and poll.ends is not None:
            poll.ends = min(poll.ends + lost, now + poll.seconds)


def _has_point(vote: Poll, match: Match, party: Party) -> bool:
    try:
        vote.rehearse(match)
    except Refused:
        return False
    return not vote.target or vote.target in voters(match, party)


def _ask_party(check: Poll, party: Party) -> None:
    """One who has crashed is asked again on their return, unless they chose to sit out."""
    check.excused = list(party.idle)
    gone = [a for a in party if a in party.absent and check.votes.get(a) is not False]
    check.expected = [avatar for avatar in gone if avatar not in check.excused]
    check.votes = {avatar: check.votes.get(avatar) for avatar in party if avatar not in gone}
    check.extended = [avatar for avatar in check.extended if avatar in party]
