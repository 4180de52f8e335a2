"""The game described for `board_art`."""

import hashlib
import json
from collections.abc import Sequence
from functools import cache
from typing import get_args

from board_art.scenes import Figure, Move, SpaceKind, Token, Track, TrackScene
from bridge.games.rules import Event, Seat
from bridge.games.snl.files import BOARD
from bridge.games.snl.files.board import read_board
from bridge.games.snl.rules.setup import GOAL, Board
from bridge.games.snl.rules.state import State
from bridge.games.snl.show.legend import name_of
from bridge.games.snl.show.standings import final_score, marks
from bridge.games.snl.show.wording import SnlStage, awaited
from bridge.text.wording import Wording

TITLE = "Mario SNL"
_MARKS: dict[str, SpaceKind] = {icon: icon for icon in get_args(SpaceKind)}


def track(board: Board, say: Wording) -> Track:
    """Kinds of space that share an icon share a line of the legend."""
    drawn = [
        (space, kind, _MARKS[board.effects[kind].icon])
        for space, kind in board.things()
        if not board.effects[kind].has_target
    ]
    kinds = {kind: mark for _, kind, mark in drawn}
    leads = board.targets.items()
    return Track(
        say.shipped("snl.board", board.name),
        marks=tuple((space, mark) for space, _, mark in drawn),
        ladders=tuple(lead for lead in leads if board.kinds[lead[0]] == "ladder"),
        slides=tuple(lead for lead in leads if board.kinds[lead[0]] == "slide"),
        labels=tuple(board.labels.items()),
        legend=tuple(
            (mark, say.commas(name_of(board, kind, say) for kind in kinds if kinds[kind] == mark))
            for mark in _MARKS.values()
            if mark in kinds.values()
        ),
    )


def edition(board: Board) -> str:
    digest = _digest(board)
    return "" if digest in _shipped_digests() else digest[:4]


def _digest(board: Board) -> str:
    """Uploaded pictures are named after it, so it must never change."""
    spaces = [sorted(each.items()) for each in (board.kinds, board.targets, board.labels)]
    if icons := [(s, board.own[kind].icon) for s, kind in board.kinds.items() if kind in board.own]:
        spaces.append(sorted(icons))
    return hashlib.sha256(
        json.dumps([board.name, sorted(board.stars), spaces]).encode()
    ).hexdigest()


@cache
def _shipped_digests() -> frozenset[str]:
    return frozenset(_digest(read_board(text)) for text in BOARD.shipped.values())


def headline(stage: SnlStage) -> str:
    winner, finals = stage.view.winner, stage.view.finals
    if not winner or stage.view.ask:
        return awaited(stage, "headline")
    name = stage.cast.name(winner)
    if total := _total(stage.view, winner):
        key = "snl.headline.won_sudden_tie" if finals[1:] else "snl.headline.won_sudden"
        return stage.say(key, name=name, total=total)
    return stage.say("snl.headline.won", name=name)


def _total(state: State, seat: Seat) -> int | None:
    """In the Sudden Death that ended the game."""
    return state.finals[0].get(seat) if state.winner and state.finals else None


def _notes(stage: SnlStage, seat: Seat) -> str:
    space = stage.view.players[seat].space
    stood = stage.say("snl.note.space" if space else "snl.note.start", space=space)
    return stage.say.commas([stood] * bool(_total(stage.view, seat)) + marks(stage, seat))


def _last_move(state: State, events: Sequence[Event]) -> Move | None:
    moves = [event for event in events if event.kind == "moved" and event.seat in state.order]
    if not moves:
        return None
    seat = next((move.seat for move in moves if move.facts["by"] == "walk"), moves[0].seat)
    legs = [move.facts for move in moves if move.seat == seat]
    start = legs[0]["start"]
    walked_to = {"walk": (), "pipe": (GOAL,)}.get(legs[0]["by"], (start,))
    return Move(state.players[seat].number, (start, *walked_to, *(leg["end"] for leg in legs)))


def scene(stage: SnlStage, events: Sequence[Event]) -> TrackScene:
    state = stage.view
    tokens = tuple(
        Token(
            stage.cast.art_name(seat),
            state.players[seat].number,
            state.players[seat].space,
            state.players[seat].clothes,
            _notes(stage, seat),
            to_move=seat == state.mover and not (state.winner or state.contest),
            won=seat == state.winner,
            lead=final_score(state, seat),
            total=_total(state, seat),
        )
        for seat in state.order
    )
    board = track(stage.setup.board, stage.say)
    return TrackScene(board, tokens, _last_move(state, events), TITLE, caption=headline(stage))


def story(stage: SnlStage, seat: Seat) -> list[Figure]:
    player = stage.view.players[seat]
    counts = {"rolls": player.rolls, "climbs": player.climbs, "setbacks": player.setbacks}
    return [
        Figure(str(count), stage.say(f"snl.story.{key}", count=count))
        for key, count in counts.items()
    ]
