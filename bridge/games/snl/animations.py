"""What the board plays for a pose."""

from bridge.games.extras import Part
from bridge.games.snl.rules.setup import Setup

BUILT_IN = {
    ("D1", "dance"): Part("dance1", 2.6),
}
"""By name and kind, the animations that every grid has. Each starts again just before it fades."""


def parts(setup: Setup, name: str, kind: str) -> tuple[Part, Part] | None:
    """That of the one who asks, and that of everyone else; None if the board has none."""
    part = BUILT_IN.get((name, kind))
    return (part, part) if part else None
