"""The colours of tokens and characters, the same in pictures and in-world."""

from board_art.scenes import Colour

_TOKENS = (
    "e6194b 2f6fed 1fa858 ffc419 9333ea ff7a1a 14b8c4 f032e6 8ac926 8a5a2b "
    "1e3a8a ff9ebb 0f766e c4a7ff 800f2f a7f3d0 6b7280 ffd8a8 6b7a00 93d3ff"
).split()


def token_colour(number: int) -> Colour:
    """The colour of token or character `number`, from 0. They repeat after twenty."""
    red, green, blue = bytes.fromhex(_TOKENS[number % len(_TOKENS)])
    return red, green, blue
