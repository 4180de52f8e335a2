"""A question to the players: whether they are ready, or whether something should be done."""

import math
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from bridge.tables.people import NOBODY, AvatarKey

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


@dataclass(slots=True)
class Poll:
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
    ends: Annotated[float | None, Field(exclude=True)] = None
    """None while it is held. It is not stored: a restart gives the whole time again."""
    reminded: Annotated[bool, Field(exclude=True)] = False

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

    def due_in(self, now: float) -> float:
        return min(self.closes_in(now), self.reminds_in(now))
