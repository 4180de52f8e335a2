"""Names as people type them."""

import unicodedata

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
