"""Has the board listen to the venue's die only while a match needs it, or it is looked for."""

from string import digits

from bridge.commands.context import Context
from bridge.commands.die import is_in_use
from bridge.inworld import ops
from bridge.inworld.channel import Channel


class DieListener:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._sent: object = None

    def refresh(self, ctx: Context) -> None:
        die, search = ctx.table.die.named, ctx.table.die.search(ctx.now)
        key = die.key if die and is_in_use(ctx.table) else ""
        if (key, search) != self._sent:
            self._sent = key, search
            seconds = search.ends - ctx.now if search else 0
            # Any line with a digit may be a roll.
            self._channel.send(ops.dice(key, seconds, digits if key or search else ()))
