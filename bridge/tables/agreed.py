"""Who may be animated now, and with what.

The rules say who is in a pose, and an undo or a resume can change that for anyone. What
furniture may play is kept apart, and only a player's own word ever adds to it.
"""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bridge.games.extras import Pose
from bridge.games.rules import Command, Seat

_STOPS = ("stop", "away", "gone", "leave")


class Animated(NamedTuple):
    seat: Seat
    pose: Pose
    since: float
    """When they last said so."""


@dataclass(slots=True)
class _Word:
    at: float
    paused: bool = False


@dataclass(slots=True)
class Agreed:
    _answers: dict[Seat, _Word] = field(default_factory=dict)
    """Each seat's last answer to the game. It becomes a yes if it leads them into a pose."""
    _yeses: dict[Seat, _Word] = field(default_factory=dict)
    """To the pose that the seat is in."""
    _asked: list[Seat] = field(default_factory=list)
    """Those in a pose with no yes who have been told so."""

    def animated(self, poses: Iterable[Pose]) -> list[Animated]:
        """Nobody plays a couple's pose alone."""
        animated = []
        for pose in poses:
            willing = [seat for seat in pose.seats if self.has_yes(seat)]
            if len(willing) >= min(2, len(pose.seats)):
                animated += [Animated(seat, pose, self._yeses[seat].at) for seat in willing]
        return animated

    def has_yes(self, seat: Seat) -> bool:
        return seat in self._yeses and not self._yeses[seat].paused

    # A player's own word

    def say_yes(self, seat: Seat, now: float) -> None:
        """To the pose that they are in."""
        self._yeses[seat] = _Word(now)

    def pause(self, seat: Seat) -> None:
        for word in self._words(seat):
            word.paused = True

    def resume(self, seat: Seat, now: float) -> None:
        """It brings back only what their own pause took."""
        for word in self._words(seat):
            word.at, word.paused = now, False

    def withdraw(self, seat: Seat) -> None:
        self._answers.pop(seat, None)
        self._yeses.pop(seat, None)

    def hear(self, command: Command, poses: Sequence[Pose]) -> None:
        """Call before the rules have it: a stop counts even if they refuse it."""
        seat, verb, args = command
        if verb in _STOPS or (verb == "accepts" and not _is_among(pose_of(seat, poses), args)):
            self.withdraw(seat)

    # What happens in the match

    def close_question(self, asked: Iterable[Seat], by: Seat, now: float) -> None:
        for seat in asked:
            self._answers.pop(seat, None)
            if seat == by:
                self._answers[seat] = _Word(now)

    def follow(self, before: Sequence[Pose], after: Sequence[Pose]) -> None:
        """A yes ends with its pose, and a new pose has the answer that led to it."""
        yeses = {}
        for pose in after:
            for seat in pose.seats:
                goes_on = _is_same(pose_of(seat, before), pose, seat)
                if word := (self._yeses if goes_on else self._answers).pop(seat, None):
                    yeses[seat] = word
        self._yeses = yeses

    def follow_undo(self, before: Sequence[Pose], after: Sequence[Pose]) -> None:
        """Nobody's answer led to a pose that an undo brings back."""
        self._answers.clear()
        self.follow(before, after)

    def take_unasked(self, poses: Sequence[Pose], reachable: Container[Seat]) -> list[Seat]:
        """Those in a pose with no yes, each once, as soon as they are `reachable`."""
        waiting = [seat for pose in poses for seat in pose.seats if not self.has_yes(seat)]
        unasked = [seat for seat in waiting if seat in reachable and seat not in self._asked]
        self._asked = [seat for seat in waiting if seat in (*self._asked, *unasked)]
        return unasked

    def _words(self, seat: Seat) -> list[_Word]:
        return [words[seat] for words in (self._answers, self._yeses) if seat in words]


def pose_of(seat: Seat, poses: Iterable[Pose]) -> Pose | None:
    return next((pose for pose in poses if seat in pose.seats), None)


def _is_among(pose: Pose | None, kinds: Sequence[str]) -> bool:
    return pose is not None and pose.kind in ("", *kinds)


def _is_same(old: Pose | None, new: Pose, seat: Seat) -> bool:
    """Others may come and go, but with none of their old partners it is another pose."""
    if old is None or (old.space, old.name) != (new.space, new.name):
        return False
    return old.seats == new.seats or bool({*old.seats} & {*new.seats} - {seat})
