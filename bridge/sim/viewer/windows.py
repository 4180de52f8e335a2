"""What a viewer lays over the region and over HUDs, as measured in a window of 1366 by 768."""

from PIL import Image, ImageDraw

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""

WIDTH, HEIGHT = 1366, 715
"""Of the view, which begins under the menu bars."""

WINDOWS: dict[str, Box] = {
    "left toolbar": (0, 187, 40, 497),
    "bottom toolbar": (228, 689, 1138, HEIGHT),
    "chat": (53, 0, 353, 606),
    "notices": (1286, 5, 1352, 43),
    "dialog": (1013, 43, 1363, 340),
}
"""Chat is as high as it gets in brisk play, and the dialog has twelve buttons under five lines."""


def overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def covering(box: Box) -> list[str]:
    """The names of the windows that hide any of a box, and "edge" if it leaves the view."""
    left, top, right, bottom = box
    is_inside = left >= 0 and top >= 0 and right <= WIDTH and bottom <= HEIGHT
    found = [name for name, window in WINDOWS.items() if overlap(box, window)]
    return found if is_inside else [*found, "edge"]


def draw(picture: Image.Image) -> Image.Image:
    """Shade the windows on a picture of the whole view, and return it."""
    pen = ImageDraw.Draw(picture, "RGBA")
    for window in WINDOWS.values():
        pen.rounded_rectangle(window, 5, (40, 40, 40, 225))
    return picture
