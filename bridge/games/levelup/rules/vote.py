"""The vote on a character that has reached the top, and the Bob-ombs after it."""

from bridge.games.levelup.rules import decks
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
    state.face_up = state.bomber = None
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
    ask_bombers(play, 0)


def cancellable(state: State, player: Player) -> list[Player]:
    return [other for other in state.players if other is not player and other.vote in AGAINST]


def ask_bombers(play: Play, first: int) -> None:
    """Ask the next holder of a Bob-omb from place `first` on, or else give the verdict."""
    state = play.state
    for place, player in enumerate(state.players[first:], first):
        if "bob_omb" in player.hand and cancellable(state, player):
            state.bomber = place
            state.ask("cancel")
            return
    _verdict(play)


def decline(play: Play, player: Player) -> None:
    # Only holders are asked, so a pass is as secret as the card.
    play.whisper("kept_bob_omb", player.seat)
    ask_bombers(play, play.state.players.index(player) + 1)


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
