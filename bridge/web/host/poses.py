"""The Game page's fields for the animations that a host has dropped into a board."""

from collections.abc import Sequence
from hashlib import sha256

from bridge.doctor import Checkup
from bridge.games.extras import Dropped
from bridge.games.game import Option
from bridge.games.registry import AnyGame
from bridge.tables.settings import Settings
from bridge.web.host.fields import Field
from bridge.web.host.visit import Visit

NOT_OFFERED = "none"


def fields(settings: Settings, game: AnyGame, boards: Sequence[Checkup]) -> list[tuple[Field, str]]:
    """One for each pose, with the kind that is saved."""
    return [found[1:] for found in _found(settings, game, boards)]


def save(visit: Visit, settings: Settings, game: AnyGame, boards: Sequence[Checkup]) -> None:
    """Raises FormError."""
    for pose, field, saved in _found(settings, game, boards):
        kind = str(field.read(visit, saved))
        for name in pose.animations:
            settings.animations.pop(name, None)
        if kind != NOT_OFFERED:
            settings.animations |= dict.fromkeys(pose.animations, kind)


def _found(
    settings: Settings, game: AnyGame, boards: Sequence[Checkup]
) -> list[tuple[Dropped, Field, str]]:
    held, given = {name for board in boards for name in board.info.animations}, settings.animations
    if not (game.poses and (held or given)):
        return []
    found, setup = [], settings.setup(game, {})
    for pose in game.poses.sort(setup, {*held, *given}):
        kinds = {given.get(name, NOT_OFFERED) for name in pose.animations}
        saved = kinds.pop() if pose.kinds and len(kinds) == 1 else NOT_OFFERED
        words = {NOT_OFFERED: "Not offered"} | {
            kind: f"{kind}: {'for everyone' if is_on else 'only for players who opt in'}"
            for kind, is_on in pose.kinds.items()
        }
        hint = f"A pair: {' and '.join(pose.animations)}." if len(pose.animations) > 1 else ""
        if not held.issuperset(pose.animations):
            hint += " It is no longer in a board."
        elif not pose.kinds:
            hint += " Rename it in the board: its name is taken, too like another, or too long."
        name = f"{game.key}.pose.{sha256('|'.join(pose.animations).encode()).hexdigest()[:12]}"
        option = Option(
            name, pose.name, NOT_OFFERED, list(words), hint=hint, words=dict(words.items())
        )
        found.append((pose, Field(name, option), saved))
    return found
