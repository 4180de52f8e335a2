"""A game as plain data. A character is a place in the roster; a turn, a place in the order."""

from dataclasses import dataclass, field
from typing import Literal

from bridge.games.rules import NO_SEAT, Playing, Seat

CHARACTERS = range(13)
LINEUP_SIZE = 6
ROUNDS = 3
NO_CARDS = {3: 4, 4: 3, 5: 2, 6: 2}
"""By the number of players."""

TOP = 10
LEVELS = (0, 1, 2, 3, 4, 5, TOP)
MIDDLE = (1, 2, 3, 4, 5)
OUT = -1
UNPLACED = -2

Phase = Literal["place", "move", "open", "pick", "vote", "cancel", "over", "done", "elected"]
"""A kind of question, or "over". "done" and "elected" never outlast the command that set them."""


@dataclass(slots=True)
class Setup:
    characters: tuple[str, ...]
    card_names: dict[str, str]
    counts: dict[str, int]
    power_ups: str = "block"
    """What draws one: "block", "star", "turn", or "never" in a scenario without a deck."""
    seconds: int = 30


@dataclass(slots=True)
class Player:
    seat: Seat
    lineup: list[int] = field(default_factory=list)
    hand: list[str] = field(default_factory=list)
    vote: str = ""
    """"yes", "no", "thwomp", or "cancelled" after a Bob-omb."""
    no: int = 0
    score: int = 0
    rounds: tuple[int, ...] = ()
    coins: int = 0
    """Points from coins; counted only when the game ends."""
    skips: int = 0
    lost: int = 0
    """Moves lost to the clock in a row."""
    away: bool = False
    held_for: Seat = NO_SEAT
    """The person whom this bot stands in for."""


@dataclass(slots=True)
class State:
    players: list[Player]
    levels: list[int] = field(default_factory=lambda: [UNPLACED for _ in CHARACTERS])
    """Where each character is."""
    blocks: dict[int, list[str]] = field(default_factory=dict)
    """Face down on each level, top first."""
    blocked: list[int] = field(default_factory=list)
    """A level for each spot that an Empty Block has taken."""
    deck: list[str] = field(default_factory=list)
    discards: list[str] = field(default_factory=list)
    round: int = 1
    phase: Phase = "place"
    number: int = 0
    turn: int = 0
    stays: bool = False
    """The same player moves next: after a card, or by a Fire Flower."""
    starter: int = 0
    """Who starts the next round."""
    moved: int = 0
    """The character of this turn's move."""
    face_up: int | None = None
    """Whom a Goomba has named."""
    last_call: list[int] = field(default_factory=list)
    """Who is still asked for a Bob-omb."""
    owed: list[int] = field(default_factory=list)
    """Who has been given a turn back, and has yet to take it."""
    interrupted: int | None = None
    """While such a turn is taken, the turn that came before it."""
    peeked: list[Seat] = field(default_factory=list)
    """Who has seen a card that an undo put back."""
    bots: int = 0
    """The highest bot number so far."""
    removed: list[Seat] = field(default_factory=list)
    halted: str = ""
    winners: list[Seat] = field(default_factory=list)

    @property
    def mover(self) -> Player:
        return self.players[self.turn]

    def player(self, seat: Seat) -> Player | None:
        for player in self.players:
            if player.seat == seat:
                return player
        return None

    def ask(self, phase: Phase) -> None:
        """Open a question, with a fresh clock."""
        self.phase = phase
        self.number += 1

    def pass_turn(self) -> None:
        self.turn = (self.turn + 1) % len(self.players)


Play = Playing[Setup, State]
