"""The corrections that suit any game of turns, and how a gamerunner's words for them are read."""

from collections.abc import Iterable
from typing import Any

from bridge.games.rules import Refused, Seat
from bridge.games.show import Choice, Prompt, RunnerWord, Stage

RUNNER_WORDS = {
    "skips": RunnerWord("correct.button.skips", about_player=True),
    "mark": RunnerWord("correct.button.mark", about_player=True),
    "turn": RunnerWord("correct.button.turn", about_player=True),
}

EVENTS = ("skips_set", "marked_away", "marked_back", "turn_given", "turn_retaken")
"""Each has the phrase `correct.said.KIND`."""

_OFFERED_SKIPS = range(5)


def read(stage: Stage[Any, Any], word: str, text: str) -> tuple[str, ...]:
    """The arguments of a correction: a seat and, for all but `turn`, the last word of `text`."""
    if word == "turn":
        return (stage.cast.find(text),)
    name, _, value = " ".join(text.split()).rpartition(" ")
    if not name:
        raise Refused("name_and_value", word=word)
    return stage.cast.find(name.rstrip(",")), value.lower()


def choices(stage: Stage[Any, Any], seat: Seat, *, away: bool) -> list[Choice]:
    """The buttons for `RUNNER_WORDS` in the menu of one player's corrections."""
    say = stage.say
    return [
        Choice(say("correct.button.skips"), f"gr skips #{seat}"),
        _mark(stage, seat, away),
        Choice(say("correct.button.turn"), f"gr turn #{seat}"),
    ]


def values(
    stage: Stage[Any, Any], seat: Seat, word: str, *, skips: int, away: bool
) -> Prompt | None:
    """What one of `RUNNER_WORDS` can be set to; None for a word that takes no value."""
    name = stage.cast.name(seat)
    if word == "skips":
        text = stage.say("correct.ask.skips", name=name, count=skips)
        return Prompt(text, numbers(seat, word, _OFFERED_SKIPS))
    if word == "mark":
        text = stage.say("correct.ask.away" if away else "correct.ask.here", name=name)
        return Prompt(text, [_mark(stage, seat, away)])
    return None


def numbers(seat: Seat, word: str, offered: Iterable[int]) -> list[Choice]:
    return [Choice(str(number), f"gr {word} #{seat} {number}") for number in offered]


def _mark(stage: Stage[Any, Any], seat: Seat, away: bool) -> Choice:
    mark = "back" if away else "away"
    return Choice(stage.say(f"correct.button.{mark}"), f"gr mark #{seat} {mark}")
