"""A move as it is seen and heard: the die, each leg of a token's way, and the signs left behind."""

from collections.abc import Iterator, Sequence

from board_art.atlas.cells import SIGNS
from bridge.games.rules import Event, Seat
from bridge.games.show import Cue, Trail
from bridge.games.snl.show import markers, pieces
from bridge.games.snl.show.wording import SnlStage

_DICE = ("rolled", "refusal_die", "contest_roll")
_LEGS = {
    "ladder": "ladder",
    "goomba": "ladder",
    "slide": "slide",
    "pipe": "slide",
    "pull": "pulled",
}
_MAX_FRAMES = 3


def motion(stage: SnlStage, events: Sequence[Event]) -> Iterator[Trail | Cue]:
    moves = (event for event in events if event.kind == "moved")
    last_legs = {
        e.seat: e for e in moves if e.facts["start"] != e.facts["end"] or e.facts["by"] == "pipe"
    }
    for event in events:
        kind, seat, facts = event.kind, event.seat, event.facts
        if kind in _DICE:
            yield Cue("die", seat, facts["face"])
        elif kind == "moved" and seat in stage.view.order:
            if facts["by"] in _LEGS:
                yield Cue(_LEGS[facts["by"]], seat)
            if trail := pieces.trail(stage.view, event, last=event is last_legs.get(seat)):
                yield trail
        elif kind == "bill" and facts["victims"]:
            yield Cue("bullet_bill", markers.BILL.key, prop=markers.BILL)
            yield markers.BILLS_FLIGHT
        elif kind == "posed":
            yield Cue("agreed", seat)
        elif kind in ("box", "began", "won"):
            yield Cue({"began": "start", "won": "win"}.get(kind, kind), seat)
    yield from _left_behind(stage, events)


def _left_behind(stage: SnlStage, events: Sequence[Event]) -> Iterator[Cue]:
    """A frame where each who has moved must now stand, and a sign for what the space did."""
    state, arrived, signs = stage.view, dict[Seat, None](), []
    for event in events:
        if event.seat not in state.order:
            continue
        # One who is pulled need go nowhere until they have said yes.
        if event.kind == "posed" or (event.kind == "moved" and event.facts["by"] != "pull"):
            arrived[event.seat] = None
        elif event.kind in ("space", "box"):
            signs.append((event.seat, what if (what := event.facts["what"]) in SIGNS else "box"))
    for index, seat in enumerate(list(arrived)[:_MAX_FRAMES]):
        if state.players[seat].space:
            yield Cue("stand", seat, prop=markers.frame(state, seat, index))
    if signs and not state.winner:
        yield Cue("sign", signs[-1][0], prop=markers.sign(state, *signs[-1]))
