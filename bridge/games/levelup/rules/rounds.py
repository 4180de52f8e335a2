"""A round's deal, its placing and its scoring."""

from bridge.games.levelup.rules import decks
from bridge.games.levelup.rules.cards import COINS
from bridge.games.levelup.rules.staircase import carry, standing_on
from bridge.games.levelup.rules.state import (
    CHARACTERS,
    NO_CARDS,
    OUT,
    ROUNDS,
    UNPLACED,
    Play,
    Player,
    State,
)

PLACINGS = {3: 4, 4: 3, 5: 2, 6: 2}
"""Each player's, by the number of players."""
PLACING_LEVELS = (1, 2, 3, 4)
MOON = 33


def begin(play: Play) -> None:
    state = play.state
    state.levels = [UNPLACED for _ in CHARACTERS]
    state.blocks, state.blocked = {}, []
    state.turn, state.stays = state.starter, False
    state.owed, state.interrupted = [], None
    play.tell("round", round=state.round)
    for player in state.players:
        player.lineup = decks.new_lineup(state.players, play.dice)
        player.no, player.skips = NO_CARDS[len(state.players)], 0
        tell_cards(play, player)
    state.ask("place")


def tell_cards(play: Play, player: Player) -> None:
    play.whisper(
        "dealt", player.seat, lineup=list(player.lineup), hand=sorted(player.hand), no=player.no
    )


def place(play: Play, character: int, level: int) -> None:
    state = play.state
    carry(play, character, level, "placed", state.mover.seat)
    state.pass_turn()
    rest = standing_on(state, UNPLACED)
    if len(CHARACTERS) - len(rest) < PLACINGS[len(state.players)] * len(state.players):
        state.ask("place")
        return
    for other in rest:
        state.levels[other] = 0
    decks.lay_blocks(play)
    play.tell("laid", rest=rest)
    state.ask("move")


def worth(state: State, player: Player) -> int:
    """What a Line Up would score as the staircase stands."""
    return sum(max(state.levels[character], 0) for character in player.lineup)


def finish(play: Play) -> None:
    state = play.state
    last = state.round == ROUNDS
    moons = [player.seat for player in state.players if last and not worth(state, player)]
    for player in state.players:
        points = MOON if player.seat in moons else worth(state, player)
        player.rounds += (points,)
        player.score += points
        levels = [state.levels[character] for character in player.lineup]
        play.whisper("tally", player.seat, lineup=list(player.lineup), levels=levels, points=points)
    points_by_seat = {player.seat: player.rounds[-1] for player in state.players}
    play.tell(
        "scored",
        round=state.round,
        points=points_by_seat,
        moons=moons,
        lineups={player.seat: list(player.lineup) for player in state.players},
        levels=list(state.levels),
        blocked=list(state.blocked),
    )
    if last:
        _end_game(play)
    else:
        state.round += 1
        begin(play)


def _end_game(play: Play) -> None:
    state = play.state
    ranks = {}
    for player in state.players:
        player.coins = sum(COINS.get(card, 0) for card in player.hand)
        player.score += player.coins
        on_board = sum(state.levels[character] != OUT for character in player.lineup)
        ranks[player.seat] = (player.score, on_board)
    best = max(ranks.values())
    state.winners = [seat for seat, rank in ranks.items() if rank == best]
    state.phase = "over"
    tied = sum(score == best[0] for score, _ in ranks.values())
    play.tell("ended", tie_broken=tied > len(state.winners))
