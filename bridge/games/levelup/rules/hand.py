"""The cards that are played from a hand: when, on what, and to what effect."""

from collections.abc import Callable
from itertools import permutations
from typing import NamedTuple

from bridge.games.levelup.rules import decks, vote
from bridge.games.levelup.rules.staircase import carry, climbers, fall, rise, standing_on
from bridge.games.levelup.rules.state import OUT, TOP, Play, Player, State
from bridge.games.rules import Refused, Seat

Targets = tuple[str, ...]
"""As a command has them: characters by number, players by seat."""


class Card(NamedTuple):
    timely: Callable[[State, Player], bool]
    targets: Callable[[State, Player], list[Targets]]
    act: Callable[[Play, Player, Targets], None]
    characters: int = 0
    """How many characters it is played on."""
    on_player: bool = False


def options(state: State, player: Player, card: str) -> list[Targets]:
    """Every way in which the player can play a card now."""
    rule = PLAYABLE.get(card)
    if rule is None or card not in player.hand or not rule.timely(state, player):
        return []
    return rule.targets(state, player)


def play_card(play: Play, player: Player, card: str, targets: Targets) -> None:
    state = play.state
    if card not in PLAYABLE:
        raise Refused("not_playable")
    rule = PLAYABLE[card]
    if card not in player.hand:
        raise Refused("not_held", card=card)
    if not rule.timely(state, player):
        raise Refused("card_not_now", card=card)
    if targets not in rule.targets(state, player):
        raise Refused("bad_target", card=card)
    # A Thwomp is a vote: it stays secret, and in the hand, until the votes are shown.
    if card != "thwomp":
        decks.spend(play, player, card)
        play.tell("played", player.seat, card=card)
    if state.phase == "move":
        state.phase, state.stays = "done", True
    rule.act(play, player, targets)


def _any_move(state: State, player: Player) -> bool:
    return state.phase == "move"


def _own_move(state: State, player: Player) -> bool:
    return state.phase == "move" and player is state.mover


def _before_voting(state: State, player: Player) -> bool:
    return state.phase == "vote" and not player.vote


def _as_vote(state: State, player: Player) -> bool:
    return state.phase == "vote" and player in vote.awaited(state)


def _when_asked(state: State, player: Player) -> bool:
    return player in vote.asked_to_cancel(state)


def _each(characters: list[int]) -> list[Targets]:
    return [(str(character),) for character in characters]


def _fallers(state: State, player: Player) -> list[Targets]:
    lowest = TOP if state.phase == "vote" else 1
    return _each([character for character, at in enumerate(state.levels) if at >= lowest])


def _pairs(state: State, player: Player) -> list[Targets]:
    on_board = [str(character) for character, at in enumerate(state.levels) if 0 <= at < TOP]
    return list(permutations(on_board, 2))


def _life_mushroom(play: Play, player: Player, targets: Targets) -> None:
    rise(play, int(targets[0]))


def _green_shell(play: Play, player: Player, targets: Targets) -> None:
    fall(play, int(targets[0]))
    if play.state.phase == "vote":
        vote.hand_back(play.state)
        play.tell("vote_ended")
        play.state.phase = "done"


def _one_up(play: Play, player: Player, targets: Targets) -> None:
    carry(play, int(targets[0]), 0, "returned")


def _warp_pipe(play: Play, player: Player, targets: Targets) -> None:
    one, other = map(int, targets)
    here, there = play.state.levels[one], play.state.levels[other]
    carry(play, one, there, "warped")
    carry(play, other, here, "warped")


def _goomba(play: Play, player: Player, targets: Targets) -> None:
    state = play.state
    vote.hand_back(state)
    state.face_up = [other.seat for other in state.players].index(Seat(targets[0]))
    play.tell("handed_back")
    state.ask("vote")


def _thwomp(play: Play, player: Player, targets: Targets) -> None:
    vote.cast(play, player, "thwomp")


def _bob_omb(play: Play, player: Player, targets: Targets) -> None:
    voter = next(other for other in play.state.players if other.seat == targets[0])
    play.tell("cancelled", voter.seat, vote=voter.vote)
    voter.vote = "cancelled"
    vote.last_call(play)


PLAYABLE = {
    "life_mushroom": Card(
        _any_move, lambda state, _: _each(climbers(state)), _life_mushroom, characters=1
    ),
    "green_shell": Card(
        lambda state, player: _any_move(state, player) or _before_voting(state, player),
        _fallers,
        _green_shell,
        characters=1,
    ),
    "one_up": Card(
        _own_move, lambda state, _: _each(standing_on(state, OUT)), _one_up, characters=1
    ),
    "warp_pipe": Card(_own_move, _pairs, _warp_pipe, characters=2),
    "goomba": Card(
        _before_voting,
        lambda state, _: [(other.seat,) for other in state.players],
        _goomba,
        on_player=True,
    ),
    "thwomp": Card(_as_vote, lambda *_: [()], _thwomp),
    "bob_omb": Card(
        _when_asked,
        lambda state, player: [(other.seat,) for other in vote.cancellable(state, player)],
        _bob_omb,
        on_player=True,
    ),
}
