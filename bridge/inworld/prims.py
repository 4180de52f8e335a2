"""A piece as rules of llSetLinkPrimitiveParamsFast, each value behind a letter for its type."""

import math
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from board_art.atlas.cells import CELLS, Cell
from board_art.palette import DUSK, NIGHT, WHITE, mix
from board_art.scenes import Colour
from bridge.games.show import Art, Piece
from bridge.inworld import ops
from bridge.inworld.wire import escape
from bridge.text.fit import cut

THICKNESS = 0.1
TOP_FACE, ALL_FACES = 0, -1
GLOW = 0.1
UNSEEN = ("text", "cover")

BLANK = "5748decc-f629-461c-9a36-a35a221fe21f"
_ON_END = "i29|r<0,.7071,0,.7071>"
_STYLE = attrgetter("size", "shape", "colour", "glows", "solid", "lean", "turn")


class Look(NamedTuple):
    """Rules by what they set. One that is empty is unknown, or is to be left as it is.

    A look has no place and no text, so all tables share the few that there are.
    """

    shape: str = ""
    turn: str = ""
    solid: str = ""
    size: str = ""
    texture: str = ""
    colour: str = ""
    glow: str = ""


@lru_cache(maxsize=8192)
def restyle(shown: Look, wanted: Look) -> tuple[Look, tuple[str, ...]]:
    """How a prim will look, and the rules that it must be sent."""
    if wanted.shape not in ("", shown.shape):
        shown = Look(solid=shown.solid)  # A new shape has other faces.
    pairs = list(zip(shown, wanted, strict=True))
    rules = tuple(new for old, new in pairs if new not in ("", old))
    return Look(*(new or old for old, new in pairs)), rules


@lru_cache(maxsize=8192)
def place(side: float, x: float, y: float, z: float) -> str:
    """A point on a board of this side, as a local position."""
    return ops.vector(((x - 0.5) * side, (y - 0.5) * side, z * side + THICKNESS / 2))


def position(place: str) -> str:
    return f"i33|v{place}"


def _prism(kind: int, hollow: float = 0, top: float = 1) -> str:
    return f"i9|i{kind}|i0|v<0,1,0>|f{hollow}|v<0,0,0>|v<{top},{top},0>|v<0,0,0>"


_SHAPES = {
    "cylinder": _prism(1),
    "sphere": "i9|i3|i0|v<0,1,0>|f0|v<0,0,0>|v<0,1,0>",
    "ring": _prism(1, hollow=0.76),
    "cone": _prism(1, top=0),
    "bowl": _prism(1, top=1.55),
}


def _bright(face: int) -> str:
    return f"i20|i{face}|i1"


def _turn(shape: str, lean: float, turn: tuple[float, ...]) -> str:
    if shape == "text":
        # A long prim's text is seen from far off. On end, it stays over the board's own ground.
        return _ON_END
    half = math.radians(-lean) / 2
    parts = turn or (math.sin(half), 0, 0, math.cos(half))
    return f"i29|r<{','.join(f'{round(part, 3):zg}' for part in parts)}>"


def _size(size: ops.Vector) -> str:
    return f"i7|v{ops.vector(size)}"


def _texture(face: int, name: str, cell: Cell | None = None, turn: float = 0) -> str:
    repeats, offset = (cell.repeats, cell.offset) if cell else ((1, 1), (0, 0))
    placing = "|".join(f"v<{x:.4g},{y:.4g},0>" for x, y in (repeats, offset))
    return f"i17|i{face}|s{escape(name)}|{placing}|f{turn:.5g}"


def shade(colour: Colour) -> str:
    return f"v<{','.join(f'{part / 255:.3g}' for part in colour)}>"


def _colour(face: int, colour: Colour, alpha: int = 1) -> str:
    return f"i18|i{face}|{shade(colour)}|f{alpha}"


