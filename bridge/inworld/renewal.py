"""Telling a board's owner, once for each release, what renewing its scripts mends."""

from bridge.commands.context import Context
from bridge.inworld import ops, wire
from bridge.inworld.channel import Channel


def mention(ctx: Context, channel: Channel) -> None:
    """Call when the owner has just used the board, since its lines reach only one who is there."""
    is_old = 0 < channel.facts.release < wire.SCRIPTS_RELEASE
    if is_old and channel.renewal_told < wire.SCRIPTS_RELEASE:
        channel.renewal_told = wire.SCRIPTS_RELEASE
        channel.send(*ops.tell_owner(ctx.reader(ctx.table.owner).words("board.renew")))
