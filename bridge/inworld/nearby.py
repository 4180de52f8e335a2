"""Who is near a board, and who is out of its earshot."""

from collections.abc import Collection, Iterable, Sequence

from bridge.commands import menus
from bridge.commands.context import Context
from bridge.commands.outputs import LookAround, Outputs
from bridge.commands.request import Request
from bridge.inworld import ops
from bridge.inworld.channel import Channel
from bridge.tables.people import AvatarKey, Person
from bridge.tables.table import Table
from bridge.text.fit import size
from bridge.text.names import as_username

METRES = 30
_LONGEST_START = 20


class Scanner:
    """Asks about no more people than the command in hand needs."""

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


class Earshot:
    """Players who count as present where the board can't hear them, and wear no HUD."""

    def __init__(self) -> None:
        self._far: set[AvatarKey] = set()
        self._warned: set[AvatarKey] = set()

    def place(self, far: Iterable[AvatarKey], wearers: Collection[str]) -> None:
        """`wearers` are the starts of keys."""
        self._far = {avatar for avatar in far if ops.short(avatar) not in wearers}
        self._warned &= self._far

    def warn(self, ctx: Context) -> Outputs:
        """Once each time that they walk off, with a dialog that has a Pause button."""
        table = ctx.table
        if not (self._far and table.match):
            return
        for avatar in sorted((self._far & table.party.keys()) - self._warned):
            self._warned.add(avatar)
            who = table.party[avatar]
            yield ctx.tell(who, "hear.far")
            if table.paused or not table.is_asked(avatar):
                yield from menus.own_menu(ctx, Request(who, "menu"))
