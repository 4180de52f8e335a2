"""Keeping a secret from one who saw it before it was somebody else's (rules 23 and 24)."""

from collections import Counter
from collections.abc import Sequence

from bridge.games.levelup.rules import decks
from bridge.games.levelup.rules.cards import KEPT_BLOCKS, POWER_UPS
from bridge.games.levelup.rules.state import Play, Player, State
from bridge.games.rules import NO_SEAT, Command, Event, Refused, Seat, is_bot

_VOTES = "votes"


def needs_redeal(play: Play, bot: Player, newcomer: Seat) -> bool:
    """Whether another person knows the cards of the bot whose seat `newcomer` takes."""
    if bot.held_for in (NO_SEAT, newcomer):
        return False
    return play.setup.strict_secrets or bot.held_for in play.state.removed


def redeal(play: Play, player: Player) -> None:
    """A new Line Up, as many cards of each sort as before, and any secret vote handed back."""
    state = play.state
    player.lineup = decks.new_lineup(state.players, play.dice)
    if vote_is_secret(state, player):
        player.vote = ""
    # A Thwomp that was voted face up is known to all, and is spent at the showing.
    kept = ["thwomp"] if state.phase == "vote" and player.vote == "thwomp" else []
    old = Counter(player.hand) - Counter(kept)
    player.hand = kept
    power_ups = [card for card in old.elements() if card in POWER_UPS]
    if power_ups:
        pile = decks.shuffled([*state.deck, *state.discards, *power_ups], play.dice)
        player.hand += pile[: len(power_ups)]
        state.deck, state.discards = pile[len(power_ups) :], []
    if blocks := [card for card in old.elements() if card in KEPT_BLOCKS]:
        pile = decks.shuffled((_spare_blocks(play) | Counter(blocks)).elements(), play.dice)
        player.hand += pile[: len(blocks)]
    play.tell("redealt", player.seat)


def _spare_blocks(play: Play) -> Counter[str]:
    """The blocks that can be kept, and are neither in a hand nor on the staircase."""
    state = play.state
    piles = (*state.blocks.values(), *(player.hand for player in state.players))
    in_play = Counter(card for pile in piles for card in pile)
    return Counter({card: play.setup.counts[card] for card in KEPT_BLOCKS}) - in_play


def vote_is_secret(state: State, player: Player) -> bool:
    face_up = state.face_up is not None and state.players[state.face_up] is player
    return bool(player.vote) and state.phase == "vote" and not face_up


def after_undo(events: Sequence[Event]) -> Command | None:
    """The command `seen`, naming the people who saw a card, and the votes if they were shown."""
    seen: list[str] = [event.to for event in events if event.kind == "got" and not is_bot(event.to)]
    if any(event.kind == "shown" for event in events):
        seen.append(_VOTES)
    return Command(NO_SEAT, "seen", tuple(dict.fromkeys(seen))) if seen else None


def seen(play: Play, command: Command) -> None:
    state = play.state
    if command.seat or not command.args:
        raise Refused("unknown")
    state.peeked += [Seat(arg) for arg in command.args if arg not in (_VOTES, *state.peeked)]
    voters = [player for player in state.players if vote_is_secret(state, player)]
    if _VOTES in command.args and voters:
        for player in voters:
            player.vote = ""
        play.tell("votes_seen")
        state.ask("vote")
