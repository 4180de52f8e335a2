"""Scripted avatars, who know the game only from the buttons that they are shown."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial
from random import Random
from typing import TYPE_CHECKING

from bridge.text.wording import languages, wording

if TYPE_CHECKING:  # `choose` must work where the LSL compiler is missing.
    from bridge.sim.place import Avatar, Dialog, Thing

_MENU, _ROLL = "table.button.menu", "snl.button.roll"
_NOT_ANSWERS = {
    _MENU,
    "pace.button.more",
    "house.button.cards_off",
    *("table.button.pause", "table.button.back", "snl.button.back", "levelup.button.back"),
}
# How likely a button is to be pressed, against 1 for any other.
_WEIGHTS = {"snl.button.accept": 6.0, "snl.button.nobody": 0.1, "snl.button.stay": 0.3}


@cache
def _keys() -> dict[str, str]:
    """The catalogue's key for each label that a scripted player treats specially."""
    keys = (_ROLL, *_NOT_ANSWERS, *_WEIGHTS)
    return {wording(language)(key): key for language in languages() for key in keys}


def _key(label: str) -> str:
    """A dialog may put a number before a label."""
    return _keys().get(label.lstrip("0123456789 "), "")


def choose(buttons: Sequence[str], chance: Random) -> str | None:
    """An answer to a question of the game; None for any other dialog."""
    answers = [label for label in buttons if _key(label) not in _NOT_ANSWERS]
    if _MENU not in map(_key, buttons) or not answers:
        return None
    return chance.choices(answers, [_WEIGHTS.get(_key(label), 1.0) for label in answers])[0]


def sit_on_own_token(avatar: Avatar, board: Thing) -> None:
    """If the board has one, going by the start of its label."""
    for link, prim in enumerate(board.prims, 1):
        if prim.sit_target and prim.text.startswith(avatar.name[:10]):
            avatar.sit(board, link)


class Player:
    """Answers each question after a little thought, and rolls in every way that there is."""

    def __init__(self, avatar: Avatar, chance: Random, think: tuple[float, float] = (1, 3)) -> None:
        self.avatar, self.chance, self.think = avatar, chance, think
        self.rolls = 0
        avatar.on_dialog.append(self.see)

    def see(self, dialog: Dialog) -> None:
        self.avatar.region.at(self.chance.uniform(*self.think), partial(self._answer, dialog))

    def _answer(self, dialog: Dialog) -> None:
        avatar = self.avatar
        if dialog is not avatar.dialog:
            return
        label = choose(dialog.buttons, self.chance)
        if label and _key(label) == _ROLL:
            self.roll(dialog)
        elif label:
            avatar.click(label)

    def roll(self, dialog: Dialog) -> None:
        self.rolls += 1
        way = self.chance.choice(["click", "touch", "/roll", "/ROLL2", "/5 roll"])
        if way == "touch":
            self.avatar.touch(dialog.thing)
        elif way == "click":
            self.avatar.click(next(label for label in dialog.buttons if _key(label) == _ROLL))
        else:
            self.avatar.say(way)
