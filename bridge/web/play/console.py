"""The gamerunner's controls on a page."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bridge.commands import choices, runner
from bridge.commands.context import Context
from bridge.games.game import spell_value
from bridge.games.rules import Seat
from bridge.games.show import Choice, Show, Stage
from bridge.tables.clock import PACES

_ELSEWHERE = ("console", "correct", "options")
"""Commands of the menu that have a place of their own on the page."""
_IN_WORLD = ("post", "dice")
"""Those that a practice table has no use for."""
_EVERYDAY = ("start", "ready", "skip", "resume", "undo", "roll", "game", "bots", "night")
_GRAVE = ("confirm", "remove", "ban")
"""What ends a game or someone's part in it. Each asks again before it acts."""


class Control(NamedTuple):
    """A button if it has one choice, a list if it has more, and else a box for a number."""

    label: str
    action: str
    """What goes before the number."""
    value: str
    choices: Sequence[Choice] = ()
    allowed: range | None = None


class Console(NamedTuple):
    """The gamerunner's controls, read off their commands' own menus and the public view."""

    everyday: Sequence[Choice]
    rare: Sequence[Choice]
    grave: Sequence[Choice]
    corrections: Mapping[Seat, Sequence[Control]]
    options: Sequence[Control]


def describe(reader: Context) -> Console:
    table, words = reader.table, reader.words
    left_out = _ELSEWHERE + _IN_WORLD * reader.place.practice
    everyday, rare, grave = list[Choice](), list[Choice](), list[Choice]()
    for act in (*runner.buttons(reader), *runner.rare_buttons(reader)):
        if (word := act.action.split()[1]) not in left_out:
            (everyday if word in _EVERYDAY else grave if word in _GRAVE else rare).append(act)
    if table.poll:
        everyday.append(Choice(words("play.call_off"), "gr poll off"))
    elif table.running and any(entry.poll for entry in table.game.show.runner_words.values()):
        rare.append(Choice(words("runner.button.poll"), "gr poll"))
    seats = table.require_match().order if table.running else ()
    stage = reader.stage() if seats else None
    corrections = {seat: _corrections(table.game.show, stage, seat) for seat in seats if stage}
    return Console(everyday, rare, grave, corrections, [_pace(reader), *_options(reader)])


def _corrections(show: Show[Any, Any], stage: Stage[Any, Any], seat: Seat) -> list[Control]:
    menu, figures, controls = show.correction(stage, seat), show.figures(stage, seat), []
    for choice in menu.choices if menu else ():
        word = choice.action.split()[1]
        if word in figures and (values := show.correction(stage, seat, word)):
            controls.append(Control(*choice, str(figures[word]), values.choices))
        else:
            controls.append(Control(*choice, "", [choice]))
    return controls


def _pace(reader: Context) -> Control:
    choices = [Choice(reader.words(f"pace.button.{name}"), f"gr pace {name}") for name in PACES]
    return Control(reader.words("runner.button.pace"), "gr pace", reader.table.next.pace, choices)


def _options(reader: Context) -> list[Control]:
    values, controls = reader.table.options(), []
    for option in reader.table.offered_game.options:
        if option.name in values:
            action, value = f"gr set {option.name}", spell_value(values[option.name])
            control = Control(choices.label_of(reader, option), action, value)
            if isinstance(option.choices, range):
                controls.append(control._replace(allowed=option.choices))
            else:
                controls.append(control._replace(choices=choices.value_choices(reader, option)))
    return controls
