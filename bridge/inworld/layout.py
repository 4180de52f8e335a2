"""Lay a game's pieces out on a board's plain prims, sending only what has changed."""

import re
from collections.abc import Sequence

from anyascii import anyascii

from bridge.games.show import Floor, Piece, Point, Trail
from bridge.inworld import ops
from bridge.inworld.info import BoardInfo
from bridge.inworld.wire import escape
from bridge.text.fit import cut

FULL_SET = 25
"""Plain prims for the game that needs the most."""

THICKNESS = 0.1
TOP_FACE = 0
MAX_POINTS = 40

# Rules of llSetLinkPrimitiveParamsFast, each value behind a letter for its type.
_UNCUT = "i0|v<0,1,0>|f0|v<0,0,0>"
_SHAPES = {
    "box": f"i9|i0|{_UNCUT}|v<1,1,0>|v<0,0,0>",
    "cylinder": f"i9|i1|{_UNCUT}|v<1,1,0>|v<0,0,0>",
    "sphere": f"i9|i3|{_UNCUT}|v<0,1,0>",
}
_UPRIGHT = "i29|r<0,0,0,1>"
_NOT_SOLID = "i30|i1"  # A moving token must never push an avatar.
_BLANK = "5748decc-f629-461c-9a36-a35a221fe21f"


def _texture(face: int, name: str) -> str:
    return f"i17|i{face}|s{escape(name)}|v<1,1,0>|v<0,0,0>|f0"


def _size(size: ops.Vector) -> str:
    return f"i7|v{ops.vector(size)}"


def _colour(colour: tuple[int, int, int], alpha: int = 1) -> str:
    return f"i18|i-1|v{ops.vector((colour[0] / 255, colour[1] / 255, colour[2] / 255))}|f{alpha}"


def _text(text: str) -> str:
    return f"i26|s{escape(cut(text, ops.FLOATING_BYTES))}|v<1,1,1>|f1"


def texture_name(floor: Floor | None) -> str:
    """What a board's texture must be called in the board's contents; "" if it needs none."""
    return _file_name(anyascii(floor.name)) if floor else ""


def held_texture(floor: Floor | None, held: Sequence[str]) -> str:
    """Which of a board's textures is this floor's, or "". Release 1 dropped accented letters."""
    wanted = (texture_name(floor), _file_name(floor.name)) if floor else ()
    return next((name for each in wanted for name in held if name.lower() == each), "")


def _file_name(name: str) -> str:
    return "snl-" + (re.sub("[^a-z0-9]+", "-", name.lower()).strip("-")[:40] or "board")


class Layout:
    def __init__(self, info: BoardInfo, side: float) -> None:
        self.side = side
        self._root = 1 if info.prims > 1 else 0
        self._free = list(reversed(info.links))
        self._unhidden = set(info.links)
        self._placed: dict[str, tuple[int, Piece]] = {}

    def piece_at(self, link: int) -> str:
        return next((key for key, (at, _) in self._placed.items() if at == link), "")

    def floor(self, texture: str) -> str:
        rules = [_size((self.side, self.side, THICKNESS))]
        if texture:
            rules.append(_texture(TOP_FACE, texture))
        return ops.prim(self._root, *rules)

    def media(self, address: str) -> str:
        return ops.media(self._root, TOP_FACE, address)

    def update(self, pieces: Sequence[Piece], trails: Sequence[Trail]) -> list[str]:
        pieces = pieces[: len(self._free) + len(self._placed)]
        for key in self._placed.keys() - {piece.key for piece in pieces}:
            link, _ = self._placed.pop(key)
            self._free.append(link)
            self._unhidden.add(link)
        looks, walks, ends = [], [], {}
        for key, points, pace in trails:
            if key in self._placed and points:
                way = map(self._metres, points[-MAX_POINTS:])
                walks.append(ops.walk(self._placed[key][0], pace, way))
                ends[key] = points[-1]
        for piece in pieces:
            link, old = self._placed.get(piece.key) or (self._free.pop(), None)
            if piece == old and piece.key not in ends:
                continue
            self._placed[piece.key] = link, piece
            self._unhidden.discard(link)
            if rules := self._changes(old, piece):
                looks.append(ops.prim(link, *rules))
            # Every move is a walk, so that it can't be overtaken by steps that still wait.
            if piece.at != ends.get(piece.key, old.at if old else None):
                walks.append(ops.walk(link, 0, [self._metres(piece.at)]))
        for link in sorted(self._unhidden):
            looks.append(
                ops.prim(link, _size((0.02,) * 3), _colour((0, 0, 0), 0), _text(""), _NOT_SOLID)
            )
            walks.append(ops.walk(link, 0, [(0, 0, 0)]))
        self._unhidden.clear()
        return looks + walks

    def _changes(self, old: Piece | None, new: Piece) -> list[str]:
        rules = []
        if old is None or old.shape != new.shape:
            rules += [_SHAPES[new.shape], _UPRIGHT, _NOT_SOLID, _texture(-1, _BLANK)]
        if old is None or old.size != new.size:
            x, y, z = (max(0.011, length * self.side) for length in new.size)
            rules.append(_size((x, y, z)))
        if old is None or old.colour != new.colour:
            rules.append(_colour(new.colour))
        if old is None or old.label != new.label:
            rules.append(_text(new.label))
        return rules

    def _metres(self, at: Point) -> ops.Vector:
        side = self.side
        return (at[0] - 0.5) * side, (at[1] - 0.5) * side, at[2] * side + THICKNESS / 2
