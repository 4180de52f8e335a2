"""Lay pieces out on a board's plain prims, sending only what has changed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import methodcaller

from anyascii import anyascii

from bridge.games.show import Floor, Piece, Trail
from bridge.inworld import ops, prims
from bridge.inworld.info import BoardInfo
from bridge.inworld.prims import THICKNESS as THICKNESS

FULL_SET = 31
"""Plain prims for the game that needs the most, with the scoreboard, the die and the markers."""

SHEET = "snl_sheet3"
"""The sheet's name in a board's contents. No floor's name has an underscore."""
NEUTRAL_SHEET = f"{SHEET}_neutral"
FIRST_SHEET = "snl_sheet"
"""As it was uploaded before it had the d12."""

MAX_POINTS = 40
JOINED_LETTERS = 400
"""At most, in an operation that serves several prims. A script holds each value in a list."""

_UNKNOWN = prims.Look()
_is_prim = methodcaller("startswith", "prim|")


def sheet_name(*, neutral: bool) -> str:
    return NEUTRAL_SHEET if neutral else SHEET


def held_sheet(info: BoardInfo, names: Sequence[str] = (NEUTRAL_SHEET, SHEET, FIRST_SHEET)) -> str:
    """The first of these sheets that the board holds, as it spells it; "" if it lacks them."""
    return next(filter(None, (_first(info.textures, name) for name in names)), "")


def texture_name(floor: Floor | None) -> str:
    """What a board's texture must be called in the board's contents; "" if it needs none."""
    return layout_name(floor) + (f"--{floor.look}" if floor and floor.look else "")


def layout_name(floor: Floor | None) -> str:
    """The part of that name which all the looks of one layout share."""
    if floor is None:
        return ""
    return _file_name(floor.name) + (f"_{floor.edition}" if floor.edition else "")


def held_texture(floor: Floor | None, held: Sequence[str]) -> str:
    """Which of a board's textures is this floor's, or else its layout in another look; or ""."""
    if floor is None:
        return ""
    layout, palette = layout_name(floor), floor.look.partition("-")[0]
    wanted = texture_name(floor), f"{layout}--{palette}(-.*)?", layout, f"{layout}--.*"
    return next(filter(None, (_first(held, each) for each in wanted)), "")


def lacking_texture(floor: Floor | None, held: Sequence[str]) -> str:
    """The name of this floor's texture, unless it is held."""
    name = texture_name(floor)
    return "" if held_texture(floor, held).lower() == name else name


def other_edition(floor: Floor, held: Sequence[str]) -> str:
    """A texture of a board with the same name, whose spaces may differ; or ""."""
    return _first(held, f"{_file_name(floor.name)}(_....)?(--.*)?")


def holds_a_floor(info: BoardInfo) -> bool:
    return bool(_first(info.textures, "snl-.*"))


def _first(held: Sequence[str], pattern: str) -> str:
    return next((name for name in held if re.fullmatch(pattern, name.lower())), "")


def _file_name(name: str) -> str:
    return "snl-" + (re.sub("[^a-z0-9]+", "-", anyascii(name).lower()).strip("-")[:40] or "board")


def joined(operations: Sequence[str]) -> list[str]:
    """With each run of `prim` operations in as few as may be.

    The highest link leads, since a script checks only that one to be a prim and not a sitter.
    """
    found: list[str] = []
    for is_prim, run in groupby(operations, _is_prim):
        if not is_prim:
            found += run
            continue
        first = len(found)
        for operation in sorted(run, key=lambda each: -int(each.split("|", 2)[1])):
            if len(found) > first and len(found[-1]) + len(operation) <= JOINED_LETTERS:
                found[-1] += operation.replace("prim|", "|i34|i", 1)
            else:
                found.append(operation)
    return found


@dataclass(slots=True)
class _Prim:
    key: str = ""
    """The piece that it is, or was last."""
    piece: Piece | None = None
    """As last put; None while it has yet to be put, or has moved since."""
    look: prims.Look = _UNKNOWN
    label: str | None = None
    place: str = ""


