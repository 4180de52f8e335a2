"""Makes the files in bridge/sounds again, after a tune has changed: `python -m tools.sounds`.

A sound is a list of samples from -1 to 1. Notes are semitones above middle C.
"""

import cmath
import math
from collections.abc import Callable, Iterable
from itertools import accumulate, repeat
from operator import mul
from random import Random

import numpy as np
import soundfile

from bridge.sounds import FOLDER

RATE = 44100
PEAK = 0.7
_EDGE = 0.004
"""Seconds of fade at each end of a note, without which it would click."""

Sound = list[float]


def pitch(semitones: float) -> float:
    """Hertz, for a note so far above middle C."""
    return 261.63 * math.pow(2, semitones / 12)


def _moments(seconds: float) -> Iterable[tuple[float, float]]:
    """Each sample's time, and its share of the fade at the ends."""
    for index in range(round(seconds * RATE)):
        time = index / RATE
        yield time, min(1, time / _EDGE, (seconds - time) / _EDGE)


def struck(hertz: float, seconds: float, partials: Iterable[tuple[float, float]]) -> Sound:
    """A note that dies away. Each partial is a multiple of `hertz` and its strength."""
    waves = []
    for ratio, gain in partials:
        # From one sample to the next, a partial turns and shrinks by the same complex factor.
        step = cmath.exp(complex(-5 * ratio**0.5 / seconds, math.tau * hertz * ratio) / RATE)
        waves.append(accumulate(repeat(step), mul, initial=complex(gain)))
    levels = map(sum, zip(*waves, strict=True))
    return [fade * level.imag for (_, fade), level in zip(_moments(seconds), levels, strict=False)]


def bell(note: float, seconds: float = 0.7) -> Sound:
    return struck(pitch(note), seconds, ((1, 1), (2, 0.35), (3, 0.12), (4.2, 0.06)))


def marimba(note: float, seconds: float = 0.3) -> Sound:
    return struck(pitch(note), seconds, ((1, 1), (4, 0.25)))


def knock(hertz: float) -> Sound:
    return struck(hertz, 0.06, ((1, 1), (1.58, 0.7), (2.71, 0.5), (4.1, 0.3)))


def whistle(first: float, last: float, seconds: float, wobble: float = 0) -> Sound:
    """A glide from one note to another."""
    sound, phase = [], 0.0
    for time, fade in _moments(seconds):
        share = time / seconds
        note = first + (last - first) * share + wobble * math.sin(math.tau * 9 * time)
        phase += math.tau * pitch(note) / RATE
        sound.append(fade * (1 - share**3) * (math.sin(phase) + 0.15 * math.sin(2 * phase)))
    return sound


def rush(seconds: float) -> Sound:
    """Air that swells, grows brighter and passes."""
    chance, sound, level = Random(0), [], 0.0
    for time, _ in _moments(seconds):
        swell = math.sin(math.pi * time / seconds) ** 2
        level += (chance.uniform(-1, 1) - level) * (0.03 + 0.2 * swell)
        sound.append(3 * level * swell)
    return sound


def mix(*parts: tuple[float, float, Sound]) -> Sound:
    """Sounds laid over each other, each with its start in seconds and its strength."""
    whole = [0.0] * max(round(start * RATE) + len(sound) for start, _, sound in parts)
    for start, gain, sound in parts:
        for index, sample in enumerate(sound, round(start * RATE)):
            whole[index] += gain * sample
    scale = PEAK / max(map(abs, whole))
    return [sample * scale for sample in whole]


def _roll() -> Sound:
    """A die that bounces on wood, ever faster and softer."""
    bounces = (0, 760), (0.15, 910), (0.27, 690), (0.36, 980), (0.43, 830), (0.48, 880)
    return mix(*((start, 1 - start * 1.4, knock(hertz)) for start, hertz in bounces))


def _turn() -> Sound:
    return mix((0, 0.8, bell(14, 0.5)), (0.14, 1, bell(21, 0.8)))


def _ladder() -> Sound:
    rungs = [(0.085 * rung, 0.8, marimba(note)) for rung, note in enumerate((2, 4, 7, 9, 11, 14))]
    return mix(*rungs, (0.53, 1, bell(19, 0.6)))


def _slide() -> Sound:
    return mix((0, 0.7, whistle(23, -2, 0.85, wobble=0.5)), (0.82, 1, marimba(-10)))


def _bill() -> Sound:
    boom = struck(70, 0.5, ((1, 1), (1.5, 0.7), (2.3, 0.6), (3.4, 0.4)))
    return mix((0, 1, boom), (0.05, 0.9, rush(1.2)), (0.2, 0.2, whistle(26, 17, 1.0)))


def _box() -> Sound:
    sparkle = [(0.13 + 0.06 * at, 0.6, bell(note, 0.5)) for at, note in enumerate((26, 21, 30, 28))]
    return mix((0, 1, whistle(-3, 16, 0.09)), *sparkle)


def _vote() -> Sound:
    """Three raps of a gavel, and a chord that asks a question."""
    raps = [(0.17 * rap, 1.0, knock(330)) for rap in range(3)]
    return mix(*raps, *((0.55, 0.45, bell(note, 0.9)) for note in (7, 12, 14)))


def _win() -> Sound:
    tune = (0, 9), (0.13, 14), (0.26, 18), (0.52, 16), (0.65, 19), (0.78, 23)
    call = [(start, 1.0, bell(note, 0.45)) for start, note in tune]
    bass = [(start, 0.8, marimba(note, 0.5)) for start, note in ((0, -10), (0.52, -5), (1.04, -10))]
    chord = [(1.04 + 0.025 * at, 0.6, bell(note, 1.4)) for at, note in enumerate((14, 18, 21, 26))]
    return mix(*call, *bass, *chord)


TUNES: dict[str, Callable[[], Sound]] = {
    "snl-roll": _roll,
    "snl-turn": _turn,
    "snl-ladder": _ladder,
    "snl-slide": _slide,
    "snl-bill": _bill,
    "snl-box": _box,
    "snl-vote": _vote,
    "snl-win": _win,
}


def samples(name: str) -> list[int]:
    """In 16 bits."""
    return [round(sample * 32767) for sample in TUNES[name]()]


if __name__ == "__main__":
    for name in TUNES:
        for kind in ("wav", "ogg"):
            soundfile.write(
                FOLDER / kind / f"{name}.{kind}", np.array(samples(name), "int16"), RATE
            )
