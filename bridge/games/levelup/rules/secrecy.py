"""Secrets: what a seat may see, and keeping one from somebody who saw it (rules 16 and 17)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bridge.games.levelup.rules import decks
from bridge.games.levelup.rules.cards import HIDDEN, KEPT_BLOCKS, POWER_UPS
from bridge.games.levelup.rules.state import Play, Player, State
from bridge.games.rules import NO_SEAT, Command, Event, Refused, Seat, is_bot

_VOTES, _DICE = "votes", "dice:"
_SHOWS = {"shown": _VOTES, "round": _DICE, "redealt": _DICE}
_MOST_DICE = 5000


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


def after_undo(events: Sequence[Event], dice: int) -> Command | None:
    """The command `seen`. It names the people who saw a card, the votes if they were shown,
    and the dice that are spent if they dealt someone a Line Up or shuffled what they then drew."""
    seen: list[str] = []
    for event in events:
        if event.kind == "got" and not is_bot(event.to):
            seen += [event.to, _DICE] if dice else [event.to]
        elif event.kind == "seen":
            seen += event.facts["things"]
        elif event.kind in _SHOWS:
            seen.append(_SHOWS[event.kind])
    args = [f"{_DICE}{min(dice, _MOST_DICE)}" if arg == _DICE else arg for arg in seen]
    return Command(NO_SEAT, "seen", tuple(dict.fromkeys(args))) if seen else None


def seen(play: Play, command: Command) -> None:
    state = play.state
    counts = [arg.removeprefix(_DICE) for arg in command.args if arg.startswith(_DICE)]
    if command.seat or not command.args:
        raise Refused("unknown")
    if not all(n.isdecimal() and len(n) < 6 and int(n) <= _MOST_DICE for n in counts):
        raise Refused("unknown")
    things = [_DICE if arg.startswith(_DICE) else arg for arg in command.args]
    play.tell("seen", things=things)
    # The same dice again could deal one player what another has read.
    for _ in range(max(map(int, counts), default=0)):
        play.dice.roll(2)
    state.peeked += [Seat(arg) for arg in things if arg not in (_VOTES, _DICE, *state.peeked)]
    voters = [player for player in state.players if vote_is_secret(state, player)]
    if _VOTES in things and voters:
        for player in voters:
            player.vote = ""
        play.tell("votes_seen")
        state.ask("vote")


def view(state: State, seat: Seat) -> State:
    """The state without what `seat` may not know. A copy, which later commands leave as it is."""
    return replace(
        state,
        players=[_as_seen(state, player, seat) for player in state.players],
        blocks={level: [HIDDEN] * len(pile) for level, pile in state.blocks.items()},
        deck=[],
        levels=list(state.levels),
        blocked=list(state.blocked),
        discards=list(state.discards),
        last_call=list(state.last_call),
        owed=list(state.owed),
        peeked=list(state.peeked),
        removed=list(state.removed),
    )


def _as_seen(state: State, player: Player, seat: Seat) -> Player:
    if player.seat == seat:
        return replace(player, hand=list(player.hand))
    secret = vote_is_secret(state, player)
    return replace(player, lineup=[], hand=[], vote=HIDDEN if secret else player.vote)
