"""Who may sit on which prim, and is then carried with it or stood in their place for a pose."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bridge.games.extras import Pose
from bridge.games.show import Cue, Piece
from bridge.inworld import ops, prims
from bridge.inworld.frame import Frame
from bridge.inworld.layout import Layout
from bridge.tables.people import AvatarKey

SITTING = 0.3
"""Metres from a token's top to its sit target. Any lower, and a rider sinks into it."""
APART = 1.1
"""Metres between neighbours in a pose."""
MAT = 0.02
"""Metres to which a token flattens while its player stands in their place."""


class _Saddle(NamedTuple):
    owner: str = ""
    height: float = 0
    held: bool = False
    spot: str = ""


_NOBODYS = _Saddle()


class Riding:
    def __init__(self, layout: Layout, links: Sequence[int]) -> None:
        self._layout = layout
        self._sent: dict[int, _Saddle | None] = dict.fromkeys(links)
        """By link. A prim that is known to be nobody's seat is left out."""
        self._wanted: dict[int, tuple[str, float, bool, str]] = {}
        """Each ridden prim's saddle, once all has moved."""
        self._owners: Mapping[str, AvatarKey] = {}
        self._spots: dict[str, str] = {}
        self.in_place: set[str] = set()
        """The seats whose players the board has stood in their place."""

    def note_placed(self, avatar: AvatarKey) -> None:
        self.in_place |= {seat for seat in self._spots if self._owners.get(seat) == avatar}

    def flattened(self, pieces: Mapping[str, Piece]) -> dict[str, Piece]:
        """The tokens that make way for the legs of their players."""
        flat, height = {}, MAT / self._layout.side
        for token in filter(None, map(pieces.get, self.in_place)):
            at, size = (*token.at[:2], height / 2), (*token.size[:2], height)
            flat[token.key] = token._replace(at=at, size=size)
        return flat

    def hand_over(self, frame: Frame) -> list[str]:
        """Before anything moves: each prim is a seat for its present owner, or for nobody."""
        side, links, owners = self._layout.side, self._layout.links, frame.riders
        # A PAUSE moves nobody, not even out of their place.
        if not (frame.paused and self._spots):
            self._spots = {seat: _spot(seat, pose, side) for seat, pose in frame.posed.items()}
            self.in_place &= self._spots.keys()
        self._owners, spots = owners, self._spots
        self._wanted = {
            links[key]: (owners[key], p.size[2] * side / 2 + SITTING, p.held, spots.get(key, ""))
            for p in frame.pieces
            if p.ridden and (key := p.key) in owners and key in links
            if frame.rides or key in spots
        }
        if self._wanted == self._sent:
            return []
        operations = []
        for link in sorted({*self._sent, *self._wanted}):
            sent, wanted = self._sent.get(link), _Saddle(*self._wanted.get(link, _NOBODYS))
            if not (sent and sent.owner == wanted.owner):
                operations += self._send(link, wanted)
            elif not wanted.spot:
                operations += self._send(link, sent._replace(spot=""))
        return operations

    def follow(self, cue: Cue) -> list[str]:
        if cue.kind not in ("pulled", "agreed"):
            return []
        if not (sent := self._sent.get(link := self._layout.link_of(cue.key))):
            return []
        if cue.kind == "pulled":
            return self._send(link, sent._replace(held=True))
        self._sent[link] = sent._replace(held=False)
        return [ops.carry(link)]

    def settle(self) -> list[str]:
        """A hold that ends here had no yes, so the board stands its rider up."""
        operations = []
        for link, wanted in self._wanted.items():
            if wanted != self._sent[link]:
                operations += self._send(link, _Saddle(*wanted))
        return operations

    def _send(self, link: int, saddle: _Saddle) -> list[str]:
        was = self._sent.pop(link, _NOBODYS)
        if saddle != _NOBODYS:
            self._sent[link] = saddle
        return [] if saddle == was else [ops.seat(link, *saddle)]


def _spot(seat: str, pose: Pose, side: float) -> str:
    """Where they stand and which way they face: in a ring, looking in. Two are seen side on."""
    count, (x, y) = len(pose.seats), pose.at or (0, 0)
    facing = math.tau * [*map(str, pose.seats)].index(seat) / count
    radius = APART / 2 / math.sin(math.pi / max(count, 2)) / side
    feet = prims.place(side, x - radius * math.cos(facing), y - radius * math.sin(facing), 0)
    return f"{feet}|{math.degrees(facing):.0f}"
