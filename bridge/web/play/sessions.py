"""The way from a page to its table, be that a board's or a practice table."""

import asyncio
import secrets
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from typing import NamedTuple
from weakref import WeakKeyDictionary

from aiohttp import web

from bridge.clock import Clock, let_go
from bridge.commands.context import Context
from bridge.commands.narration import MARK
from bridge.commands.outputs import Forgotten, Link, Output, Outputs, Say, Tell
from bridge.games.rules import NO_SEAT
from bridge.games.show import Cue, Stage, Trail
from bridge.inworld import wire
from bridge.inworld.session import BoardSession
from bridge.store import tickets
from bridge.tables.match import read_move, read_state
from bridge.tables.people import AvatarKey
from bridge.web.context import Bridge
from bridge.web.play.practice import PracticeSession

MAX_LINES = 200
MAX_STEPS = 80


Session = BoardSession | PracticeSession

QUIET_SECONDS = wire.MAX_HOLD + 15
"""A board that has not called for this long no longer vouches for who is there."""

MAX_PRACTICES = 200
MAX_PRACTICES_EACH = 3
"""For one venue. A further one clears the one that was used least lately."""


class Entry(NamedTuple):
    number: int
    text: str
    private: bool = False
    url: str = ""


Step = Trail | Cue | int
"""A number is that of a line."""


class Journal:
    def __init__(self, ctx: Context) -> None:
        """It starts with what the match's last moves said, since nothing else is stored."""
        self._id = secrets.token_hex(4)
        self._changes = self._count = 0
        self._lines: deque[tuple[int, Say | Tell | Link]] = deque(maxlen=MAX_LINES)
        self._steps: deque[tuple[int, Step]] = deque(maxlen=MAX_STEPS)
        for output in _retold(ctx):
            self.add(output)
        self._steps.clear()

    @property
    def cursor(self) -> str:
        """Differs after each change. A page hands it back to say what it has."""
        return f"{self._id}.{self._changes}"

    @property
    def opening(self) -> str:
        """The cursor of a page that has just loaded. It is still told how its table was set up."""
        return f"{self._id}.0" if self._changes == 1 else self.cursor

    def add(self, output: Output) -> None:
        self._count += 1
        match output:
            case Forgotten():
                self._lines.clear()
            case Trail() | Cue():
                self._steps.append((self._changes, output))
            case Say() | Tell() | Link(secret=False):
                self._lines.append((self._count, output))
                self._steps.append((self._changes, self._count))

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

    def since(self, cursor: str) -> list[Step]:
        """What a page has yet to show, in order. A move is seen first, and then told."""
        journal, _, changes = cursor.partition(".")
        if journal != self._id or not changes.isdecimal():
            return []
        steps = [step for step in self._steps if step[0] >= int(changes)]
        steps.sort(key=lambda step: (step[0], isinstance(step[1], int)))
        return [step for _, step in steps]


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
                    stage.practice, stage.look = ctx.place.practice, match.record.look
                    lines = match.game.show.narrate(stage, events)
                    told[language] = [line.text for line in lines if not line.to]
                for index, text in enumerate(told[ctx.language]):
                    yield Say(text, {language: own[index] for language, own in told.items()})


def is_quiet(session: Session, now: float) -> bool:
    return isinstance(session, BoardSession) and now - session.heard > QUIET_SECONDS


def is_present(session: Session, avatar: AvatarKey, now: float) -> bool:
    return not is_quiet(session, now) and avatar not in session.table.party.absent


class Sessions:
    def __init__(self, bridge: Bridge) -> None:
        self._switchboard, self._clock = bridge.switchboard, bridge.clock
        self._db = bridge.db
        self._practices: dict[str, PracticeSession] = {}
        # A table whose save fails is read afresh, so its journal never holds what was not saved.
        self._journals: WeakKeyDictionary[Session, Journal] = WeakKeyDictionary()
        self._holds: dict[str, set[asyncio.Future[None]]] = {}
        self._closing = False
        bridge.switchboard.on_change.append(self._changed)

    @asynccontextmanager
    async def open(self, table_id: str) -> AsyncIterator[Session]:
        """To read, with no await in between. Raises NoSuchTable and StoreError."""
        if practice := await self.practice(table_id):
            yield practice
        else:
            async with self._switchboard.tables.open(table_id) as board:
                yield board

    async def perform(self, table_id: str, change: Callable[[Context], Outputs]) -> None:
        """At a board's table, `change` is called again if another process has written first."""
        practice = self._in_use(table_id)
        if practice is None:
            await self._switchboard.perform(table_id, change)
            return
        try:
            practice.perform(change, self._clock.now())
        except Exception:
            del self._practices[table_id]  # Half changed, and there is no copy to go back to.
            raise
        finally:
            self._changed(practice)

    def journal(self, session: Session) -> Journal:
        if session not in self._journals:
            journal = self._journals[session] = Journal(session.context(self._clock.now()))
            session.listeners.append(journal.add)
        return self._journals[session]

    async def wait(self, session: Session, cursor: str, seconds: float) -> None:
        """Until the table has changed since `cursor`, or for `seconds`."""
        if self._closing or self.journal(session).cursor != cursor:
            return
        table_id, release = session.table.id, asyncio.get_running_loop().create_future()
        holds = self._holds.setdefault(table_id, set())
        holds.add(release)
        # A simulated region's clock takes every hold for a board's.
        clock = self._clock if isinstance(session, PracticeSession) else Clock()
        try:
            await clock.hold(release, seconds)
        finally:
            holds.remove(release)
            if not holds:
                del self._holds[table_id]

    async def practice(self, table_id: str) -> PracticeSession | None:
        """It ends when any bridge deletes its venue, or logs the venue's hosts out."""
        if (practice := self._in_use(table_id)) is None:
            return None
        is_allowed = await tickets.find(self._db, "practice", practice.link, self._clock.now())
        if not is_allowed and table_id in self._practices:
            self._clear(practice)
        return self._practices.get(table_id)

    def _in_use(self, table_id: str) -> PracticeSession | None:
        practice = self._practices.get(table_id)
        if practice and practice.is_idle(self._clock.now()):
            self._clear(practice)
            return None
        return practice

    def add_practice(self, new: PracticeSession) -> None:
        """Raises 503 if the bridge has no room."""
        live = filter(None, map(self._in_use, list(self._practices)))
        own = [other for other in live if other.table.venue.id == new.table.venue.id]
        if len(own) >= MAX_PRACTICES_EACH:
            self._clear(min(own, key=lambda other: other.used))
        if len(self._practices) >= MAX_PRACTICES:
            raise web.HTTPServiceUnavailable
        self._practices[new.table.id] = new
        self.journal(new)

    def close(self) -> None:
        """Answer every page that waits, and hold no more."""
        self._closing = True
        for table_id in self._holds:
            self._wake(table_id)

    def _clear(self, practice: PracticeSession) -> None:
        del self._practices[practice.table.id]
        self._wake(practice.table.id)

    def _changed(self, session: Session) -> None:
        if journal := self._journals.get(session):
            journal.note_change()
        self._wake(session.table.id)

    def _wake(self, table_id: str) -> None:
        for release in self._holds.get(table_id, ()):
            let_go(release)


SESSIONS = web.AppKey("sessions", Sessions)
