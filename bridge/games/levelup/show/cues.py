"""The moments that a terminal may mark with a sound or an effect."""

from collections.abc import Sequence

from bridge.games.levelup.show.describe import LevelUpStage
from bridge.games.rules import Event
from bridge.games.show import Cue


def cues(stage: LevelUpStage, events: Sequence[Event]) -> list[Cue]:
    found = []
    for event in events:
        if event.kind == "vote":
            found.append(Cue("vote", f"character{event.facts['character']}"))
        elif event.kind in ("opened", "kept"):
            found.append(Cue("box", f"character{stage.view.moved}"))
        elif event.kind == "ended":
            found.append(Cue("win"))
    return found
