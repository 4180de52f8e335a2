"""A stored game, with what its venue allows to be shown."""

from dataclasses import dataclass, replace
from functools import cached_property

from board_art import Card
from bridge.games.rules import NO_SEAT, Seat
from bridge.store import move_log, venues
from bridge.store.database import Database
from bridge.store.move_log import LATEST
from bridge.tables.history import History, winning_move
from bridge.tables.settings import Settings
from bridge.text import dates
from bridge.text.pictures import picture_words
from bridge.text.wording import Wording, wording
from bridge.web.context import Bridge
from bridge.web.public.address import is_public, venue_address
from bridge.web.public.match import Moment, PublicMatch, public_theme, unchecked_dice
from bridge.web.public.refusals import Refusal, missing


@dataclass
class Stored:
    history: History
    venue: venues.VenueRow
    settings: Settings
    final: int
    """The move that won, or the last of a game that was stopped.

    It is LATEST while the game is on. Reading an earlier move need not look for it, and then
    leaves it LATEST too.
    """
    language: str

    @classmethod
    async def read(
        cls, db: Database, game_id: str, *, last: int = 1, up_to: int = LATEST
    ) -> "Stored | None":
        """In the venue's language. None too if move `up_to` does not stand."""
        # With the next move too: if there is one, and nobody has won yet, this is not the end.
        history = await History.read(db, game_id, last=last + 1, up_to=up_to + 1)
        if not (history and history.rows):
            return None
        goes_on = history.rows[-1].number > up_to
        history.rows = [row for row in history.rows if row.number <= up_to][-last:]
        if not (history.rows and up_to in (LATEST, history.rows[-1].number)):
            return None
        venue = await venues.get(db, history.row.venue)
        if venue is None:
            return None
        settings = Settings.model_validate_json(venue.settings)
        stored = cls(history, venue, settings, LATEST, settings.language)
        if history.row.ended is None or (goes_on and not stored.moment.winners):
            return stored
        won = await winning_move(db, history.game, game_id)
        if won and won.number < history.rows[-1].number:
            history.rows = await move_log.read(db, game_id, last, won.number) or [won]
        final = won or (await move_log.read(db, game_id, 1) or history.rows)[-1]
        return replace(stored, final=final.number)

    @classmethod
    async def shown(
        cls, db: Database, game_id: str, *, last: int = 1, up_to: int = LATEST
    ) -> "Stored":
        """For a page: raises 404, also where pages are off."""
        stored = await cls.read(db, game_id, last=last, up_to=up_to)
        if stored is None or not stored.settings.pages:
            raise missing()
        return stored

    def told_in(self, language: str) -> "Stored":
        """The same game for a reader of another language, if one is given."""
        return self if language in ("", self.language) else replace(self, language=language)

    @cached_property
    def match(self) -> PublicMatch:
        history = self.history
        theme = public_theme(history.record.theme, self.settings)
        return PublicMatch(
            history.game, history.setup, history.seats, theme, self.venue.name, self.language
        )

    @cached_property
    def moment(self) -> Moment:
        """After the last move that was read."""
        return self.at(self.history.rows[-1])

    def at(self, row: move_log.MoveRow) -> Moment:
        moment = self.match.at(row)
        stopped = row.number == self.final and not moment.winners
        return moment.halted(self.say("page.game.stopped")) if stopped else moment

    @property
    def say(self) -> Wording:
        return wording(self.language)

    @property
    def title(self) -> str:
        return self.say("page.title", game=self.history.game.title, venue=self.venue.name)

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
            history.game.title,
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
