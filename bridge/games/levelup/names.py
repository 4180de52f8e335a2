"""Names as people type them, and the neutral ones."""

import unicodedata
from dataclasses import replace

from board_art.atlas.cells import NAMES, NEUTRAL_NAMES
from bridge.games.levelup.rules import Setup


def fold(text: str) -> str:
    """Without case, spaces or punctuation, so that "bowser jr" is "Bowser Jr."."""
    letters = unicodedata.normalize("NFKC", text).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] in "LMN")


def characters_meant(setup: Setup, text: str) -> list[int]:
    """The character of that name, or else all whose names start so."""
    typed = fold(text)
    names = [fold(name) for name in setup.characters]
    if typed in names:
        return [names.index(typed)]
    return [number for number, name in enumerate(names) if typed and name.startswith(typed)]


def neutralise(setup: Setup) -> Setup:
    """Each standard character gets its place's neutral name, or another if that one is taken."""
    names, standard = list(setup.characters), set(map(fold, NAMES))
    for number, name in enumerate(names):
        if fold(name) in standard:
            taken, wanted = set(map(fold, names)), (NEUTRAL_NAMES[number], *NEUTRAL_NAMES)
            names[number] = next(each for each in wanted if fold(each) not in taken)
    return replace(setup, characters=tuple(names))
