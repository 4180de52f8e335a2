"""What a kind of space or a box's prize does, as data. Ours are in `effects.toml`."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, TypeAdapter, with_config

Who = Literal["self", "pick", "others", "everyone", "row", "leader", "last"]


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class Effect:
    """Each of `who` gets the move, then the clothing, then the skips."""

    who: Who = "self"
    """`row` is the others in the lander's. All who tie for `leader` or `last` count."""
    move: int = 0
    """Spaces forward or back. It is no landing, and never wins."""
    clothes: int = 0
    """Pieces regained or, below 0, lost."""
    skips: Annotated[int, Field(ge=0, le=3)] = 0
    roll_again: bool = False
    """The lander does, after all the rest."""
    deck: str = ""
    """Each of `who` is then dealt a card from it."""
    say: str = ""
    """The venue's words, in which {player} is the lander."""
    icon: str = ""
    """One of the marks that `board_art` draws, or a sign on its sheet."""

    # Only our own kinds need the rest.
    jump: bool = False
    """To the space straight above, in place of a `move`."""
    egg: bool = False
    code: Literal["", "ladder", "slide", "box", "warp", "pull", "swap", "rotate"] = ""
    """The routine in `landing.py` that runs it, where keys can't say what it does."""
    cue: str = ""
    """What is heard as it moves someone."""
    quiet: bool = False
    """Its own phrase tells of the skips, so no event does."""
    box_only: bool = False

    @property
    def has_cost(self) -> bool:
        """Such an effect is a hazard, from which a star or a token can save."""
        return self.move < 0 or self.clothes < 0 or self.skips > 0

    @property
    def has_target(self) -> bool:
        """Whether a board says where each one leads."""
        return self.code in ("ladder", "slide")


_SHIPPED = tomllib.loads((files(__package__) / "effects.toml").read_text(encoding="utf-8"))
EFFECTS = TypeAdapter(dict[str, Effect]).validate_python(_SHIPPED["effects"])
BOX_TABLE: tuple[str, ...] = tuple(_SHIPPED["box_table"])