class Layout:
    def __init__(self, info: BoardInfo, side: float) -> None:
        self.side, self.sheet = side, held_sheet(info)
        self._printed = {
            "card": held_sheet(info, (SHEET, FIRST_SHEET)),
            "neutral": held_sheet(info, (NEUTRAL_SHEET,)),
        }
        """The sheet that has each kind of cell with a name on it."""
        self._prims = {link: _Prim() for link in info.links}
        self._links: dict[str, int] = {}
        self.links: Mapping[str, int] = self._links
        """Of the pieces that have a prim."""
        self._unhidden = set(info.links)

    def key_at(self, link: int) -> str:
        key = self._prims[link].key if link in self._prims else ""
        return key if self.link_of(key) == link else ""

    def link_of(self, key: str) -> int:
        """0 for a piece that has no prim."""
        return self._links.get(key, 0)

    def assign(self, keys: Sequence[str]) -> None:
        """Give prims to as many of these pieces as there are prims for, and to no others."""
        keys = keys[: len(self._prims)]
        for key in self._links.keys() - keys:
            self.release(key)
        if len(keys) > len(self._links):
            for key in reversed(keys):
                self._take(key)

    def release(self, key: str) -> None:
        if link := self._links.pop(key, 0):
            self._unhidden.add(link)

    def hide_spare(self) -> list[str]:
        operations = []
        for link in sorted(self._unhidden):
            self._prims[link].piece = None
            operations += self._change(link, prims.STOWED, prims.HIDDEN, "")
        self._unhidden.clear()
        return operations

    def put(self, *pieces: Piece) -> list[str]:
        """Show each piece as it is now, if it has a prim or one is spare. Moves come first."""
        moves, changes = [], []
        for piece in pieces:
            link = self._links.get(piece.key) or self._take(piece.key)
            if not link or (prim := self._prims[link]).piece == piece:
                continue
            prim.piece, place = piece, prims.place(self.side, *piece.at)
            if piece.ridden and place != prim.place:
                prim.place = place
                moves.append(ops.jump(link, place))  # Only a walk carries a rider.
            printed, sheet = self._as_printed(piece) if piece.art else (piece, self.sheet)
            look, label = prims.look(printed, self.side, sheet), prims.label(printed, sheet)
            changes += self._change(link, place, look, label)
        return moves + changes

    def walk(self, trail: Trail, *, tumbling: bool = False) -> list[str]:
        link = self.link_of(trail.key)
        if not (link and trail.points):
            return []
        way = [prims.place(self.side, *at) for at in trail.points[-MAX_POINTS:]]
        prim = self._prims[link]
        prim.piece, prim.place = None, way[-1]
        if tumbling:
            prim.look = prim.look._replace(turn="")
        return [(ops.tumble if tumbling else ops.walk)(link, trail.pace, way)]

    def _as_printed(self, piece: Piece) -> tuple[Piece, str]:
        """A piece and its sheet. A card that no sheet has shows its emblem, and its name floats."""
        art = piece.art
        kind = (art.top or art.sides).partition("-")[0] if art else ""
        sheet = self._printed.get(kind, self.sheet)
        if sheet or not (art and self.sheet):
            return piece, sheet
        top, sides = (cell.replace(kind, "emblem") for cell in (art.top, art.sides))
        return piece._replace(art=art._replace(top=top, sides=sides, label=None)), self.sheet

    def _take(self, key: str) -> int:
        if key not in self._links and (spare := self._prims.keys() - self._links.values()):
            link = self._choose(key, spare)
            self._links[key], self._prims[link].key = link, key
            self._unhidden.discard(link)
        return self.link_of(key)

    def _choose(self, key: str, spare: set[int]) -> int:
        # A seat's token has the same prim after an outage, so that its rider can stay on.
        # Tokens have the last, as a region gives the first free seat to one who finds theirs taken.
        number = int(key) if key.isdecimal() else 0
        if 0 < number <= len(self._prims) and (own := [*self._prims][-number]) in spare:
            return own
        # A piece that comes back costs least on the prim that it had.
        return min([link for link in spare if self._prims[link].key == key] or spare)

    def _change(self, link: int, place: str, look: prims.Look, label: str | None) -> list[str]:
        prim = self._prims[link]
        prim.look, rules = (look, ()) if look == prim.look else prims.restyle(prim.look, look)
        if place != prim.place:
            rules += (prims.position(place),)
        if label is not None and label != prim.label:
            rules += (prims.text(label),)
        prim.label, prim.place = label, place
        return [ops.prim(link, *rules)] if rules else []
