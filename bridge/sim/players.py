"""Scripted avatars, who know the game only from the buttons that they are shown."""

from collections.abc import Sequence
from functools import partial
from random import Random

from bridge.sim.avatar import Avatar, Dialog

_NOT_ANSWERS = ("Pause", "Menu", "Back")
# How likely a button is to be pressed, against 1 for any other.
_WEIGHTS = {"Yes": 6.0, "Nobody": 0.1, "Stay": 0.3}


def choose(buttons: Sequence[str], chance: Random) -> str | None:
    """An answer to a question of the game; None for any other dialog."""
    answers = [label for label in buttons if not label.endswith(_NOT_ANSWERS)]
    if "Menu" not in buttons or not answers:
        return None
    return chance.choices(answers, [_WEIGHTS.get(label, 1.0) for label in answers])[0]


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
        if label == "Roll":
            self.roll(dialog)
        elif label:
            avatar.click(label)

    def roll(self, dialog: Dialog) -> None:
        self.rolls += 1
        way = self.chance.choice(["click", "touch", "/roll", "/ROLL2", "/5 roll"])
        if way == "touch":
            self.avatar.touch(dialog.thing)
        elif way == "click":
            self.avatar.click("Roll")
        else:
            self.avatar.say(way)
