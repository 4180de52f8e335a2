"""The game's own chat words, to commands and back."""

from collections.abc import Callable
from contextlib import suppress

from bridge.games import correcting
from bridge.games.rules import NO_SEAT, Command, Refused, Seat
from bridge.games.show import RunnerWord, Word
from bridge.games.snl.rules.corrections import NOW
from bridge.games.snl.rules.state import Ask
from bridge.games.snl.show.wording import SnlStage, listed_name

WORDS = {
    **dict.fromkeys(("roll", "roll1", "roll2"), Word(answers=True, rolls=True)),
    **dict.fromkeys(
        ("accept", "refuse", "pass", "stay", "token", "done", "yes", "no"),
        Word(answers=True),
    ),
    "pick": Word(takes_text=True, answers=True),
    "stop": Word(in_pause=True, lasting=True),
    "victory": Word(),
}

RUNNER_WORDS = {
    "move": RunnerWord("snl.button.move", about_player=True),
    "clothes": RunnerWord("snl.button.clothes", about_player=True),
    "egg": RunnerWord("snl.button.egg", about_player=True),
    **correcting.RUNNER_WORDS,
    "sudden": RunnerWord(
        "snl.button.sudden", confirm="snl.runner.sudden_confirm", poll="snl.runner.sudden_poll"
    ),
}

_ALIASES = {"roll1": "roll", "roll2": "roll", "stay": "pass"}
_MAX_COMMAS = 8


def _as_on_a_button(stage: SnlStage, text: str) -> Seat:
    """The seat that text such as "#3" means, or NO_SEAT."""
    text = text.strip()
    return Seat(text[1:]) if text.startswith("#") and text[1:] in stage.view.players else NO_SEAT


def _find(stage: SnlStage, text: str) -> Seat:
    return _as_on_a_button(stage, text) or stage.cast.find(text.strip())


def _as_listed(stage: SnlStage, typed: str) -> str:
    """A pose may be typed as its reader sees it."""
    listed = [pose.name for pose in stage.setup.poses]
    if typed.casefold() in map(str.casefold, listed):
        return typed
    return next((n for n in listed if listed_name(stage, n).casefold() == typed.casefold()), typed)


def _pick(stage: SnlStage, text: str) -> tuple[str, ...]:
    """A name and a pose may both hold commas, so the longest name that is someone's wins."""
    parts = text.split(",", _MAX_COMMAS)
    if not text.strip(", "):
        raise Refused("wants_pick")

    def split_at(cut: int) -> tuple[str, ...]:
        seat, pose = _find(stage, ",".join(parts[:cut])), ",".join(parts[cut:]).strip()
        return (seat, _as_listed(stage, pose)) if pose else (seat,)

    if not _as_on_a_button(stage, parts[0]):  # No name may pass for a seat and a pose.
        for cut in range(len(parts), 1, -1):
            with suppress(Refused):
                return split_at(cut)
    return split_at(1)


def _name_and_number(stage: SnlStage, text: str) -> tuple[str, ...]:
    name, _, number = " ".join(text.split()).rpartition(" ")
    if not name or not number.lstrip("-").isdigit():
        raise Refused("name_and_number")
    try:
        return _find(stage, name), number
    except Refused:
        if not name.endswith(","):
            raise
        return _find(stage, name[:-1]), number


def _move(stage: SnlStage, text: str) -> tuple[str, ...]:
    rest, _, last = text.strip().rpartition(" ")
    if last.lower() == NOW:
        return (*_name_and_number(stage, rest), NOW)
    return _name_and_number(stage, text) + ((NOW,) if stage.paused else ())


def _correction(word: str) -> Callable[[SnlStage, str], tuple[str, ...]]:
    return lambda stage, text: correcting.read(stage, word, text)


_ARGUMENTS = {
    "pick": _pick,
    "move": _move,
    "clothes": _name_and_number,
    **{word: _correction(word) for word in ("egg", *correcting.RUNNER_WORDS)},
}


def _yes_or_no(ask: Ask | None, seat: Seat, *, yes: bool) -> Command:
    """Where the question is of another sort, the rules' refusal says what is wanted."""
    if ask and ask.kind == "card":
        return Command(seat, "done" if yes else "pass")
    if ask and ask.kind == "token":
        return Command(seat, "token" if yes else "pass")
    if ask and ask.kind == "pick" and ask.about == "victory" and yes:
        return Command(seat, "pick", (ask.other,))
    if ask and ask.kind == "pick" and ask.about in ("offer", "victory") and not yes:
        return Command(seat, "pass")
    return Command(seat, "accept" if yes else "refuse")


def read(stage: SnlStage, seat: Seat, word: str, text: str) -> Command:
    if word not in WORDS and word not in RUNNER_WORDS:
        raise Refused("malformed")
    if word in ("yes", "no"):
        return _yes_or_no(stage.view.ask, seat, yes=word == "yes")
    args = _ARGUMENTS[word](stage, text) if word in _ARGUMENTS else ()
    return Command(seat, _ALIASES.get(word, word), args)


def spell(stage: SnlStage, command: Command) -> str:
    _, verb, args = command
    if verb in _ARGUMENTS:
        args = (stage.cast.name(Seat(args[0])), *args[1:])
    text = f"{verb} {(', ' if verb == 'pick' else ' ').join(args)}".strip()
    return f"gr {text}" if verb in RUNNER_WORDS else text
