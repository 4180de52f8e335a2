"""A few instruments. A sound is a list of samples from -1 to 1."""

import cmath
import math
from collections.abc import Iterable
from itertools import accumulate, repeat
from operator import mul
from random import Random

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
