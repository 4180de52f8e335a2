"""The post that a host sends to try a site."""

import io
import time

from PIL import Image, ImageDraw

from bridge.publish.post import Picture, Post


def sample_post(now: float) -> Post:
    """It has a picture, to try uploading too, and the time, as forums refuse a repeated post."""
    image = Image.new("RGB", (640, 640), "#3b2a6b")
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((80, 80, 560, 560), 90, "white")
    for x, y in ((200, 200), (440, 200), (320, 320), (200, 440), (440, 440)):
        draw.circle((x, y), 44, "#e0458b")
    data = io.BytesIO()
    image.reduce(4).save(data, "PNG")
    when = time.strftime("%Y-%m-%d %H.%M.%S UTC", time.gmtime(now))
    return Post(
        "A test from the game table",
        f"Pictures of your games will arrive here. This test was sent on {when}.",
        "",
        [Picture("test.png", data.getvalue(), "A die showing five")],
    )
