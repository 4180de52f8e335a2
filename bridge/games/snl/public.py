"""What of Mario SNL may leave the room: dice, moves on the board, hearts and tokens.

Only what is listed here is shown. Left out is all that follows from an answer or from the kinds of
pose that someone accepts: who was invited, yes and no, poses, and the refusal dice. So is every
turn that passes without a roll, since those that a pose costs would stand out from the rest. So
are a venue's `say` lines, and its cards, with who was picked for one and how they answered.
"""

from collections.abc import Sequence
from dataclasses import replace

from bridge.games.rules import Event
from bridge.games.snl.rules.effects import EFFECTS
from bridge.games.snl.rules.picks import FOR_A_POSE
from bridge.games.snl.rules.state import Ask, Player, State

_EVENTS = frozenset(
    (
        *("began", "rolled", "space", "box", "bumped", "held_on", "lost", "regained", "won"),
        *("leader_safe", "nobody_hit", "spent", "kept", "resumed", "delayed", "regained_nothing"),
        *("joined", "left", "allowed", "away", "back", "gone", "marked_away", "marked_back"),
        *("granted", "dressed", "outfitted", "egg_set", "turn_given", "option"),
        *("sudden_death", "sit_out", "contest_roll", "contest_lead", "contest_tie", "contest_off"),
        "roll_off",
    )
)
_CAUSES = frozenset(("walk", "pipe", "bill", "rotation", "correction", *EFFECTS)) - {"pull"}
"""Any other move is told without its cause."""

_PLAYER = (
    *("number", "clothes", "space", "egg", "tokens", "away"),
    *("rolls", "climbs", "setbacks", "ladders", "longest_slide"),
)


def _is_public(event: Event) -> bool:
    facts = event.facts
    match event.kind:
        case "moved":
            return bool(facts["by"] in _CAUSES or facts["start"] != facts["end"])
        case "picked" | "no_candidate":
            return not (facts["reason"] in FOR_A_POSE or facts.get("private"))
        case "bill":
            return bool(facts["victims"])
    return event.kind in _EVENTS


def _question(state: State) -> Ask | None:
    ask = state.ask
    if ask is None or state.winner:
        return None
    is_open_pick = ask.kind == "pick" and not (ask.about in FOR_A_POSE or ask.private)
    is_public = state.contest or ask.kind in ("roll", "token") or is_open_pick
    return Ask(ask.kind, ask.seat, ask.about) if is_public else None


class SnlPublic:
    def events(self, events: Sequence[Event]) -> list[Event]:
        return [
            replace(event, facts=event.facts | {"by": ""})
            if event.kind == "moved" and event.facts["by"] not in _CAUSES
            else event
            for event in filter(_is_public, events)
        ]

    def view(self, view: State) -> State:
        return State(
            view.roll_slides,
            view.double_skip,
            {
                seat: Player(**{name: getattr(player, name) for name in _PLAYER})
                for seat, player in view.players.items()
            },
            order=view.order,
            turn=view.turn,
            retaking=view.retaking,
            ask=_question(view),
            halted=view.halted,
            winner=view.winner,
            contest=None if view.winner else view.contest,
            finals=view.finals,
        )
