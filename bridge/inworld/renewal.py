"""Boards whose scripts need renewing: telling the owner, and turning away one that is unsafe."""

from bridge.commands.context import Context
from bridge.inworld import farewell, ops, wire
from bridge.inworld.channel import Channel
from bridge.inworld.display import TITLE_LIFT
from bridge.tables.people import AvatarKey

STILL_HEEDED = ("pause", "stop", "leave")
"""At a board that is turned away, so that renewing it starts nothing that someone has ended."""


def mention(ctx: Context, channel: Channel) -> None:
    """Once a release. Its line reaches only an owner who is there, so call when they have acted."""
    is_old = 0 < channel.facts.release < wire.SCRIPTS_RELEASE
    if is_old and channel.renewal_told < wire.SCRIPTS_RELEASE:
        channel.renewal_told = wire.SCRIPTS_RELEASE
        key = "board.renew_now" if channel.facts.is_too_old else "board.renew"
        channel.send(*ops.tell_owner(ctx.reader(ctx.table.owner).words(key)))


def turn_away(ctx: Context, channel: Channel) -> None:
    """End the board's poses, take its game down, and have it show why."""
    channel.send(*farewell.take_down(channel.facts))
    channel.send(ops.title(ctx.words("board.too_old"), TITLE_LIFT))
    mention(ctx, channel)


def explain(ctx: Context, channel: Channel, avatar: AvatarKey) -> None:
    """The answer to anyone who tries a board that is turned away."""
    key = "board.renew_now" if avatar == ctx.table.owner else "board.too_old"
    channel.send(*ops.tell(avatar, ctx.reader(avatar).words(key)))
