"""The moments that a terminal may mark with a sound or an effect."""

from collections.abc import Iterator, Sequence

from bridge.games.rules import Event
from bridge.games.show import Cue


def cues(events: Sequence[Event]) -> Iterator[Cue]:
    for event in events:
        kind, seat, facts = event.kind, event.seat, event.facts
        if kind in ("rolled", "refusal_die", "contest_roll"):
            yield Cue("die", seat, facts["face"])
        elif kind == "moved" and facts["by"] in ("ladder", "slide"):
            yield Cue(facts["by"], seat)
        elif kind == "bill" and facts["victims"]:
            yield Cue("bullet_bill")
        elif kind == "box":
            yield Cue("box", seat)
        elif kind == "won":
            yield Cue("win", seat)
