"""How each player stands, and what is in effect."""

from dataclasses import asdict

from board_art.palette import token_colour
from bridge.games.game import spell_value
from bridge.games.show import Row
from bridge.games.snl.options import OPTIONS
from bridge.games.snl.show.wording import SnlStage, clothes, word

_LASTING = ("posed", "token", "tokens")
"""The marks that still mean something after a win."""


def marks(stage: SnlStage, seat: str) -> list[str]:
    """All that hangs over a player, beside their space and clothing."""
    player = stage.view.players[seat]
    counts = {
        "away": player.away,
        "posed": stage.view.pose_of(seat) is not None,
        "skips" if player.skips > 1 else "skip": player.skips,
        "egg": player.egg,
        "may_pass": player.may_pass,
        "tokens" if player.tokens > 1 else "token": player.tokens,
    }
    over = bool(stage.view.winner)
    return [
        word(stage, f"note.{key}", count=count)
        for key, count in counts.items()
        if count and (key in _LASTING or not over)
    ]


def _notes(stage: SnlStage, seat: str) -> str:
    return ", ".join([clothes(stage, stage.view.players[seat].clothes), *marks(stage, seat)])


def rows(stage: SnlStage) -> list[Row]:
    players = stage.view.players
    return [
        Row(seat, str(players[seat].space), _notes(stage, seat), token_colour(players[seat].number))
        for seat in stage.view.order
    ]


def whereabouts(stage: SnlStage, seat: str) -> str:
    state = stage.view
    if seat not in state.order:
        return word(stage, "refused.not_playing")
    space, notes = state.players[seat].space, _notes(stage, seat)
    if space in stage.setup.board.stars:
        notes += ", " + word(stage, "note.star")
    text = word(stage, "note.where" if space else "note.where_start", space=space, list=notes)
    wait = (state.order.index(seat) - state.turn) % len(state.order)
    if wait and not state.winner:
        text += " " + word(stage, "note.turns_until", count=wait)
    return text


def effects(stage: SnlStage) -> str:
    state = stage.view
    values = asdict(stage.setup.options)
    values |= {option.name: getattr(state, option.name) for option in OPTIONS if option.mid_game}
    changed = [
        f"{option.label.lower()} {spell_value(values[option.name])}"
        for option in OPTIONS
        if values[option.name] != option.default
    ]
    board = stage.setup.board.name or word(stage, "note.own_board")
    options = ", ".join(changed) or word(stage, "note.no_options")
    marked = [
        f"{stage.cast.name(seat)}: {', '.join(notes)}."
        for seat in state.order
        if (notes := marks(stage, seat))
    ]
    return " ".join([word(stage, "note.options", board=board, list=options), *marked])
