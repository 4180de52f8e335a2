"""Plays the demo of both games, and puts its pictures together as the README's demo.webp."""

import tempfile
from pathlib import Path

from PIL import Image

from bridge.cli import main

PLACES = {
    "snl/board.png": (0, 0, 1200),
    "snl/winner.png": (1212, 0, 596),
    "levelup/board.png": (1212, 604, 596),
}
"""Left, top and side."""

if __name__ == "__main__":
    sheet = Image.new("RGB", (1808, 1200), "white")
    with tempfile.TemporaryDirectory() as out:
        for game in ("snl", "levelup"):
            main(["demo", "--fast", "--game", game, "--out", f"{out}/{game}"])
        for name, (left, top, side) in PLACES.items():
            with Image.open(Path(out, name)) as picture:
                sheet.paste(picture.resize((side, side), Image.Resampling.LANCZOS), (left, top))
    sheet.save(Path(__file__).with_suffix(".webp"), quality=85)
