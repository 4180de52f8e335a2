"""Dice that anyone can check, and that come up the same again after an undo.

Die number n of a game is `draw(n) % sides + 1`. For the bridge's dice, draw n is the first eight
bytes of SHA-256 of "SEED:SALT:n". The seed is sealed before the region's salt is known.
"""

import hashlib
import secrets
from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field


def new_seed() -> str:
    return secrets.token_hex(16)


def seal(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def draw(seed: str, salt: str, number: int) -> int:
    return int.from_bytes(hashlib.sha256(f"{seed}:{salt}:{number}".encode()).digest()[:8])


class Proof(BaseModel):
    """All that it takes to check a finished game's dice."""

    game: str
    seal: str
    seed: str
    salt: str
    board_dice: bool = False
    dice: list[tuple[Annotated[int, Field(ge=1)], int]]
    """Sides and face."""

    def faults(self, announced: str) -> list[str]:
        """What is wrong, given the hash that was announced at the start."""
        if self.board_dice:
            return ["the board rolled this game's dice, and those can't be verified"]
        if seal(self.seed) != announced.strip().lower():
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

    def roll(self, sides: int) -> int:
        face = self._face(sides)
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
