"""What a player can say: each answer's checks, and the list of those that are legal now."""

from collections.abc import Callable
from typing import NamedTuple

from bridge.games.levelup.rules import blocks, hand, rounds, turn, vote
from bridge.games.levelup.rules.staircase import ABOVE, climbers, standing_on, with_room
from bridge.games.levelup.rules.state import CHARACTERS, MIDDLE, OUT, UNPLACED, Play, Player, State
from bridge.games.rules import Command, Refused, Seat

_CHARACTERS = {str(character): character for character in CHARACTERS}


class Answer(NamedTuple):
    questions: tuple[str, ...]
    args: int
    act: Callable[..., None]


def answer(play: Play, command: Command) -> None:
    state = play.state
    seat, verb, args = command
    player = state.player(seat)
    if verb not in _ANSWERS and verb != "play":
        raise Refused("unknown")
    if player is None:
        raise Refused("not_playing")
    if state.halted or player.away:
        raise Refused("halted" if state.halted else "away")
    if verb == "play":
        hand.play_card(play, player, args[0] if args else "", tuple(args[1:]))
        return
    rule = _ANSWERS[verb]
    if state.phase == "vote" and player.vote and "vote" in rule.questions:
        raise Refused("voted")
    if player not in turn.awaited(state):
        raise Refused("not_asked")
    if state.phase not in rule.questions:
        raise Refused("not_now")
    if len(args) != rule.args:
        raise Refused("unknown")
    rule.act(play, player, *args)


def legal(state: State, seat: Seat) -> list[Command]:
    """All that a seat can say now, cards included. Its own view is enough."""
    player = state.player(seat)
    if player is None or player.away or state.halted:
        return []
    said = _OPTIONS[state.phase](state, player) if player in turn.awaited(state) else []
    for card in sorted(set(player.hand)):
        said += [("play", card, *targets) for targets in hand.options(state, player, card)]
    return [Command(seat, words[0], words[1:]) for words in said]


def _character(text: str) -> int:
    if text not in _CHARACTERS:
        raise Refused("no_character")
    return _CHARACTERS[text]


def _level_with_room(state: State, text: str, levels: tuple[int, ...]) -> int:
    if text not in map(str, levels):
        raise Refused("no_level", highest=levels[-1])
    if not with_room(state, [int(text)]):
        raise Refused("level_full", level=int(text))
    return int(text)


def _place(play: Play, player: Player, who: str, where: str) -> None:
    character = _character(who)
    if play.state.levels[character] != UNPLACED:
        raise Refused("placed", character=character)
    rounds.place(play, character, _level_with_room(play.state, where, rounds.PLACING_LEVELS))


def _up(play: Play, player: Player, who: str) -> None:
    character = _character(who)
    level = play.state.levels[character]
    if level == OUT:
        raise Refused("eliminated", character=character)
    if not with_room(play.state, [ABOVE[level]]):
        raise Refused("level_full", level=ABOVE[level])
    turn.move(play, character)


def _pick(play: Play, player: Player, where: str) -> None:
    blocks.block_spot(play, _level_with_room(play.state, where, MIDDLE))


def _no(play: Play, player: Player) -> None:
    if not player.no:
        raise Refused("no_cards")
    vote.cast(play, player, "no")


_ANSWERS = {
    "place": Answer(("place",), 2, _place),
    "up": Answer(("move",), 1, _up),
    "open": Answer(("open",), 0, lambda play, _: blocks.open_top(play)),
    "pass": Answer(("open", "cancel"), 0, turn.silence),
    "pick": Answer(("pick",), 1, _pick),
    "yes": Answer(("vote",), 0, lambda play, player: vote.cast(play, player, "yes")),
    "no": Answer(("vote",), 0, _no),
}

_OPTIONS: dict[str, Callable[[State, Player], list[tuple[str, ...]]]] = {
    "place": lambda state, _: [
        ("place", str(character), str(level))
        for level in with_room(state, rounds.PLACING_LEVELS)
        for character in standing_on(state, UNPLACED)
    ],
    "move": lambda state, _: [("up", str(character)) for character in climbers(state)],
    "open": lambda *_: [("open",), ("pass",)],
    "pick": lambda state, _: [("pick", str(level)) for level in with_room(state, MIDDLE)],
    "vote": lambda _, player: [("yes",), ("no",)] if player.no else [("yes",)],
    "cancel": lambda *_: [("pass",)],
}
