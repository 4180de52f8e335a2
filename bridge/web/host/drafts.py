"""Trying a file that a host has typed or uploaded, without saving it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from board_art import Scene
from bridge.games.game import Fault, Faults, FileKind
from bridge.games.registry import AnyGame
from bridge.games.textfile import text_of
from bridge.tables.settings import Settings
from bridge.text.pictures import worded
from bridge.web.host.game import new_picture, use

MAX_QUOTED = 200
MAX_GROUPS = 200
ANSWER = "sort."
"""Before the name of a group, in the field that gives its kind."""


@dataclass
class Draft:
    text: str
    faults: Sequence[Fault] = ()
    upload_warnings: list[Fault] = field(default_factory=list)
    """What was left out of a workbook, which the text no longer shows."""
    warnings: list[Fault] = field(default_factory=list)
    unsorted: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The groups whose kinds the host has still to give."""
    scene: Scene | None = None
    texture: str = ""
    """The name of the in-world texture, if using this text calls for a new one."""
    listing: Sequence[Sequence[str]] = ()

    def quoted(self, findings: Sequence[Fault]) -> list[tuple[Fault, str]]:
        """Each fault or warning, with the text of its line."""
        lines = dict(enumerate(self.text.split("\n"), 1))
        return [(found, lines.get(found.line, "")[:120]) for found in findings[:MAX_QUOTED]]


def try_file(
    settings: Settings,
    game: AnyGame,
    kind: FileKind,
    text: str,
    upload: bytes | None,
    form: Mapping[str, str],
) -> Draft:
    """Slow. `text` stays in the editor if the upload holds no text at all."""
    draft = Draft(text)
    try:
        data = text.encode() if upload is None else upload
        draft.text = text_of(kind, data, draft.upload_warnings)
        _sort(draft, kind, form if upload is None else {})
        _preview(draft, settings, game, kind)
    except Faults as error:
        draft.faults = error.faults
    return draft


def _sort(draft: Draft, kind: FileKind, form: Mapping[str, str]) -> None:
    """Raises Faults."""
    if kind.sorter is None or not 0 < len(groups := kind.sorter.groups(draft.text)) <= MAX_GROUPS:
        return
    draft.unsorted = groups
    if all(ANSWER + group in form for group in groups):
        draft.text = kind.sorter.apply(draft.text, [form[ANSWER + group] for group in groups])
        draft.unsorted = {}


def _preview(draft: Draft, settings: Settings, game: AnyGame, kind: FileKind) -> None:
    """Raises Faults."""
    if kind.read:
        kind.read(draft.text, None if draft.unsorted else draft.warnings)
    trial = settings.model_copy(deep=True)
    use(trial, game, kind, draft.text)
    setup = trial.setup(game, {})
    if kind.listing:
        draft.listing = kind.listing(draft.text)
        return
    words = settings.words(settings.language)
    if scene := game.show.backdrop(setup, words):
        draft.scene = worded(game.dress(scene, settings.look(game), words), words)
    draft.texture = new_picture(settings, trial, game)
