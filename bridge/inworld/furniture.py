"""Telling a venue's furniture of poses and pauses. docs/furniture.md has the messages."""

from typing import NamedTuple

from bridge.commands.context import Context
from bridge.inworld import ops
from bridge.inworld.channel import Channel
from bridge.tables.people import AvatarKey
from bridge.text.fit import cut


class _Play(NamedTuple):
    space: str
    name: str
    kind: str
    since: str
    lacking: str
    """What a seat that can't play it tells its sitter."""


class Furniture:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._paused: bool | None = None
        self._plays: dict[AvatarKey, _Play] | None = None
        """What the furniture was last told."""

    def refresh(self, ctx: Context) -> None:
        plays, paused = _plays(ctx), ctx.table.paused
        if self._plays is None:
            self._send("clear")
            self._plays = {}
        for avatar, play in self._plays.items():
            if avatar not in plays:
                self._send("end", avatar, play.space, play.since)
        if paused and not self._paused:
            self._send("pause")  # Ahead of the poses, which would play for a moment.
        for avatar, play in plays.items():
            if play != self._plays.get(avatar):
                self._send("play", avatar, *play)
        if not paused and self._paused is not False:
            self._send("resume")
        self._plays, self._paused = plays, paused

    def doubt_pause(self) -> None:
        """The board has paused the furniture by itself, and a resume may be on its way to it."""
        self._paused = None

    def stop(self, avatar: AvatarKey, now: float) -> None:
        """This also ends a pose that they have from another board."""
        self._send("end", avatar, "0", str(int(now)))
        if self._plays:
            self._plays.pop(avatar, None)

    def _send(self, *fields: str) -> None:
        self._channel.send(*ops.furniture(*fields))


def _plays(ctx: Context) -> dict[AvatarKey, _Play]:
    match, plays = ctx.table.match, {}
    for seat, pose, since in match.animated() if match else ():
        if match and (who := match.person(seat)):
            name, words = pose.name, ctx.reader(who.avatar).words
            lacking = words("pose.lacking", pose=name) if name else words("pose.unnamed")
            plays[who.avatar] = _Play(
                str(pose.space), name, cut(pose.kind, 63), str(int(since)), lacking
            )
    return plays
