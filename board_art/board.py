"""The bare track: a square that matches `geometry`."""

from collections.abc import Callable, Mapping
from functools import partial

from PIL import Image, ImageChops, ImageFilter

from board_art import links
from board_art.geometry import LEFT, START_Y, TILE, centre
from board_art.icons import LOOKS, icon
from board_art.logo import put_logo
from board_art.palette import AMBER, CREAM, GOLD, WHITE, mix
from board_art.palettes import CANDY, PALETTES, Palette
from board_art.pen import Pen, Point, arc, arrowhead, shadowed, sprite_pen, stamp
from board_art.scenes import Colour, SpaceKind, Track
from board_art.spelling import drawable, is_drawn_as_written
from board_art.text import TIGHT, fit, wrap, write
from board_art.words import ENGLISH, Words

SPACES = range(1, 101)
_HALF = TILE * 0.478
_CORNER = 0.2, -0.2, 0.54
"""Where a sign goes, and its size, to leave room for a label of two lines."""


# In hundredths of a tile, so that a label breaks at the same words in every size of picture.
_ROOM = 88
_SIZES = {1: 17, 2: 15, 3: 14}
_LEAST = 12
_MAX_LENGTH = 80


def board(track: Track, side: int, words: Words = ENGLISH) -> Image.Image:
    kinds, palette = kinds_by_space(track), PALETTES[track.palette]
    colours = {space: tile_colour(palette, space, kinds.get(space, [])) for space in SPACES}
    image = tiles(colours, side, words, palette, _rims(palette, kinds))
    layer, middle = link_layer(track, side, words), (side / 2, side / 2)
    stamp(image, shadowed(layer, side * 0.004), middle)
    if palette.glows:
        image = _glowing(image)
        stamp(image, layer, middle)  # Sharp again, over its own light.
    if track.logo:
        put_logo(image, track.logo, palette.lane)
    tile, labels = TILE * side, dict(track.labels)
    leads = dict(track.ladders + track.slides)
    draw = partial(icon, words=words, halo=palette.ink if palette.rims else None)
    for space in SPACES:
        x, y = (side * share for share in centre(space))
        lines = lines_of(track, space) if space in labels else []
        _marks(image, kinds.get(space, []), (x, y), tile, len(lines) or space in leads, draw)
        if space in leads:
            low = (leads[space] > space or space in kinds) and space not in labels
            right, down, size = _CORNER if len(lines) > 1 else (0.05, 0.24 if low else 0.12, 0.64)
            sign = links.signpost(round(tile * size), space, leads[space], palette.chute)
            stamp(image, sign, (x + tile * right, y + tile * down))
        if space == 100 and space not in kinds:
            right, down, size = (0.28, -0.18, 0.38) if lines else (0.1, 0.14, 0.66)
            stamp(image, trophy(round(tile * size)), (x + tile * right, y + tile * down))
        corner, colour = (x - tile * 0.41, y - tile * 0.3), colours[space]
        write(image, corner, str(space), tile * 0.29, palette.ink, display=True, halo=colour)
        if lines:
            draw_label(image, lines, (x, y), tile, palette.ink, colour)
    return image


def kinds_by_space(track: Track) -> dict[int, list[SpaceKind]]:
    """What is on each space, with any star last."""
    kinds: dict[int, list[SpaceKind]] = {}
    for space, kind in sorted(set(track.marks), key=lambda mark: (mark[1] == "star", mark)):
        kinds.setdefault(space, []).append(kind)
    return kinds


def tiles(
    colours: Mapping[int, Colour],
    side: int,
    words: Words,
    palette: Palette = CANDY,
    rims: Mapping[int, Colour] = {},
) -> Image.Image:
    """A hundred blank tiles, the start lane, and arrows where the rows turn."""
    pen = Pen(side, side, side)
    for space, colour in colours.items():
        _tile(pen, space, colour, rims.get(space))
    for space in range(10, 100, 10):
        x, y = centre(space)
        way = 1 if x > 0.5 else -1
        x, y, colour = x + way * TILE * 0.66, y - TILE / 2, palette.arrows
        pen.line(arc((x, y), TILE * 0.22, 90, 90 - way * 180), TILE * 0.06, colour)
        tip = x - way * TILE * 0.11, y - TILE * 0.22
        pen.shape(arrowhead(tip, 90 + way * 90, TILE * 0.17), colour)
    top, bottom = START_Y - TILE * 0.33, START_Y + TILE * 0.33
    pen.box((LEFT, top), (LEFT + 10 * TILE, bottom), TILE * 0.14, palette.lane)
    pen.box((LEFT, top), (LEFT + TILE * 1.4, bottom), TILE * 0.14, palette.start)
    pen.phrase((LEFT + TILE * 0.87, START_Y), words.start, TILE * 0.28, WHITE, room=TILE * 0.94)
    pen.shape(arrowhead((LEFT + TILE * 0.26, START_Y - TILE * 0.08), 270, TILE * 0.19), WHITE)
    image = Image.new("RGB", (side, side), palette.ground)
    stamp(image, pen.finish(), (side / 2, side / 2))
    return image


def _tile(pen: Pen, space: int, colour: Colour, rim: Colour | None) -> None:
    (x, y), radius = centre(space), TILE * 0.12
    if rim is None:
        corner = x - _HALF, y - _HALF
        pen.box(corner, (x + _HALF, y + _HALF), radius, mix(colour, (120, 70, 70), 0.28))
        pen.box(corner, (x + _HALF, y + _HALF - TILE * 0.045), radius, colour)
        return
    for inset, paint in ((0, rim), (TILE * 0.026, colour)):
        half = _HALF - inset
        pen.box((x - half, y - half), (x + half, y + half), radius - inset, paint)


