"""Who may sit on which prim and be carried with it, and who must wait for their own yes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bridge.commands.context import Context
from bridge.commands.outputs import Outputs, Tell
from bridge.games.show import Cue, Piece
from bridge.inworld import ops
from bridge.inworld.layout import Layout
from bridge.tables.people import AvatarKey
from bridge.tables.table import Table

SITTING = 0.05
"""Metres from a token's top to its sit target."""


class _Saddle(NamedTuple):
    owner: str = ""
    height: float = 0
    held: bool = False


_NOBODYS = _Saddle()


def riders(table: Table) -> dict[str, AvatarKey]:
    """Each player's avatar, by their seat."""
    match = table.match
    if match is None or not table.venue.settings.riding:
        return {}
    return {seat: who.avatar for seat in match.order if (who := match.person(seat))}


def tell(ctx: Context, avatar: AvatarKey, what: str) -> Outputs:
    """Say to a sitter what the board reports that it has done."""
    words, key = ctx.reader(avatar).words, f"ride.{what}"
    if key in words and not ctx.table.venue.member(avatar).banned:
        yield Tell(avatar, words(key))


class Riding:
    def __init__(self, layout: Layout, links: Sequence[int]) -> None:
        self._layout = layout
        self._sent: dict[int, _Saddle | None] = dict.fromkeys(links)
        """By link. A prim that is known to be nobody's seat is left out."""

    def hand_over(self, pieces: Mapping[str, Piece], owners: Mapping[str, str]) -> list[str]:
        """Before anything moves: each prim is a seat for its present owner, or for nobody."""
        layout, operations = self._layout, []
        ridden = {
            layout.link_of(key): key for key in owners if key in pieces and pieces[key].ridden
        }
        for link in sorted({*self._sent, *ridden} - {0}):
            sent = self._sent.get(link)
            if link not in ridden:
                operations += self._send(link, _NOBODYS)
            elif sent is None or sent.owner != owners[ridden[link]]:
                piece = pieces[ridden[link]]
                height = piece.size[2] * layout.side / 2 + SITTING
                operations += self._send(link, _Saddle(owners[piece.key], height, piece.held))
        return operations

    def follow(self, cue: Cue) -> list[str]:
        link = self._layout.link_of(cue.key)
        sent = self._sent.get(link)
        if sent and sent.owner and cue.kind == "pulled":
            return self._send(link, sent._replace(held=True))
        if sent and sent.owner and cue.kind == "agreed":
            self._sent[link] = sent._replace(held=False)
            return [ops.carry(link)]
        return []

    def settle(self, pieces: Mapping[str, Piece]) -> list[str]:
        """A hold that ends here had no yes, so the board stands its rider up."""
        operations = []
        for link, sent in sorted(self._sent.items()):
            if sent and sent.owner:
                held = pieces[self._layout.key_at(link)].held
                if held != sent.held:
                    operations += self._send(link, sent._replace(held=held))
        return operations

    def _send(self, link: int, saddle: _Saddle) -> list[str]:
        was = self._sent.pop(link, _NOBODYS)
        if saddle != _NOBODYS:
            self._sent[link] = saddle
        return [] if saddle == was else [ops.seat(link, *saddle)]
