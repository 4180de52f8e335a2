"""How busy each space is, as a colour and as a number."""

import math
from collections.abc import Mapping

from PIL import Image

from board_art import page
from board_art.board import SPACES, kinds_by_space, link_layer, tiles
from board_art.geometry import TILE, centre
from board_art.icons import icon
from board_art.palette import CREAM, GOLD, MIST, ORANGE, PANEL, WHITE, ink_on, mix
from board_art.pen import Box, plate, stamp
from board_art.scenes import Colour, Track
from board_art.text import write
from board_art.track import legend
from board_art.words import ENGLISH, Words

_RAMP = (CREAM, mix(GOLD, WHITE, 0.3), ORANGE, (214, 44, 72), (124, 16, 72))


def heat_map(
    track: Track, counts: Mapping[int, float], caption: str = "", words: Words = ENGLISH
) -> Image.Image:
    """A square picture of `track` with a count on each of spaces 1 to 100."""
    values = {space: counts.get(space, 0) for space in SPACES}
    for space, value in values.items():
        if not math.isfinite(value) or value < 0:
            raise ValueError(f"the count for space {space} is {value}; it must be 0 or more")
    most, layout = max(values.values()), page.LAYOUTS[page.Size.SQUARE]
    colours = {space: _heat(value / (most or 1)) for space, value in values.items()}
    image = page.backdrop(layout.pixels)
    page.mount(
        image,
        _board(track, values, colours, layout.stage.width, words),
        layout.stage,
        layout.radius,
    )
    page.heading(image, layout.heading, words.busiest, track.name)
    _ranking(image, layout.side, values, colours, words)
    page.caption(image, layout.caption, caption)
    if layout.footer:
        legend(image, layout.footer, track, words)
    return image


def _board(
    track: Track,
    values: Mapping[int, float],
    colours: Mapping[int, Colour],
    side: int,
    words: Words,
) -> Image.Image:
    image, ghost = tiles(colours, side, words), link_layer(track, side, words)
    ghost.putalpha(ghost.getchannel("A").point(lambda level: level * 2 // 5))
    stamp(image, ghost, (side / 2, side / 2))
    tile, kinds = TILE * side, kinds_by_space(track)
    for space, colour in colours.items():
        x, y = (side * share for share in centre(space))
        ink = ink_on(colour)
        write(image, (x - tile * 0.41, y - tile * 0.31), str(space), tile * 0.21, ink, halo=colour)
        for index, kind in enumerate(kinds.get(space, [])):
            stamp(
                image,
                icon(kind, round(tile * 0.33), words),
                (x + tile * (0.29 - index * 0.26), y - tile * 0.28),
            )
        write(
            image,
            (x, y + tile * 0.14),
            _short(values[space]),
            tile * 0.36,
            ink,
            align="centre",
            room=tile * 0.88,
            display=True,
            halo=colour,
        )
    return image


def _ranking(
    image: Image.Image,
    box: Box,
    values: Mapping[int, float],
    colours: Mapping[int, Colour],
    words: Words,
) -> None:
    write(
        image, (box.x + 8, box.y + 18), words.top_ten, 28, MIST, room=box.width - 16, display=True
    )
    busiest = sorted((space for space in values if values[space]), key=lambda space: -values[space])
    for index, space in enumerate(busiest[:10]):
        y, colour = box.y + 44 + index * 100, colours[space]
        plate(image, Box(box.x, y, box.width, 90), 20, PANEL)
        plate(image, Box(box.x + 10, y + 10, 84, 70), 14, colour)
        write(image, (box.x + 52, y + 45), str(space), 40, ink_on(colour), align="centre")
        write(
            image,
            (box.right - 18, y + 45),
            _short(values[space]),
            48,
            WHITE,
            align="right",
            display=True,
            room=230,
        )
    top = box.bottom - 100
    for x in range(box.width):
        image.paste(_heat(x / box.width), (box.x + x, top, box.x + x + 1, top + 44))
    write(image, (box.x, top + 74), "0", 30, MIST)
    write(image, (box.right, top + 74), _short(max(values.values())), 30, MIST, align="right")


def _heat(share: float) -> Colour:
    place = share * (len(_RAMP) - 1)
    low = min(int(place), len(_RAMP) - 2)
    return mix(_RAMP[low], _RAMP[low + 1], place - low)


def _short(value: float) -> str:
    for unit, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= unit * 0.9995:
            return f"{value / unit:.3g}{letter}"
    return f"{value:.3g}" if value >= 1 else f"{value:.2g}"