def text(label: str) -> str:
    return f"i26|s{escape(cut(label, ops.FLOATING_BYTES))}|v<1,1,1>|f1"


def _glow(glow: float) -> str:
    return f"i25|i-1|f{glow}"


def _solid(solid: bool) -> str:
    """Only what is walked on is solid, since a moving token must never push an avatar."""
    return f"i30|i{0 if solid else 1}"


HIDDEN = Look(
    solid=_solid(False),
    size=_size((0.02, 0.02, 0.02)),
    colour=_colour(ALL_FACES, WHITE, 0),
    glow=_glow(0),
)
STOWED = ops.vector((0, 0, 0))
"""Where a hidden prim is."""


def _plain(shape: str, colour: Colour, solid: bool) -> list[str]:
    """Colours for a piece with no art.

    A full-bright prim has no shading, so its top and sides differ. What is walked on is dark.
    """
    if shape in UNSEEN:
        return [_colour(ALL_FACES, colour, 0)]
    top, sides = (0.55, 0) if solid else (0, 0.2)
    return [
        _colour(ALL_FACES, mix(colour, NIGHT, sides)),
        _colour(TOP_FACE, mix(colour, NIGHT, top)),
    ]


def look(piece: Piece, side: float, sheet: str) -> Look:
    """`sheet` is the name of the board's sheet, or "" if it is to do without."""
    return _look(side, sheet, piece.art if sheet else None, _STYLE(piece))


def label(piece: Piece, sheet: str) -> str | None:
    """None where another script writes, so that the text is neither set nor known."""
    if piece.shape in ("text", "bench") and not piece.label:
        return None
    return piece.art.label if sheet and piece.art and piece.art.label is not None else piece.label


@lru_cache(maxsize=4096)
def _look(side: float, sheet: str, art: Art | None, style: tuple[Any, ...]) -> Look:
    size, shape, colour, glows, solid, lean, turn = style
    if art is None:
        textures, colours = [_texture(ALL_FACES, BLANK)], _plain(shape, colour, solid)
    elif art.sides or art.faces or art.cut:
        textures, colours = _all_round(art, shape, sheet), [_colour(ALL_FACES, art.tint)]
    else:
        textures, colours = [_texture(ALL_FACES, BLANK)], [_colour(ALL_FACES, colour)]
    if art and art.top:
        textures.append(_texture(TOP_FACE, sheet, CELLS[art.top]))
        colours.append(_colour(TOP_FACE, art.tint))
    x, y, z = (max(0.011, length * side) for length in size)
    return Look(
        shape=f"{_SHAPES.get(shape) or _prism(0)}|{_bright(ALL_FACES)}",
        turn=_turn(shape, lean, turn),
        solid=_solid(solid),
        size=_size((x, y, z)),
        texture="|".join(textures),
        colour="|".join(colours),
        glow=_glow(GLOW if glows else 0),
    )


def _all_round(art: Art, shape: str, sheet: str) -> list[str]:
    if art.cut:
        return [_texture(ALL_FACES, *art.cut)]
    if art.faces:
        return [_texture(face, sheet, CELLS[cell]) for face, cell in enumerate(art.faces)]
    # A viewer lays a picture on a sphere with its left and right at the poles.
    return [_texture(ALL_FACES, sheet, CELLS[art.sides], math.pi / 2 * (shape == "sphere"))]


def floor(side: float, texture: str, *, edged: bool, dark: bool) -> list[str]:
    """The root prim's rules. Without a texture, its top keeps the one that it has.

    `dark` hides that under a black tint, as it may be the owner's and could not be put back.
    """
    tint = _colour(TOP_FACE, (0, 0, 0) if dark else WHITE)
    rules = [_size((side, side, THICKNESS)), _bright(TOP_FACE), tint]
    if texture:
        rules.append(_texture(TOP_FACE, texture))
    if edged:
        rules += [_colour(face, DUSK) for face in range(1, 5)]
    return rules
