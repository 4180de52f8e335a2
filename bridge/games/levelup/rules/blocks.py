"""Opening a ? Block."""

from collections.abc import Callable

from bridge.games.levelup.rules import decks
from bridge.games.levelup.rules.cards import KEPT_BLOCKS
from bridge.games.levelup.rules.staircase import climbers, fall, rise, standing_on, with_room
from bridge.games.levelup.rules.state import MIDDLE, Play


def open_top(play: Play) -> None:
    state = play.state
    decks.shuffle_if_peeked(play)
    card = state.blocks[state.levels[state.moved]].pop(0)
    state.phase = "done"
    # A block that is kept joins a hand, and hands are secret.
    if card in KEPT_BLOCKS:
        play.tell("kept", state.mover.seat)
    else:
        play.tell("opened", state.mover.seat, card=card)
    if play.setup.power_ups == "block":
        decks.draw(play)
    if card in KEPT_BLOCKS:
        decks.keep(play, card)
    else:
        _EFFECTS[card](play)


def decline(play: Play) -> None:
    play.tell("passed", play.state.mover.seat)
    play.state.phase = "done"


def block_spot(play: Play, level: int) -> None:
    play.state.blocked.append(level)
    play.tell("blocked", play.state.mover.seat, level=level)
    play.state.phase = "done"


def _mushroom(play: Play) -> None:
    if play.state.moved in climbers(play.state):
        rise(play, play.state.moved)
    else:
        play.tell("no_room")


def _red_shell(play: Play) -> None:
    fall(play, play.state.moved)


def _empty_block(play: Play) -> None:
    if with_room(play.state, MIDDLE):
        play.state.ask("pick")
    else:
        play.tell("no_room")


def _fire_flower(play: Play) -> None:
    play.state.stays = True
    play.tell("again", play.state.mover.seat)


def _ice_flower(play: Play) -> None:
    play.state.mover.skips += 1
    play.tell("frozen", play.state.mover.seat)


def _bullet_bill(play: Play) -> None:
    for character in standing_on(play.state, play.state.levels[play.state.moved]):
        fall(play, character)


_EFFECTS: dict[str, Callable[[Play], None]] = {
    "mushroom": _mushroom,
    "red_shell": _red_shell,
    "empty_block": _empty_block,
    "super_star": decks.draw,
    "fire_flower": _fire_flower,
    "ice_flower": _ice_flower,
    "bullet_bill": _bullet_bill,
}
