"""Asking a board who is near, about no more people than the command in hand needs."""

from collections.abc import Sequence

from bridge.commands.outputs import LookAround
from bridge.commands.request import Request
from bridge.inworld import ops
from bridge.inworld.channel import Channel
from bridge.tables.people import Person
from bridge.tables.table import Table
from bridge.text.fit import size
from bridge.text.names import as_username

METRES = 30
_LONGEST_START = 20


class Scanner:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._then: Request | None = None
        self._starts: Sequence[str] = ()
        """Of the keys and names that were last asked for."""

    def ask(self, table: Table, look: LookAround) -> None:
        """Gamerunners are always sought, as one scan's answer may be taken for the next one's."""
        starts = [""]
        if look.names is not None:
            words = (word for name in look.names for word in name.lower().split())
            starts = [
                *map(ops.short, table.runners()),
                *(f"{as_username(name)} " for name in table.venue.settings.runners),
                *(word.lstrip("@")[:_LONGEST_START] for word in words if word.strip("@")),
            ]
        self._then, self._starts = look.then, list(dict.fromkeys(starts))
        operation = ops.scan(METRES, () if look.names is None else self._starts)
        self._channel.send(operation if size(operation) <= ops.MAX_BYTES else ops.scan(METRES, ()))

    def hear(self, people: Sequence[Person]) -> tuple[list[Person], Request | None]:
        """Those who were asked for, whomever else the board sent; and the request that waited."""
        then, self._then = self._then, None
        return [who for who in people if self._is_sought(who)], then

    def _is_sought(self, who: Person) -> bool:
        names = f" {who.avatar} {who.username} {who.name} ".lower()
        return any(f" {start}" in names for start in self._starts)
