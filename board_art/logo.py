"""A venue's logo: read from a stranger's file, and put at the end of the start lane."""

from io import BytesIO

from PIL import Image, ImageOps, ImageStat

from board_art.geometry import LEFT, START_Y, TILE
from board_art.palette import CREAM, contrast
from board_art.pen import Box, plate, stamp
from board_art.scenes import Colour

MAX_SIDE = 4096
_ROOM = TILE * 3, TILE * 0.6
_SHARPEST = 2048


def read_logo(data: bytes) -> bytes:
    """A PNG or JPEG as a small WebP of its pixels alone, upright and trimmed. Raises ValueError."""
    try:
        image = Image.open(BytesIO(data), formats=("PNG", "JPEG"))
        if max(image.size) > MAX_SIDE:
            raise Image.DecompressionBombError
        upright = ImageOps.exif_transpose(image)
        if upright.mode.startswith("I"):  # Sixteen bits of grey, which `convert` would clip.
            upright = upright.point(lambda level: level / 257)
        pixels = upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise ValueError(f"it has over {MAX_SIDE} pixels on a side") from None
    except (OSError, SyntaxError, ValueError):
        raise ValueError("it is not a whole PNG or JPEG picture") from None
    if (seen := pixels.getchannel("A").getbbox()) is None:
        raise ValueError("all of it is transparent")
    pixels, file = pixels.crop(seen), BytesIO()
    pixels.thumbnail((round(_ROOM[0] * _SHARPEST), round(_ROOM[1] * _SHARPEST)))
    pixels.info.clear()
    pixels.save(file, "WEBP", quality=90)
    return file.getvalue()


def put_logo(board: Image.Image, logo: bytes, ground: Colour) -> None:
    """`logo` is from `read_logo`. One that would be lost against `ground` gets a light plate."""
    side, picture = board.width, Image.open(BytesIO(logo), formats=("WEBP",)).convert("RGBA")
    red, green, blue = map(round, ImageStat.Stat(picture, picture.getchannel("A")).mean[:3])
    is_cut_out = picture.getchannel("A").getextrema() != (255, 255)
    margin = round(side * 0.005) * (is_cut_out and contrast((red, green, blue), ground) < 2.5)
    scale = min(
        (room * side - 2 * margin) / has for room, has in zip(_ROOM, picture.size, strict=True)
    )
    width, height = (max(1, round(has * scale)) for has in picture.size)
    left, top = (
        round((LEFT + 9.9 * TILE) * side) - width - margin,
        round(START_Y * side - height / 2),
    )
    if margin:
        box = Box(left - margin, top - margin, width + 2 * margin, height + 2 * margin)
        plate(board, box, 2 * margin, CREAM)
    sprite = picture.resize((width, height), Image.Resampling.LANCZOS)
    stamp(board, sprite, (left + width / 2, top + height / 2))
