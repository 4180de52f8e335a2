"""The post that a host sends to try a site.

It asks as much of a site as a win does: as many pictures, as large, and a link. Otherwise a site
could pass its test and refuse every win.
"""

import io
import random
import time
from functools import cache

from PIL import Image, ImageDraw

from bridge.publish.post import Picture, Post

_SIDE = 1080
_PIPS = {
    "one": [(0, 0)],
    "two": [(-1, -1), (1, 1)],
    "three": [(-1, -1), (0, 0), (1, 1)],
}


def sample_post(now: float, link: str) -> Post:
    """Slow the first time. It gives the time, as forums refuse a repeated post."""
    when = time.strftime("%Y-%m-%d %H.%M.%S UTC", time.gmtime(now))
    return Post(
        "A test from the game table",
        f"Pictures of your games will arrive here. This test was sent on {when}.",
        link,
        [Picture(f"test-{face}.png", _die(face), f"A die showing {face}") for face in _PIPS],
    )


@cache
def _die(face: str) -> bytes:
    # The grain keeps the file as large as a game's picture.
    grain = Image.frombytes("L", (_SIDE, _SIDE), random.Random(face).randbytes(_SIDE * _SIDE))
    image = Image.new("RGB", grain.size, "#3b2a6b")
    image.paste("#46347d", mask=grain.point(lambda level: 255 * (level > 127)))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((240, 240, 840, 840), 110, "white")
    for x, y in _PIPS[face]:
        draw.circle((_SIDE / 2 + 150 * x, _SIDE / 2 + 150 * y), 55, "#e0458b")
    data = io.BytesIO()
    image.save(data, "PNG", compress_level=1)
    return data.getvalue()
