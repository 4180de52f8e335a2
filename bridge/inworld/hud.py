"""What a gamerunner's HUD shows. The HUD itself knows no game."""

from itertools import chain

from bridge.games.show import Choice
from bridge.inworld import ops, running
from bridge.inworld.room import Room
from bridge.text.fit import cut, size

PANELS = 4
_ALWAYS = [Choice("PAUSE", "pause"), Choice("Resume", "resume")]
_SWITCH = Choice("Other board", "switch")

Message = tuple[str, ...]


def for_runner(room: Room) -> list[Message]:
    buttons = [*_ALWAYS, *running.buttons(room), Choice("More…", "gr more"), _SWITCH]
    return _messages(room.headline(), buttons, _rows(room))


def for_others() -> list[Message]:
    return _messages("You are not a gamerunner at this board.", [_ALWAYS[0], _SWITCH], [])


def _rows(room: Room) -> list[tuple[str, str]]:
    """Each player's name, and the rest of their line."""
    table = room.table
    if table.play is None:
        return [(who.name, "") for who in table.snapshot.party.values()][:20]
    return [
        (table.play.names.name(row.seat), f" {row.figure} {row.notes}")
        for row in table.game.show.standings(room.stage())
    ]


def _messages(status: str, buttons: list[Choice], rows: list[tuple[str, str]]) -> list[Message]:
    each = max(3, -(-len(rows) // PANELS))
    room = ops.FLOATING_BYTES // each - 1
    lines = [
        cut(f"{number}. {cut(name, max(9, room - size(rest) - 4))}{rest}", room)
        for number, (name, rest) in enumerate(rows, 1)
    ]
    return [
        ("status", cut(status, 200)),
        ("buttons", *chain.from_iterable(buttons)),
        *(("panel", str(n), "\n".join(lines[n * each : (n + 1) * each])) for n in range(PANELS)),
    ]
