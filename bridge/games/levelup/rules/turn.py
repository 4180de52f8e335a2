"""Whom the game waits for, what silence does, and what follows by itself."""

from bridge.games.levelup.rules import blocks, decks, rounds, vote
from bridge.games.levelup.rules.staircase import ABOVE, carry, climbers, standing_on, with_room
from bridge.games.levelup.rules.state import MIDDLE, TOP, UNPLACED, Play, Player, State


def awaited(state: State) -> list[Player]:
    """Empty when the game is over."""
    if state.phase == "vote":
        return vote.awaited(state)
    if state.phase == "cancel":
        return vote.asked_to_cancel(state)
    return [] if state.phase == "over" else [state.mover]


def move(play: Play, character: int) -> None:
    state = play.state
    level = ABOVE[state.levels[character]]
    carry(play, character, level, "moved", state.mover.seat)
    state.moved = character
    state.mover.lost = 0
    state.starter = (state.turn + 1) % len(state.players)
    if play.setup.power_ups == "turn":
        decks.draw(play)
    if state.blocks.get(level):
        state.ask("open")
    else:
        state.phase = "done"


def silence(play: Play, player: Player) -> None:
    """Answer for one who didn't."""
    _SILENCE[play.state.phase](play, player)


def _place_first(play: Play, player: Player) -> None:
    state = play.state
    rounds.place(play, standing_on(state, UNPLACED)[0], with_room(state, rounds.PLACING_LEVELS)[0])


def _lose_move(play: Play, player: Player) -> None:
    player.lost += 1
    play.tell("lost_move", player.seat)
    play.state.phase = "done"


_SILENCE = {
    "place": _place_first,
    "move": _lose_move,
    "open": lambda play, _: blocks.decline(play),
    "pick": lambda play, _: blocks.block_spot(play, with_room(play.state, MIDDLE)[0]),
    "vote": lambda play, player: vote.cast(play, player, "yes"),
    "cancel": vote.decline,
}


def settle(play: Play) -> None:
    """Play on until somebody who is present has to answer."""
    state = play.state
    while state.phase != "over":
        if state.phase == "elected":
            rounds.finish(play)
        elif state.phase == "done" and TOP in state.levels:
            vote.call(play)
        elif state.phase == "done":
            _next_move(play)
        elif state.halted:
            return
        elif not (players := awaited(state)):
            vote.show(play)
        elif players[0].away:
            silence(play, players[0])
        else:
            return


def _next_move(play: Play) -> None:
    state = play.state
    if not climbers(state):
        play.tell("stuck")
        rounds.finish(play)
        return
    if not state.stays:
        _hand_on(play)
    state.stays = False
    state.ask("move")


def _hand_on(play: Play) -> None:
    state = play.state
    if state.interrupted is not None:
        state.turn, state.interrupted = state.interrupted, None
    if state.owed:
        state.turn, state.interrupted = state.owed.pop(0), state.turn
        play.tell("turn_retaken", state.mover.seat)
        return
    state.pass_turn()
    while state.mover.skips:
        state.mover.skips -= 1
        play.tell("skipped", state.mover.seat)
        state.pass_turn()
