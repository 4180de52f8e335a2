"""Telling a venue's furniture of poses and pauses. docs/furniture.md has the messages."""

from typing import NamedTuple

from bridge.inworld import ops
from bridge.inworld.channel import Channel
from bridge.tables.people import AvatarKey
from bridge.tables.table import Table
from bridge.text.fit import cut


class _Posing(NamedTuple):
    avatars: tuple[AvatarKey, ...]
    space: str
    name: str
    kind: str


class Furniture:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self.paused: bool | None = None
        """What the furniture was last told."""
        self._poses: list[_Posing] | None = None

    def refresh(self, table: Table) -> None:
        poses = _poses(table)
        if self._poses is None:
            self._send("clear")
            self._poses = []
        posing = {avatar for pose in poses for avatar in pose.avatars}
        for pose in self._poses:
            if ended := [avatar for avatar in pose.avatars if avatar not in posing]:
                self._send("end", ",".join(ended), pose.space)
        for pose in poses:
            if pose not in self._poses:
                self._send("pose", ",".join(pose.avatars), pose.space, pose.name, pose.kind)
        self._poses = poses
        if self.paused != table.paused:
            self.paused = table.paused
            self._send("pause" if self.paused else "resume")

    def _send(self, *fields: str) -> None:
        self._channel.send(*ops.furniture(*fields))


def _poses(table: Table) -> list[_Posing]:
    if (match := table.match) is None:
        return []
    return [
        _Posing(
            tuple(who.avatar for who in map(match.person, pose.seats) if who),
            str(pose.space),
            cut(pose.name, 63),
            cut(pose.kind, 63),
        )
        for pose in match.poses()
    ]
