"""What a table has lately said and shown, kept in memory for its private pages."""

import secrets
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from bridge.commands.context import Context
from bridge.commands.narration import MARK
from bridge.commands.outputs import Forgotten, Link, Output, Say, Tell
from bridge.games.rules import NO_SEAT
from bridge.games.show import Cue, Stage, Trail
from bridge.tables.match import read_move, read_state
from bridge.tables.people import AvatarKey

MAX_LINES = 200
MAX_MOTIONS = 40


class Entry(NamedTuple):
    number: int
    text: str
    private: bool = False
    url: str = ""


class Journal:
    def __init__(self, ctx: Context) -> None:
        """It starts with what the match's last moves said, since nothing else is stored."""
        self._id = secrets.token_hex(4)
        self._changes = self._count = 0
        self._lines: deque[tuple[int, Say | Tell | Link]] = deque(maxlen=MAX_LINES)
        self._motions: deque[tuple[int, Trail | Cue]] = deque(maxlen=MAX_MOTIONS)
        for output in _retold(ctx):
            self.add(output)

    @property
    def cursor(self) -> str:
        """Differs after each change. A page hands it back to say what it has."""
        return f"{self._id}.{self._changes}"

    def add(self, output: Output) -> None:
        self._count += 1
        match output:
            case Forgotten():
                self._lines.clear()
            case Trail() | Cue():
                self._motions.append((self._changes, output))
            case Say() | Tell() | Link(secret=False):
                self._lines.append((self._count, output))

    def note_change(self) -> None:
        self._changes += 1

    def entries(self, language: str, reader: AvatarKey | None) -> list[Entry]:
        """Open chat and what was told to `reader`, newest first."""
        entries = []
        for number, line in reversed(self._lines):
            if isinstance(line, Say):
                text = line.translations.get(language, line.text)
                entries.append(Entry(number, text.removeprefix(MARK)))
            elif line.to == reader:
                url = line.url if isinstance(line, Link) else ""
                entries.append(Entry(number, line.text, True, url))
        return entries

    def motions_since(self, cursor: str) -> list[Trail | Cue]:
        journal, _, changes = cursor.partition(".")
        if journal != self._id or not changes.isdecimal():
            return []
        return [motion for change, motion in self._motions if change >= int(changes)]


def _retold(ctx: Context) -> Iterator[Say]:
    if match := ctx.table.match:
        languages = {ctx.language, *map(ctx.table.language_of, ctx.audience())}
        for row in match.log:
            if events := read_move(row).events:
                view = match.rules.view(read_state(match.game, row), NO_SEAT)
                told = {}
                for language in languages:
                    names = match.names.in_language(language)
                    stage = Stage(match.setup, view, names, ctx.theme, language=language)
                    stage.practice = ctx.place.practice
                    lines = match.game.show.narrate(stage, events)
                    told[language] = [line.text for line in lines if not line.to]
                for index, text in enumerate(told[ctx.language]):
                    yield Say(text, {language: own[index] for language, own in told.items()})