def _rims(palette: Palette, kinds: Mapping[int, list[SpaceKind]]) -> dict[int, Colour]:
    """A dark tile shows little of its kind's tint, so its rim has it."""
    if palette.rims is None:
        return {}
    plain = {space: mix(*palette.rims, (space - 1) // 10 / 9) for space in SPACES}
    share = 0 if palette.glows else 0.4
    tinted = {space: mix(LOOKS[on[-1]].tint, palette.rims[1], share) for space, on in kinds.items()}
    return plain | tinted | {100: GOLD}


def _glowing(image: Image.Image) -> Image.Image:
    """What is bright lights up what is near it."""
    bright = image.point(lambda level: max(0, level - 60) * 1.25)
    return ImageChops.screen(image, bright.filter(ImageFilter.GaussianBlur(image.width * 0.006)))


def link_layer(track: Track, side: int, words: Words) -> Image.Image:
    for start, end in track.ladders + track.slides:
        if start not in SPACES or end not in SPACES:
            raise ValueError(f"the ladder or slide from {start} to {end} leaves spaces 1 to 100")
    pen, palette = Pen(side, side, side), PALETTES[track.palette]
    # Slimmer on a crowded board, so that the tiles still show.
    weight = 1 if len(track.ladders) + len(track.slides) <= 16 else 0.75
    for path in links.slide_paths(track).values():
        links.slide(pen, path, palette.chute, weight)
    for foot, top in track.ladders:
        links.ladder(pen, foot, top, palette, weight)
    links.pipe(pen, palette.pipe, palette.ink, words)
    return pen.finish()


def trophy(size: int, outline: float = 0.07) -> Image.Image:
    pen = sprite_pen(size, 1.14)
    for side in (-1, 1):
        pen.line(arc((side * 0.56, -0.36), 0.3, 270, 270 + side * 200), 0.13, AMBER)
    pen.box((-0.12, 0.1), (0.12, 0.66), 0, AMBER)
    pen.shape([(-0.58, -0.8), (0.58, -0.8), *arc((0, -0.28), 0.58, 0, 180)], GOLD)
    pen.shape(
        [
            (0.3, -0.8),
            (0.58, -0.8),
            *arc((0, -0.28), 0.58, 0, 85),
            *arc((-0.36, -0.28), 0.66, 58, 0),
        ],
        mix(GOLD, AMBER, 0.5),
    )
    pen.line([(-0.6, -0.8), (0.6, -0.8)], 0.16, mix(GOLD, WHITE, 0.5))
    pen.line([(-0.36, -0.54), *arc((0, -0.28), 0.36, 180, 145)], 0.1, CREAM)
    pen.box((-0.32, 0.52), (0.32, 0.72), 0.07, GOLD)
    pen.box((-0.5, 0.68), (0.5, 0.9), 0.07, AMBER)
    return pen.finish(outline)


def tile_colour(palette: Palette, space: int, kinds: list[SpaceKind]) -> Colour:
    if space == 100:
        return palette.goal
    if kinds:
        return mix(LOOKS[kinds[-1]].tint, *palette.wash)
    return palette.tiles[space % 2 == 0]


def _marks(
    image: Image.Image,
    kinds: list[SpaceKind],
    at: Point,
    tile: float,
    lines: int,
    draw: Callable[[SpaceKind, int], Image.Image],
) -> None:
    """A space's icons, which make way for so many lines at its foot."""
    places = [(0.1, 0.12, 0.66)] if len(kinds) == 1 else [(-0.21, 0.18, 0.52), (0.22, 0.18, 0.52)]
    for kind, (right, down, size) in zip(kinds, places, strict=False):
        if lines:
            right, down, size = right * (1.8 if len(kinds) == 1 else 0.9), down - 0.13, size * 0.8
        if lines > 1:
            right, down, size = right + 0.04, down - 0.11, size * 0.85
        sprite = draw(kind, round(tile * size))
        stamp(image, sprite, (at[0] + tile * right, at[1] + tile * down))


def lines_of(track: Track, space: int) -> list[str]:
    """A label's lines, cut short if it is too long. A bare space has room for three."""
    taken = {at for at, _ in (*track.marks, *track.ladders, *track.slides)} | {100}
    lines = wrap(
        dict(track.labels)[space][:_MAX_LENGTH], 14, _ROOM, most=2 if space in taken else 3
    )
    return [fit(line, _LEAST, _ROOM, smallest=1)[0] for line in lines]


def draw_label(
    image: Image.Image,
    lines: list[str],
    middle: tuple[float, float],
    tile: float,
    ink: Colour,
    halo: Colour,
) -> None:
    hundredths = min(fit(line, _SIZES[len(lines)], _ROOM)[1] for line in lines)
    size, room = tile * hundredths / 100, tile * _ROOM / 100
    for above, line in enumerate(reversed(lines)):
        at = middle[0], middle[1] + tile * 0.33 - above * size * 1.1
        write(image, at, line, size, ink, align="centre", room=room, halo=halo, smallest=TIGHT)


def altered_labels(track: Track) -> dict[int, str]:
    """What is drawn in place of each label that is cut short or has characters that no font has."""
    altered = {}
    for space, label in track.labels:
        lines = lines_of(track, space)
        whole = "".join(lines).replace(" ", "") == drawable(label).replace(" ", "")
        if not (whole and is_drawn_as_written(label) and drawable(label)):
            altered[space] = " ".join(lines)
    return altered
