"""How each player stands, and what is in effect."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import lru_cache
from operator import attrgetter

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

_COUNTED = ("skips", "staying", "egg", "may_pass", "tokens")
_MARKS = ("away", "posed", *_COUNTED)
_facts = attrgetter("number", "space", "clothes", "away", *_COUNTED)
"""All of a player that their row tells of, but for their pose."""


def _marks(say: Wording, facts: tuple[int, ...], posed: bool, winner: Seat) -> list[str]:
    _, _, _, away, *counts = facts
    return [
        say(f"snl.note.{key}", count=int(count))
        for key, count in zip(_MARKS, (away, posed, *counts), strict=True)
        if count and (key in _LASTING or not winner)
    ]


def marks(stage: SnlStage, seat: Seat) -> list[str]:
    """All that hangs over a player, beside their space and clothing."""
    state, posed = stage.view, stage.view.pose_of(seat) is not None
    return _marks(stage.say, _facts(state.players[seat]), posed, state.winner)


@lru_cache(maxsize=8192)
def _row(say: Wording, seat: Seat, facts: tuple[int, ...], posed: bool, winner: Seat) -> Row:
    number, space, worn, *_ = facts
    return Row(
        seat,
        str(space),
        say.commas([say("snl.note.clothes", count=worn), *_marks(say, facts, posed, winner)]),
        token_colour(number),
        number + 1,
        GOAL if seat == winner else space,
        say("snl.note.space" if space else "snl.note.start", space=space),
        say("snl.note.worn", count=worn),
        say("snl.note.posed") if posed else "",
    )


def rows(stage: SnlStage, seats: Iterable[Seat]) -> list[Row]:
    state, say = stage.view, stage.say
    players, winner = state.players, state.winner
    posed = {seat for pose in state.poses for seat in pose.seats}
    plain = [_row(say, seat, _facts(players[seat]), seat in posed, winner) for seat in seats]
    return [_with_total(stage, row) for row in plain] if winner and state.finals else plain


def _with_total(stage: SnlStage, row: Row) -> Row:
    """After Sudden Death, for one who rolled in it."""
    if (total := stage.view.finals[0].get(row.seat)) is None:
        return row
    score = GOAL + final_score(stage.view, row.seat)
    worded = stage.say("snl.note.final_total", total=total)
    return row._replace(figure=str(total), score=score, worded=worded)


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
