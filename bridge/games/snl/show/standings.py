"""How each player stands, and what is in effect."""

from dataclasses import asdict
from functools import lru_cache

from board_art.palette import token_colour
from bridge.games.game import word_value
from bridge.games.rules import Seat
from bridge.games.show import Row
from bridge.games.snl.options import OPTIONS
from bridge.games.snl.rules.corrections import mid_game_options
from bridge.games.snl.rules.setup import GOAL
from bridge.games.snl.rules.state import State
from bridge.games.snl.show.wording import SnlStage, clothes
from bridge.text.wording import Wording

_LASTING = ("posed", "tokens")
"""The marks that still mean something after a win."""


_MARKS = ("away", "posed", "skips", "staying", "egg", "may_pass", "tokens")


def _counts(state: State, seat: Seat) -> tuple[int, ...]:
    """One for each of `_MARKS`."""
    player, posed = state.players[seat], state.pose_of(seat) is not None
    return (
        player.away,
        posed,
        player.skips,
        player.staying,
        player.egg,
        player.may_pass,
        player.tokens,
    )


def _marks(say: Wording, counts: tuple[int, ...], winner: Seat) -> list[str]:
    return [
        say(f"snl.note.{key}", count=int(count))
        for key, count in zip(_MARKS, counts, strict=True)
        if count and (key in _LASTING or not winner)
    ]


def marks(stage: SnlStage, seat: Seat) -> list[str]:
    """All that hangs over a player, beside their space and clothing."""
    return _marks(stage.say, _counts(stage.view, seat), stage.view.winner)


@lru_cache(maxsize=8192)
def _row(
    say: Wording,
    seat: Seat,
    number: int,
    space: int,
    worn: int,
    counts: tuple[int, ...],
    winner: Seat,
) -> Row:
    return Row(
        seat,
        str(space),
        say.commas([say("snl.note.clothes", count=worn), *_marks(say, counts, winner)]),
        token_colour(number),
        number + 1,
        GOAL if seat == winner else space,
        say("snl.note.space" if space else "snl.note.start", space=space),
        say("snl.note.worn", count=worn),
        say("snl.note.posed") if counts[_MARKS.index("posed")] else "",
    )


def row(stage: SnlStage, seat: Seat) -> Row:
    state, say = stage.view, stage.say
    player, counts = state.players[seat], _counts(state, seat)
    plain = _row(say, seat, player.number, player.space, player.clothes, counts, state.winner)
    if not (state.winner and state.finals and seat in state.finals[0]):
        return plain
    total, score = state.finals[0][seat], final_score(state, seat)
    worded = say("snl.note.final_total", total=total)
    return plain._replace(figure=str(total), score=GOAL + score, worded=worded)


def final_score(state: State, seat: Seat) -> int:
    """After Sudden Death, else 0. Those who tied share the top total, so later rolls order them."""
    return sum(totals.get(seat, 0) for totals in state.finals) if state.winner else 0


def whereabouts(stage: SnlStage, seat: Seat) -> str:
    state = stage.view
    if seat not in state.order:
        return stage.say("snl.refused.not_playing")
    space = state.players[seat].space
    notes = [clothes(stage, state.players[seat].clothes), *marks(stage, seat)]
    if space in stage.setup.board.stars:
        notes.append(stage.say("snl.note.star"))
    key = "snl.note.where" if space else "snl.note.where_start"
    text = stage.say(key, space=space, list=stage.say.commas(notes))
    wait = (state.order.index(seat) - state.turn) % len(state.order)
    if wait and not (state.winner or state.contest):
        text += " " + stage.say("snl.note.turns_until", count=wait)
    return text


def effects(stage: SnlStage) -> str:
    state = stage.view
    values = asdict(stage.setup.options)
    values |= mid_game_options(state)
    changed = [
        stage.say(f"snl.changed.{option.name}", value=word_value(stage.say, values[option.name]))
        for option in OPTIONS
        if values[option.name] != option.default
        and not (stage.setup.board.prizes and option.name.startswith("box_"))
    ]
    board = stage.say.shipped("snl.board", stage.setup.board.name) or stage.say(
        "snl.note.own_board"
    )
    options = stage.say.commas(changed) or stage.say("snl.note.no_options")
    marked = [
        stage.say("snl.note.marks", name=stage.cast.name(seat), list=stage.say.commas(notes))
        for seat in state.order
        if (notes := marks(stage, seat))
    ]
    return " ".join([stage.say("snl.note.options", board=board, list=options), *marked])
