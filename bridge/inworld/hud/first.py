"""Release 1's HUD, which has a gamerunner's buttons and four panels of text."""

from itertools import chain

from bridge.commands import runner
from bridge.commands.context import Context
from bridge.games.show import Choice
from bridge.inworld import ops
from bridge.inworld.channel import Channel
from bridge.tables.people import AvatarKey, Person
from bridge.tables.table import Table
from bridge.text.fit import cut, size

MAX_HUDS = 6
"""Each is sent every change, and nothing says when one has been taken off."""
COMMON_BUTTONS = 15
PANELS = 4

Message = tuple[str, ...]


class FirstHuds:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._shown: dict[AvatarKey, list[Message]] = {}
        self._new: set[AvatarKey] = set()
        """Whose HUD has just been put on, and shows nothing yet."""
        self._crowded_out: set[AvatarKey] = set()

    def worn(self, table: Table, who: Person) -> None:
        self._new.add(who.avatar)
        self._shown.pop(who.avatar, None)
        if table.is_runner(who):
            self.add(who)

    def add(self, who: Person) -> None:
        huds = self._channel.huds
        huds.pop(who.avatar, None)
        huds[who.avatar] = who
        self._crowded_out.discard(who.avatar)
        if len(huds) > MAX_HUDS:
            oldest = next(iter(huds))
            self.remove(oldest)
            self._crowded_out.add(oldest)

    def remove(self, avatar: AvatarKey) -> None:
        self._channel.huds.pop(avatar, None)
        self._shown.pop(avatar, None)

    def forget_what_is_shown(self) -> None:
        self._shown.clear()

    def refresh(self, ctx: Context) -> None:
        huds = self._channel.huds
        for avatar in self._new | self._crowded_out | huds.keys():
            if avatar in huds and ctx.table.is_runner(huds[avatar]):
                messages, old = _for_runner(ctx.reader(avatar)), self._shown.get(avatar, [])
                self._shown[avatar] = messages
            elif avatar in self._crowded_out:
                messages, old = _asleep(ctx.reader(avatar)), []
            else:
                messages, old = _for_others(ctx.reader(avatar)), []
                self.remove(avatar)
            self._channel.send(*(ops.hud(avatar, *new) for new in messages if new not in old))
        self._new.clear()
        self._crowded_out.clear()


def _for_runner(reader: Context) -> list[Message]:
    buttons = [
        _button(reader, "pause"),
        reader.button("resume", "resume"),
        *runner.buttons(reader)[:COMMON_BUTTONS],
        _button(
            reader, "more", "gr more" if len(runner.buttons(reader)) <= COMMON_BUTTONS else "gr"
        ),
        _button(reader, "switch"),
    ]
    return _messages(reader.headline(), buttons, _rows(reader))


def _for_others(reader: Context) -> list[Message]:
    buttons = [_button(reader, "pause"), _button(reader, "switch")]
    return _messages(reader.words("hud.not_runner"), buttons, [])


def _asleep(reader: Context) -> list[Message]:
    buttons = [_button(reader, "pause"), _button(reader, "wake", "hud")]
    return _messages(reader.words("hud.asleep"), buttons, [])


def _button(reader: Context, name: str, action: str = "") -> Choice:
    return Choice(reader.words(f"hud.button.{name}"), action or name)


def _rows(reader: Context) -> list[tuple[str, str]]:
    """Each player's name, and the rest of their line."""
    table = reader.table
    if table.match is None:
        return [(who.name, "") for who in table.party.values()][:20]
    return [
        (table.match.names.name(row.seat), f" {row.figure} {row.notes}")
        for row in table.game.show.standings(reader.shown_stage())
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
