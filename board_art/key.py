"""A picture's legend in parts, for a page that sets the words as text of its own."""

from PIL import Image

from board_art import stairs
from board_art.icons import LOOKS, icon
from board_art.scenes import Scene, StairScene, TrackScene
from board_art.track import legend_of
from board_art.words import Words

KINDS = (*LOOKS, *stairs.KEY_KINDS)


def entries(scene: Scene) -> dict[str, str]:
    """What each icon of this scene means, by kind."""
    if isinstance(scene, TrackScene):
        return {str(kind): text for kind, text in legend_of(scene.track).items()}
    return stairs.key_of(scene.words) if isinstance(scene, StairScene) else {}


def sprite(kind: str, size: int, words: Words) -> Image.Image:
    """The icon of one of `KINDS`, on a clear ground."""
    return icon(kind, size, words) if kind in LOOKS else stairs.key_sprite(kind, size)
