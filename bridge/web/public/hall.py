"""The front door, a venue's hall of fame, and the check of a winner's card."""

from typing import NamedTuple

from aiohttp import web

from board_art import alt_text
from bridge.games.registry import GAMES
from bridge.games.rules import NO_SEAT, Seat, is_bot
from bridge.store import fame, games, venues
from bridge.tables import codes
from bridge.tables.history import read_seats, winning_move
from bridge.tables.match import read_state
from bridge.tables.people import NOBODY, Names, Person
from bridge.tables.settings import Settings
from bridge.text.wording import wording
from bridge.web import pages
from bridge.web.context import Bridge
from bridge.web.public.limiter import ViewerLimiter, id_in, missing, size_in
from bridge.web.public.painter import Order
from bridge.web.public.stored import Stored

MAX_CHAMPIONS = 25
MAX_GAMES = 15
LONGEST_SERIAL = 40


class _Result(NamedTuple):
    id: str
    title: str
    ended: float
    players: int
    winners: list[str]


class HallRoutes:
    def __init__(self, bridge: Bridge, limiter: ViewerLimiter) -> None:
        self._db, self._limiter = bridge.db, limiter

    def routes(self) -> list[web.RouteDef]:
        get = self._limiter.get
        return [
            get("/", self._front),
            get("/pair/{code}", self._pairing),
            get("/v/{venue}", self._venue),
            get("/card", self._card),
            get("/card/{serial}", self._card),
            get("/card/{serial}/card.png", self._card_picture),
        ]

    async def _front(self, request: web.Request) -> web.Response:
        about = {game.title: game.show.intro(wording()).splitlines() for game in GAMES.values()}
        return pages.render("front.html", games=about)

    async def _pairing(self, request: web.Request) -> web.Response:
        """The code is not looked up, so this neither spends it nor tells whether it is good."""
        return pages.render(
            "notice.html",
            title="Paste this address into the board",
            text=(
                "It is a pairing link, for the board and not for a browser. Copy it from the "
                "address bar, touch your board in-world, and paste it into the box that opens. "
                "Opening it here has not used it up."
            ),
        )

    async def _venue(self, request: web.Request) -> web.Response:
        venue = await venues.get(self._db, id_in(request, "venue"))
        if venue is None or not Settings.model_validate_json(venue.settings).pages:
            raise missing()
        champions = await fame.champions(self._db, venue.id, MAX_CHAMPIONS)
        names = Names(
            {Seat(str(n)): Person(NOBODY, c.name, c.username) for n, c in enumerate(champions, 1)}
        )
        ranks = [1 + sum(other.wins > c.wins for other in champions) for c in champions]
        played = await fame.ended_games(self._db, venue.id, MAX_GAMES)
        return pages.render(
            "venue.html",
            name=venue.name,
            champions=[
                (rank, champion._replace(name=names.name(Seat(str(n)))))
                for n, (rank, champion) in enumerate(zip(ranks, champions, strict=True), 1)
            ],
            results=[await self._result(game) for game in played],
            base=self._limiter.base(request),
            path=f"/v/{venue.id}",
        )

    async def _result(self, played: fame.Played) -> _Result:
        game, seats = GAMES[played.kind], await games.seats(self._db, played.id)
        won = await winning_move(self._db, game, played.id)
        last = won or (await games.moves(self._db, played.id, 1))[0]
        view = game.rules.view(read_state(game, last), NO_SEAT)
        winners = [*map(Names(read_seats(seats), public=True).name, game.rules.winners(view))]
        bots = sum(map(is_bot, game.rules.seats(view)))
        return _Result(played.id, game.title, played.ended, len(seats) + bots, winners)

    async def _won(self, typed: str) -> tuple[Stored, str] | None:
        seat = await games.by_serial(self._db, codes.as_printed(typed))
        stored = await Stored.read(self._db, seat.game) if seat else None
        return (stored, seat.seat) if seat and stored and stored.settings.pages else None

    async def _card(self, request: web.Request) -> web.Response:
        """It links to no game: a card that is shown around must not lead to the other players."""
        typed = (request.match_info.get("serial") or request.query.get("serial", "")).strip()
        if len(typed) > LONGEST_SERIAL:
            raise web.HTTPBadRequest(text="A serial is twelve letters and digits.")
        won = await self._won(typed) if typed else None
        card = won[0].card(won[1]) if won else None
        return pages.render(
            "card.html",
            status=404 if typed and not card else 200,
            typed=typed,
            card=card,
            alt=card and alt_text(card),
            base=self._limiter.base(request),
        )

    async def _card_picture(self, request: web.Request) -> web.Response:
        won = await self._won(request.match_info["serial"])
        if won is None:
            raise missing()
        card = won[0].card(won[1])
        return await self._limiter.picture(request, Order(card, size_in(request)))
