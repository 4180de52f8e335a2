"""How each player stands, and what is in effect."""

from dataclasses import asdict

from board_art.palette import token_colour
from bridge.games.game import word_value
from bridge.games.rules import Seat
from bridge.games.show import Row
from bridge.games.snl.options import OPTIONS
from bridge.games.snl.rules.corrections import mid_game_options
from bridge.games.snl.rules.setup import GOAL
from bridge.games.snl.show.wording import SnlStage, clothes

_LASTING = ("posed", "tokens")
"""The marks that still mean something after a win."""


def marks(stage: SnlStage, seat: Seat) -> list[str]:
    """All that hangs over a player, beside their space and clothing."""
    player = stage.view.players[seat]
    counts = {
        "away": player.away,
        "posed": stage.view.pose_of(seat) is not None,
        "skips": player.skips,
        "staying": player.staying,
        "egg": player.egg,
        "may_pass": player.may_pass,
        "tokens": player.tokens,
    }
    over = bool(stage.view.winner)
    return [
        stage.say(f"snl.note.{key}", count=int(count))
        for key, count in counts.items()
        if count and (key in _LASTING or not over)
    ]


def _notes(stage: SnlStage, seat: Seat) -> list[str]:
    return [clothes(stage, stage.view.players[seat].clothes), *marks(stage, seat)]


def row(stage: SnlStage, seat: Seat) -> Row:
    player = stage.view.players[seat]
    return Row(
        seat,
        str(player.space),
        stage.say.commas(_notes(stage, seat)),
        token_colour(player.number),
        number=player.number + 1,
        score=GOAL if seat == stage.view.winner else player.space,
        worded=stage.say(
            "snl.note.space" if player.space else "snl.note.start", space=player.space
        ),
    )


def whereabouts(stage: SnlStage, seat: Seat) -> str:
    state = stage.view
    if seat not in state.order:
        return stage.say("snl.refused.not_playing")
    space, notes = state.players[seat].space, _notes(stage, seat)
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
