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

from board_art import Scene, Size, draw, key, png, recap
from board_art.page import LAYOUTS

BARE = "bare"
ICONS = "icons"
RECAP = "recap"


def bare(scene: Scene) -> bytes:
    """The board alone, as a light WebP, for pages that set the rest as text."""
    box = LAYOUTS[Size.SQUARE].stage
    return _webp(draw(scene).crop((box.x, box.y, box.right, box.bottom)))


def _webp(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "WEBP", quality=80, method=1)
    return file.getvalue()


_FORMS: dict[str, Callable[[Any], bytes]] = {
    BARE: bare,
    ICONS: lambda words: _webp(key.icons(words)),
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
