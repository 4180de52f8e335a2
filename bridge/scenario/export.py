"""A stored game as a scenario that replays it."""

import re
from typing import Any

import tomli_w

from bridge.games.rules import Command, Seat
from bridge.games.show import Stage
from bridge.scenario.file import AFTER_UNDO, RUNNER
from bridge.tables.history import History
from bridge.tables.people import NOBODY, Names, Person, is_a_bots
from bridge.text.wording import DEFAULT_THEME

_PLAIN_NAME = re.compile(r"[^\W\d_][\w'-]*( [\w'-]+)*")

# The table's own commands. A time-out is a gamerunner's call of time, so no clock is needed.
_TABLE_LINES = {
    "join": "join",
    "leave": "leave",
    "away": "afk",
    "back": "back",
    "accepts": "kinds only {all}",
    "timeout": "gr skip",
    "go_on": "gr skip",
    "resume": "resume",
    "remove": "gr remove {name}",
    "allow": "gr allow {name}",
    "grant": "gr token {name}",
    "outfit": "gr outfit {name} {args[1]}",
    "set": "gr set {words}",
}


def export(history: History) -> str:
    """It holds every secret of the game, and the public names of its players."""
    game, setup, names = history.game, history.setup, _plain_names(history)
    first, last = history.state(0), history.state(-1)
    known = {seat: names.name(seat) for seat in (*history.seats, *game.rules.seats(first))}
    script, dice, latecomers = [], [], {}
    for index in range(1, len(history.rows)):
        move = history.move(index)
        seat, verb, args = move.command
        if verb == "join" and seat not in game.rules.seats(first) and seat not in latecomers:
            said = args[1:] or [k for k, gentle in game.pose_kinds(setup).items() if gentle]
            latecomers[seat] = {
                "name": names.name(seat),
                "tokens": int(args[0]),
                "accepts": [*said],
            }
        stage = Stage(setup, history.state(index - 1), names, DEFAULT_THEME)
        speaker = names.name(seat) if seat else RUNNER
        line = _table_line(move.command, names) or game.show.spell(stage, move.command)
        if verb == "gone":
            script.append(f"{RUNNER}: /gr gone {speaker}")
        elif move.lasting and not seat and verb not in _TABLE_LINES:
            named = (names.name(Seat(arg)) if arg in history.seats else arg for arg in args)
            script.append(f"{AFTER_UNDO} {verb} {', '.join(named)}")
        else:
            script.append(f"{speaker}: /{line}")
        dice += [face for _, face in move.dice]
    at_end = {seat: names.name(seat) for seat in (*history.seats, *game.rules.seats(last))}
    document: dict[str, Any] = {
        "game": game.key,
        "bots": "scripted",
        "dice": dice,
        "script": script,
        **({"latecomers": list(latecomers.values())} if latecomers else {}),
        **game.require_scenarios().save(setup, first, known),
        "expect": {
            "winners": [names.name(seat) for seat in game.rules.winners(last)],
            "refused": 0,
            "dice_left": 0,
            **game.require_scenarios().report(setup, last, at_end),
        },
    }
    return f"# {game.title}, game {history.row.id}\n{tomli_w.dumps(document)}"


def _table_line(command: Command, names: Names) -> str:
    args = command.args
    return _TABLE_LINES.get(command.verb, "").format(
        args=args,
        all=", ".join(args),
        words=" ".join(args),
        name=names.name(Seat(args[0])) if args else "",
    )


def _plain_names(history: History) -> Names:
    """Names that read the same in a script's line as in a command."""
    public, people = Names(history.seats, public=True), {}
    taken = {RUNNER.casefold()}
    for seat in history.seats:
        name = public.name(seat)
        unfit = name.casefold() in taken or is_a_bots(name) or name.casefold().startswith("player ")
        if unfit or len(name) > 24 or not _PLAIN_NAME.fullmatch(name):
            name = f"Player {seat}"
        taken.add(name.casefold())
        people[seat] = Person(NOBODY, name)
    return Names(people).numbered()
