"""A picture's legend in parts, for a page that sets the words as text of its own."""

from PIL import Image

from board_art import stairs
from board_art.icons import LOOKS, icon
from board_art.palette import PANEL, WHITE, mix
from board_art.pen import stamp
from board_art.scenes import Scene, StairScene, TrackScene
from board_art.track import legend_of
from board_art.words import Words

KINDS: tuple[str, ...] = (*LOOKS, *stairs.KEY_KINDS)
_CELL = 96


def entries(scene: Scene) -> dict[str, str]:
    """What each icon of this scene means, by kind."""
    if isinstance(scene, TrackScene):
        return {str(kind): text for kind, text in legend_of(scene.track).items()}
    return stairs.key_of(scene.words) if isinstance(scene, StairScene) else {}


def icons(words: Words) -> Image.Image:
    """The icon of each of `KINDS`, in one row of squares."""
    image, size = Image.new("RGB", (_CELL * len(KINDS), _CELL), PANEL), _CELL - 14
    for index, kind in enumerate(KINDS):
        left = index * _CELL
        if kind in LOOKS:
            image.paste(mix(LOOKS[kind].tint, WHITE, 0.6), (left, 0, left + _CELL, _CELL))
        sprite = icon(kind, size, words) if kind in LOOKS else stairs.key_sprite(kind, size)
        stamp(image, sprite, (left + _CELL / 2, _CELL / 2))
    return image
