"""The board's eight sounds, made from arithmetic, by their names in a board's contents."""

import io
import struct
import wave
from functools import cache
from pathlib import Path

from bridge.sounds.synth import RATE
from bridge.sounds.tunes import TUNES

__all__ = ["NAMES", "ogg", "wav"]

NAMES = tuple(TUNES)
OGG_FOLDER = Path(__file__).with_name("ogg")


@cache
def wav(name: str) -> bytes:
    """Mono, 16 bits and 44.1 kHz, as a viewer uploads it."""
    samples = [round(sample * 32767) for sample in TUNES[name]()]
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setnchannels(1)
        writer.setsampwidth(2)
        writer.setframerate(RATE)
        writer.writeframes(struct.pack(f"{len(samples)}h", *samples))
    return file.getvalue()


def ogg(name: str) -> bytes:
    """Ogg Vorbis, as OpenSimulator stores it. `python -m bridge.sounds` encodes these files."""
    return (OGG_FOLDER / f"{name}.ogg").read_bytes()
