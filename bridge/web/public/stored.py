"""A stored game, with what its venue allows to be shown."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from board_art import Card
from bridge import doctor
from bridge.games.rules import NO_SEAT, Seat
from bridge.inworld.channel import SILENT_SECONDS, Channel
from bridge.store import boards, move_log, venues
from bridge.store.database import Database
from bridge.store.move_log import LATEST
from bridge.tables.history import History
from bridge.tables.records import codec
from bridge.tables.settings import Settings
from bridge.tables.table import Snapshot
from bridge.text import dates
from bridge.text.pictures import picture_words
from bridge.text.wording import Wording, wording
from bridge.web.context import Bridge
from bridge.web.public import steps
from bridge.web.public.match import Moment, PublicMatch, public_theme, unchecked_dice
from bridge.web.public.refusals import Refusal, missing
from bridge.web.public.steps import Step


async def venue_address(
    bridge: Bridge, venue: str, settings: Settings, board: str = "", asked_at: str = ""
) -> str:
    """The operator's; else the first that is public, or failing that the first that is known.

    `board` is the table that the page is about, and `asked_at` the address in the browser.
    """
    if bridge.config.public_url:
        return bridge.config.public_url
    if is_public(settings.address):
        return settings.address
    own = await _known_to(bridge, board) if board else ""
    if is_public(own):
        return own
    known = settings.address, own, await doctor.address_in_use(bridge.db, venue), asked_at
    return next(filter(is_public, known), "") or next(filter(None, known), "")


async def _known_to(bridge: Bridge, board: str) -> str:
    session = bridge.switchboard.tables.peek(board)
    # A board that is silent here may be calling another process.
    if session and bridge.clock.now() - session.heard < SILENT_SECONDS:
        return session.channel.facts.address
    row = await boards.get(bridge.db, board)
    return codec(Channel).validate_json(row.link).facts.address if row else ""


async def _is_paused(db: Database, board: str) -> bool:
    row = await boards.get(db, board)
    return bool(row and codec(Snapshot).validate_json(row.snapshot).pause.holders)


def is_public(address: str) -> bool:
    with suppress(ValueError):
        return bool(address) and not doctor.is_private(address)
    return False


@dataclass
class Stored:
    history: History
    """Its rows are the steps that were read."""
    venue: venues.VenueRow
    settings: Settings
    steps: Sequence[Step]
    """All that stand."""
    language: str
    paused: bool = False
    """Whether the game is on, and someone has paused it."""

    @classmethod
    async def read(
        cls, db: Database, game_id: str, *, last: int = 1, step: int = LATEST, up_to: int = LATEST
    ) -> "Stored | None":
        """In the venue's language, the `last` steps up to number `step`, or to move `up_to`.

        None too if that one does not stand. A step past the end of an ended game means the last.
        """
        history = await History.read(db, game_id, last=0)
        venue = await venues.get(db, history.row.venue) if history else None
        if history is None or venue is None:
            return None
        standing = await steps.standing(db, history.game, history.row)
        wanted = [each for each in standing if each.number <= step and each.moves[0] <= up_to]
        history.rows = await steps.read(db, game_id, wanted[-last:]) if wanted else []
        if not history.rows:
            return None
        settings, found = Settings.model_validate_json(venue.settings), wanted[-1]
        paused = history.row.ended is None and await _is_paused(db, history.row.board)
        stored = cls(history, venue, settings, standing, settings.language, paused)
        if step not in (LATEST, found.number) and found.number != stored.final:
            return None
        return stored if up_to in (LATEST, *found.moves) or stored.moment.winners else None

    @classmethod
    async def shown(
        cls, db: Database, game_id: str, *, last: int = 1, step: int = LATEST
    ) -> "Stored":
        """For a page: raises 404, also where pages are off."""
        stored = await cls.read(db, game_id, last=last, step=step)
        if stored is None or not stored.settings.pages:
            raise missing()
        return stored

    @property
    def final(self) -> int:
        """The step that won, or the last of a game that was stopped; LATEST while it is on."""
        return self.steps[-1].number if self.ended else LATEST

    def told_in(self, language: str) -> "Stored":
        """The same game for a reader of another language, if one is given."""
        return self if language in ("", self.language) else replace(self, language=language)

    @cached_property
    def match(self) -> PublicMatch:
        history = self.history
        theme = public_theme(history.record.theme, self.settings)
        return PublicMatch(
            history.game,
            history.setup,
            history.seats,
            theme,
            self.venue.name,
            self.language,
            history.record.look,
        )

    @cached_property
    def moment(self) -> Moment:
        """After the last step that was read."""
        return self.at(self.history.rows[-1])

    def at(self, row: move_log.MoveRow) -> Moment:
        moment = self.match.at(row)
        if self.paused and row.number == self.steps[-1].number:
            return moment.halted(self.say("page.live.paused"))
        stopped = row.number == self.final and not moment.winners
        return moment.halted(self.say("page.game.stopped")) if stopped else moment

    @property
    def say(self) -> Wording:
        return wording(self.language)

    @property
    def title(self) -> str:
        return self.say("page.title", game=self.history.title, venue=self.venue.name)

    @property
    def day(self) -> str:
        """The one on which it started: a game that runs past midnight belongs to its evening."""
        return dates.day(self.history.row.started, self.settings.time_zone, self.language)

    @property
    def ended(self) -> bool:
        return self.history.row.ended is not None

    @property
    def unchecked(self) -> str:
        """Why its dice can't be checked, or "" if they can."""
        return unchecked_dice(self.history.record, self.say)

    def card(self, seat: str = NO_SEAT, address: str = "") -> Card:
        """The first winner's, unless a seat is given. `address` is the venue's. Raises 404."""
        history, winners = self.history, self.moment.winners
        if not winners:
            raise Refusal(404, "no_winner")
        seat = Seat(seat) or winners[0]
        if seat not in winners:
            raise Refusal(404, "not_winner")
        serial, notes = history.serials.get(seat, ""), []
        if serial and self.settings.pages and is_public(address):
            place = f"{address.removeprefix('https://')}/card"
            notes.append(self.say("page.card.check_at", address=place))
        if self.unchecked:
            notes.append(self.unchecked)
        return Card(
            self.match.names.art_name(seat),
            history.title,
            self.venue.name,
            self.day,
            tuple(history.game.show.story(self.moment.stage, seat)),
            serial,
            picture_words(self.say),
            tuple(notes),
        )

    def unsealed(self) -> History:
        """The game with its secrets. Raises 403 until it has ended."""
        if not self.ended:
            raise Refusal(403, "not_ended")
        return self.history

    async def address(self, bridge: Bridge, asked_at: str = "") -> str:
        board = self.history.row.board
        return await venue_address(bridge, self.venue.id, self.settings, board, asked_at)
