"""A stored game, with what its venue allows to be shown."""

from dataclasses import dataclass
from functools import cached_property

from aiohttp import web

from board_art import Card
from bridge.games.rules import NO_SEAT, Seat
from bridge.inworld.channel import Channel
from bridge.store import boards, games, venues
from bridge.store.database import Database
from bridge.tables.history import LATEST, History, winning_move
from bridge.tables.records import codec
from bridge.tables.settings import Settings
from bridge.web.pages import day
from bridge.web.public.limiter import missing
from bridge.web.public.match import Moment, PublicMatch, public_theme


@dataclass
class Stored:
    history: History
    venue: venues.VenueRow
    settings: Settings
    final: int
    """The number of the winning move, after which nothing is shown; LATEST if there is none."""

    @classmethod
    async def read(
        cls, db: Database, game_id: str, *, last: int = 1, up_to: int = LATEST
    ) -> "Stored | None":
        """None too if move `up_to` does not stand."""
        history = await History.read(db, game_id, last=last, up_to=up_to)
        if not (history and history.rows and up_to in (LATEST, history.rows[-1].number)):
            return None
        venue = await venues.get(db, history.row.venue)
        if venue is None:
            return None
        won = None if history.row.ended is None else await winning_move(db, history.game, game_id)
        if won and won.number < history.rows[-1].number:
            history.rows = await games.moves(db, game_id, last, won.number) or [won]
        settings = Settings.model_validate_json(venue.settings)
        return cls(history, venue, settings, won.number if won else LATEST)

    @classmethod
    async def shown(
        cls, db: Database, game_id: str, *, last: int = 1, up_to: int = LATEST
    ) -> "Stored":
        """For a page: raises 404, also where pages are off."""
        stored = await cls.read(db, game_id, last=last, up_to=up_to)
        if stored is None or not stored.settings.pages:
            raise missing()
        return stored

    @cached_property
    def match(self) -> PublicMatch:
        history = self.history
        theme = public_theme(history.record.theme, self.settings)
        return PublicMatch(history.game, history.setup, history.seats, theme, self.venue.name)

    @cached_property
    def moment(self) -> Moment:
        """After the last move that was read."""
        return self.match.at(self.history.rows[-1])

    @property
    def title(self) -> str:
        return f"{self.history.game.title} at {self.venue.name}"

    @property
    def ended(self) -> bool:
        return self.history.row.ended is not None

    def card(self, seat: str = NO_SEAT) -> Card:
        """The first winner's, unless a seat is given. Raises 404."""
        history, winners = self.history, self.moment.winners
        if not winners:
            raise web.HTTPNotFound(text="Nobody has won this game.")
        seat = Seat(seat) or winners[0]
        if seat not in winners:
            raise web.HTTPNotFound(text="That seat did not win this game.")
        return Card(
            self.match.names.art_name(seat),
            history.game.title,
            self.venue.name,
            day(history.row.ended or history.row.started),
            tuple(history.game.show.story(self.moment.stage, seat)),
            history.serials.get(seat, ""),
        )

    def unsealed(self) -> History:
        """The game with its secrets. Raises 403 until it has ended."""
        if not self.ended:
            raise web.HTTPForbidden(text="This opens when the game has ended.")
        return self.history

    async def address(self, db: Database) -> str:
        """The bridge's address as this game's board knows it, if that is still paired."""
        row = await boards.get(db, self.history.row.board)
        channel: Channel | None = codec(Channel).validate_json(row.link) if row else None
        return channel.facts.address if channel else ""
