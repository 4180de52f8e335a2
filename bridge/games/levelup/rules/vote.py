"""The vote on a character that has reached the top, and the Bob-ombs after it."""

from bridge.games.levelup.rules import decks
from bridge.games.levelup.rules.cards import POWER_UPS
from bridge.games.levelup.rules.staircase import carry
from bridge.games.levelup.rules.state import OUT, TOP, Play, Player, State

AGAINST = ("no", "thwomp")


def candidate(state: State) -> int:
    return state.levels.index(TOP)


def call(play: Play) -> None:
    play.tell("vote", character=candidate(play.state))
    play.state.ask("vote")


def named(state: State) -> Player | None:
    """The one whom a Goomba has named, until they have voted."""
    if state.face_up is None or state.players[state.face_up].vote:
        return None
    return state.players[state.face_up]


def awaited(state: State) -> list[Player]:
    if first := named(state):
        return [first]
    # One who is away counts as YES only at the showing, so they can still come back and vote.
    return [p for p in state.players if not p.vote and (not p.away or state.halted)]


def cast(play: Play, player: Player, vote: str) -> None:
    face_up = player is named(play.state)
    player.vote = vote
    if face_up:
        play.tell("voted_face_up", player.seat, vote=vote)
        play.state.ask("vote")
    else:
        play.tell("voted", player.seat)
        play.whisper("own_vote", player.seat, vote=vote)


def hand_back(state: State) -> None:
    state.face_up = None
    state.last_call = []
    for player in state.players:
        player.vote = ""


def show(play: Play) -> None:
    state = play.state
    for player in state.players:
        player.vote = player.vote or "yes"
        if player.vote == "no":
            player.no -= 1
        elif player.vote == "thwomp":
            decks.spend(play, player, "thwomp")
    play.tell("shown", votes={player.seat: player.vote for player in state.players})
    last_call(play)


def cancellable(state: State, player: Player) -> list[Player]:
    return [other for other in state.players if other is not player and other.vote in AGAINST]


def asked_to_cancel(state: State) -> list[Player]:
    return [state.players[place] for place in state.last_call]


def last_call(play: Play) -> None:
    """Ask for a Bob-omb, or else give the verdict.

    Everyone who holds any Power Up is asked, since all can know who does.
    """
    state = play.state
    if play.setup.counts["bob_omb"]:
        state.last_call = [
            place
            for place, player in enumerate(state.players)
            if cancellable(state, player) and set(player.hand) & set(POWER_UPS)
        ]
    if state.last_call:
        state.ask("cancel")
    else:
        _verdict(play)


def decline(play: Play, player: Player) -> None:
    state = play.state
    if "bob_omb" in player.hand:
        play.whisper("kept_bob_omb", player.seat)
    state.last_call.remove(state.players.index(player))
    if not state.last_call:
        _verdict(play)
    elif "bob_omb" not in player.hand:
        play.whisper("let_stand", player.seat)


def _verdict(play: Play) -> None:
    state = play.state
    votes = {player.vote for player in state.players}
    hand_back(state)
    state.phase = "done"
    if "thwomp" in votes:
        carry(play, candidate(state), 0, "thwomped")
    elif "no" in votes:
        carry(play, candidate(state), OUT, "eliminated")
    else:
        play.tell("elected", character=candidate(state))
        state.phase = "elected"
