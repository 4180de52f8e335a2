"""A venue's own labels on the spaces: how each is fitted, and which can't be drawn whole."""

from PIL import Image

from board_art.palette import INK
from board_art.scenes import Colour, Track
from board_art.spelling import drawable, is_drawn_as_written
from board_art.text import TIGHT, fit, wrap, write

# In hundredths of a tile, so that a label breaks at the same words in every size of picture.
_ROOM = 88
_SIZES = {1: 17, 2: 15, 3: 14}
_LEAST = 12
_MAX_LENGTH = 80


def lines_of(track: Track, space: int) -> list[str]:
    """A label's lines, cut short if it is too long. A bare space has room for three."""
    taken = {at for at, _ in (*track.marks, *track.ladders, *track.slides)} | {100}
    lines = wrap(
        dict(track.labels)[space][:_MAX_LENGTH], 14, _ROOM, most=2 if space in taken else 3
    )
    return [fit(line, _LEAST, _ROOM, smallest=1)[0] for line in lines]


def draw_label(
    image: Image.Image, lines: list[str], middle: tuple[float, float], tile: float, halo: Colour
) -> None:
    hundredths = min(fit(line, _SIZES[len(lines)], _ROOM)[1] for line in lines)
    size, room = tile * hundredths / 100, tile * _ROOM / 100
    for above, line in enumerate(reversed(lines)):
        at = middle[0], middle[1] + tile * 0.33 - above * size * 1.1
        write(image, at, line, size, INK, align="centre", room=room, halo=halo, smallest=TIGHT)


def altered_labels(track: Track) -> dict[int, str]:
    """What is drawn in place of each label that is cut short or has characters that no font has."""
    altered = {}
    for space, label in track.labels:
        lines = lines_of(track, space)
        whole = "".join(lines).replace(" ", "") == drawable(label).replace(" ", "")
        if not (whole and is_drawn_as_written(label) and drawable(label)):
            altered[space] = " ".join(lines)
    return altered
