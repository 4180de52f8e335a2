"""The one place where secrets are stripped."""

from dataclasses import replace

from bridge.games.levelup.rules.cards import HIDDEN
from bridge.games.levelup.rules.secrecy import vote_is_secret
from bridge.games.levelup.rules.state import Player, State
from bridge.games.rules import Seat


def view(state: State, seat: Seat) -> State:
    """A copy, which later commands leave as it is."""
    # Only holders are asked for a Bob-omb, so who is asked is part of their hand.
    asked = state.bomber is not None and state.players[state.bomber].seat == seat
    return replace(
        state,
        players=[_player(state, player, seat) for player in state.players],
        blocks={level: [HIDDEN] * len(pile) for level, pile in state.blocks.items()},
        deck=[],
        bomber=state.bomber if asked else None,
        levels=list(state.levels),
        blocked=list(state.blocked),
        discards=list(state.discards),
        last_call=list(state.last_call),
        owed=list(state.owed),
        peeked=list(state.peeked),
        removed=list(state.removed),
    )


def _player(state: State, player: Player, seat: Seat) -> Player:
    if player.seat == seat:
        return replace(player, hand=list(player.hand))
    secret = vote_is_secret(state, player)
    return replace(player, lineup=[], hand=[], vote=HIDDEN if secret else player.vote)
