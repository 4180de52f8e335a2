"""The program that draws, in a process of its own so that it never holds the bridge's GIL.

It reads pickled orders from its parent and answers each. It is run as a file, to import no more
than `board_art`, and it ends when its parent does.
"""

import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import Any

from PIL import Image

from board_art import Scene, Size, draw, png, recap
from board_art.page import LAYOUTS
from board_art.pen import Box

BARE = "bare"
RECAP = "recap"
_GAP = 14


def bare(scene: Scene) -> bytes:
    """The board and its key alone, as a light WebP, for pages that set the rest as text."""
    whole, layout = draw(scene), LAYOUTS[Size.SQUARE]

    def part(box: Box) -> Image.Image:
        return whole.crop((box.x, box.y, box.right, box.bottom))

    image = board = part(layout.stage)
    if layout.footer:
        key = part(layout.footer)
        key.thumbnail(board.size, Image.Resampling.LANCZOS)
        ground = whole.getpixel((0, layout.footer.y))
        image = Image.new("RGB", (board.width, board.height + _GAP + key.height), ground)
        image.paste(board)
        image.paste(key, (0, board.height + _GAP))
    file = BytesIO()
    image.save(file, "WEBP", quality=80, method=1)
    return file.getvalue()


_FORMS: dict[str, Callable[[Any], bytes]] = {
    BARE: bare,
    RECAP: recap,
    **{size: partial(png, size=size) for size in Size},
}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bridge, which then ends this.
    if sys.platform != "win32":
        os.nice(5)
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        subject, form = pickle.load(sys.stdin.buffer)
        answer: bytes | str
        try:
            answer = _FORMS[form](subject)
        except Exception:
            answer = traceback.format_exc()
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
