"""The box table."""

from bridge.games.snl.rules import landing, rotation
from bridge.games.snl.rules.play import Play
from bridge.games.snl.rules.state import Step

TABLE = {
    1: "strip",
    2: "pull",
    3: "steal",
    4: "pull",
    5: "swap",
    6: "warp",
    7: "full_strip",
    8: "pull",
    9: "skip",
    10: "egg",
    11: "roll_again",
    12: "rotate",
}

_EFFECTS: dict[str, landing.Effect] = {
    **landing.SPACES,
    "swap": landing.pick("swap"),
    "skip": landing.hazard("skip"),
    "rotate": rotation.call,
}


def open_box(play: Play, step: Step) -> None:
    again = step.n == 4 and play.setup.options.box_four_rolls_again
    prize = "roll_again" if again else TABLE[step.n]
    play.tell("box", step.seat, what=prize)
    _EFFECTS[prize](play, step.seat)
