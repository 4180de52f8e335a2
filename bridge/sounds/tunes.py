"""What each sound is. Notes are semitones above middle C."""

from collections.abc import Callable

from bridge.sounds.synth import Sound, bell, knock, marimba, mix, rush, struck, whistle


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
