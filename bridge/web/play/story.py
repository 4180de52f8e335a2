"""What has happened since a page last looked, as the steps that its script plays in order."""

from collections.abc import Iterable, Mapping
from typing import Any

from bridge.games.show import Cue, Trail
from bridge.inworld.motion import CUES
from bridge.web import pages
from bridge.web.play import board
from bridge.web.play.sessions import Step

_MOMENTS = frozenset(
    pages.TEMPLATES.list_templates(filter_func=lambda name: name.startswith("play/moments/"))
)


def steps(happened: Iterable[Step], values: Mapping[str, Any]) -> list[dict[str, Any]]:
    """`values` are those of the page's templates. Lines told to someone else are left out."""
    readable = {entry.number for entry in values["entries"]}
    return [
        _step(step, values) for step in happened if not isinstance(step, int) or step in readable
    ]


def _step(step: Step, values: Mapping[str, Any]) -> dict[str, Any]:
    if isinstance(step, Trail):
        return {"key": step.key, "way": list(map(board.place, step.points)), "pace": step.pace}
    if isinstance(step, Cue):
        name = f"play/moments/{step.kind}.html"
        html = (
            pages.TEMPLATES.get_template(name).render(values, cue=step) if name in _MOMENTS else ""
        )
        sound = CUES[step.kind].sound if step.kind in CUES else ""
        return {
            "cue": step.kind,
            "key": step.key,
            "value": step.value,
            "sound": sound,
            "html": html,
        }
    return {"line": step}
