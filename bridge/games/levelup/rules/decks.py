"""All the chance in the game: shuffles, deals and draws."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TypeVar

from bridge.games.levelup.rules.cards import BLOCKS, POWER_UPS
from bridge.games.levelup.rules.staircase import free_spots
from bridge.games.levelup.rules.state import CHARACTERS, LINEUP_SIZE, MIDDLE, Play, Player, Setup
from bridge.games.rules import Dice

T = TypeVar("T")

_LINEUPS = {lineup: n for n, lineup in enumerate(combinations(CHARACTERS, LINEUP_SIZE))}
_BY_NUMBER = list(_LINEUPS)


def _take(pile: list[T], dice: Dice) -> T:
    return pile.pop(dice.roll(len(pile)) - 1 if len(pile) > 1 else 0)


def shuffled(things: Iterable[T], dice: Dice) -> list[T]:
    pile = list(things)
    return [_take(pile, dice) for _ in range(len(pile))]


def power_deck(setup: Setup, dice: Dice) -> list[str]:
    return shuffled((card for card in POWER_UPS for _ in range(setup.counts[card])), dice)


def new_lineup(players: Sequence[Player], dice: Dice) -> list[int]:
    """One that nobody holds. A single roll, so that no run of dice can keep it dealing."""
    taken = sorted({_LINEUPS[tuple(player.lineup)] for player in players if player.lineup})
    number = dice.roll(len(_LINEUPS) - len(taken)) - 1
    for held in taken:
        number += held <= number
    return list(_BY_NUMBER[number])


def lay_blocks(play: Play) -> None:
    state = play.state
    held = Counter(card for player in state.players for card in player.hand)
    pile = [card for card in BLOCKS for _ in range(play.setup.counts[card] - held[card])]
    for level in MIDDLE:
        count = min(free_spots(state, level), len(pile))
        state.blocks[level] = [_take(pile, play.dice) for _ in range(count)]


def shuffle_if_peeked(play: Play) -> None:
    """Before the mover takes a card that another may have seen, shuffle all that is face down."""
    state = play.state
    if not set(state.peeked) - {state.mover.seat}:
        return
    state.peeked = []
    state.deck = shuffled(state.deck, play.dice)
    blocks = shuffled((card for pile in state.blocks.values() for card in pile), play.dice)
    state.blocks = {level: [blocks.pop() for _ in pile] for level, pile in state.blocks.items()}


def draw(play: Play) -> None:
    """The mover draws a Power Up, if there is one left."""
    state = play.state
    if play.setup.power_ups == "never":
        return
    shuffle_if_peeked(play)
    if not state.deck:
        state.deck, state.discards = shuffled(state.discards, play.dice), []
    if state.deck:
        play.tell("drew", state.mover.seat)
        keep(play, state.deck.pop(0))


def keep(play: Play, card: str) -> None:
    mover = play.state.mover
    mover.hand.append(card)
    play.whisper("got", mover.seat, card=card, hand=sorted(mover.hand), lineup=list(mover.lineup))


def spend(play: Play, player: Player, card: str) -> None:
    player.hand.remove(card)
    # A spent block needs no pile: each round lays out those that nobody holds.
    if card in POWER_UPS:
        play.state.discards.append(card)
