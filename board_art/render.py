"""From a description to a picture."""

from io import BytesIO

from PIL import Image

from board_art.board import board
from board_art.card import draw_card
from board_art.evening import draw_evening
from board_art.page import LAYOUTS, Size
from board_art.scenes import Card, EveningCard, Scene, SheetScene, StairScene, TrackScene
from board_art.sheet import draw_sheet
from board_art.stairs import draw_stairs
from board_art.track import draw_track

_TEXTURES = {Size.TEXTURE_1024: 1024, Size.TEXTURE_2048: 2048}


def draw(scene: Scene | Card | EveningCard, size: Size = Size.SQUARE) -> Image.Image:
    """A new RGB image, which is the caller's to change."""
    size = Size(size)
    if size in _TEXTURES:
        if not isinstance(scene, TrackScene):
            raise ValueError(f"only a TrackScene has a {size} form, not a {type(scene).__name__}")
        return board(scene.track, _TEXTURES[size], scene.words)
    match scene:
        case TrackScene():
            return draw_track(scene, LAYOUTS[size])
        case StairScene():
            return draw_stairs(scene, LAYOUTS[size])
        case SheetScene():
            return draw_sheet(scene, LAYOUTS[size])
        case Card():
            return draw_card(scene, LAYOUTS[size])
        case EveningCard():
            return draw_evening(scene, LAYOUTS[size])
    raise TypeError(f"can't draw a {type(scene).__name__}")


def png(scene: Scene | Card | EveningCard, size: Size = Size.SQUARE) -> bytes:
    """`draw`, saved with Pillow's default PNG settings."""
    file = BytesIO()
    draw(scene, size).save(file, "PNG")
    return file.getvalue()
