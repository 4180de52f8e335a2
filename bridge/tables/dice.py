"""Dice that anyone can check, and that come up the same again after an undo.

Die number n of a game is `draw(n) % sides + 1`. For the bridge's dice, draw n is the first eight
bytes of SHA-256 of "SEED:SALT:n". The seed is sealed before the region's salt is known.
"""

import hashlib
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bridge.tables.codes import grouped

Unchecked = Literal["", "board", "venue", "restored"]
_WHY_UNCHECKED = {
    "board": "the board rolled this game's dice, and those can't be verified",
    "venue": "this game was played with the venue's own dice, and those can't be verified",
    "restored": "this game was restored from a backup, so its dice can't be verified",
}

SHORT_SEAL = 16
"""Digits. A false seed would have to match these 64 bits, and every die that was played."""


def new_seed() -> str:
    return secrets.token_hex(16)


def seal(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def short_seal(whole: str) -> str:
    """Its first digits, in groups that are easy to compare."""
    return grouped(whole[:SHORT_SEAL])


def draw(seed: str, salt: str, number: int) -> int:
    return int.from_bytes(hashlib.sha256(f"{seed}:{salt}:{number}".encode()).digest()[:8])


class Proof(BaseModel):
    """All that it takes to check a finished game's dice."""

    game: str
    seal: str
    seed: str
    salt: str
    board_dice: bool = False
    unchecked: Unchecked = ""
    dice: list[tuple[Annotated[int, Field(ge=1)], int]]
    """Sides and face."""

    def faults(self, announced: str) -> list[str]:
        """What is wrong, given the hash that was announced at the start, whole or short."""
        if why := "board" if self.board_dice else self.unchecked:
            return [_WHY_UNCHECKED[why]]
        digits = re.sub(r"[\s.-]", "", announced).lower()
        if len(digits) < SHORT_SEAL:
            return [f"a check needs at least {SHORT_SEAL} digits of the hash, not {announced!r}"]
        if not seal(self.seed).startswith(digits):
            return [f"the seed's hash is {seal(self.seed)}, not the announced {announced}"]
        return [
            f"die {number + 1}, a d{sides}, showed {face}, but the seed gives {due}"
            for number, (sides, face) in enumerate(self.dice)
            if face != (due := draw(self.seed, self.salt, number) % sides + 1)
        ]


class SeededDice:
    def __init__(self, seed: str, salt: str) -> None:
        self._seed, self._salt = seed, salt
        self.rolled = 0
        """How many dice the line of play has used. An undo winds it back."""
        self.shown: list[tuple[int, int]] = []
        """Sides and face of each die of the command in hand."""
        self._entered: int | None = None

    def supply(self, draws: Sequence[int]) -> None:
        """Numbers that the board has drawn, for which sealed dice have no use."""

    @contextmanager
    def showing(self, face: int | None) -> Iterator[None]:
        """Meanwhile the next die shows this face, if one is given, in place of its own."""
        self._entered = face
        try:
            yield
        finally:
            self._entered = None

    def roll(self, sides: int) -> int:
        own = self._face(sides)
        face, self._entered = self._entered or own, None
        self.rolled += 1
        self.shown.append((sides, face))
        return face

    def _face(self, sides: int) -> int:
        return draw(self._seed, self._salt, self.rolled) % sides + 1


class BoardDice(SeededDice):
    """Uses the numbers that the board's script drew, and keeps them for after an undo."""

    def __init__(self, tape: list[int]) -> None:
        super().__init__("", "")
        self._tape = tape
        self._fresh: list[int] = []

    def supply(self, draws: Sequence[int]) -> None:
        self._fresh = list(draws)
        self._salt = ",".join(map(str, draws))

    def _face(self, sides: int) -> int:
        if self.rolled == len(self._tape):
            # One request can need more dice than the board drew; those are stretched from its own.
            stretched = draw("board", self._salt, self.rolled) % (1 << 24)
            self._tape.append(self._fresh.pop(0) if self._fresh else stretched)
        return self._tape[self.rolled] % sides + 1
