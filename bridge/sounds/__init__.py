"""The board's eight sounds, by their names in a board's contents. tools/sounds.py makes them."""

from pathlib import Path

FOLDER = Path(__file__).parent
NAMES = tuple(
    f"snl-{name}" for name in ("roll", "turn", "ladder", "slide", "bill", "box", "vote", "win")
)


def wav(name: str) -> bytes:
    """Mono, 16 bits and 44.1 kHz, as a viewer uploads it."""
    return (FOLDER / "wav" / f"{name}.wav").read_bytes()


def ogg(name: str) -> bytes:
    """Ogg Vorbis, as OpenSimulator stores it."""
    return (FOLDER / "ogg" / f"{name}.ogg").read_bytes()
