"""The pages that belong to no venue: the front door, and the check of a winner's card."""

from aiohttp import web

from board_art import Card, alt_text
from bridge.games.registry import GAMES
from bridge.store import games
from bridge.tables import codes
from bridge.text.pictures import picture_words
from bridge.text.wording import ENGLISH, languages, wording
from bridge.web import pages
from bridge.web.context import Bridge
from bridge.web.pages import Phrases, browser_language
from bridge.web.public.limiter import ViewerLimiter, size_in
from bridge.web.public.painter import Order
from bridge.web.public.refusals import Refusal, missing
from bridge.web.public.seasons import find_champion
from bridge.web.public.stored import Stored
from bridge.web.public.studio import ICONS

LONGEST_TYPED = 200


class FrontRoutes:
    def __init__(self, bridge: Bridge, limiter: ViewerLimiter) -> None:
        self._bridge, self._limiter = bridge, limiter

    def routes(self) -> list[web.RouteDef]:
        get = self._limiter.get
        return [
            get("/", self._front),
            get("/pair/{code}", self._pairing),
            get("/giveaway/{code}", self._pairing),
            get("/icons.webp", self._icons),
            get("/card", self._card),
            get("/card/{serial}", self._card),
            get("/card/{serial}/card.png", self._card_picture),
        ]

    async def _front(self, request: web.Request) -> web.Response:
        say = wording(browser_language(request) or ENGLISH)
        about = {game.title: game.show.intro(say).splitlines() for game in GAMES.values()}
        return pages.render("front.html", t=Phrases(say.language), games=about)

    async def _pairing(self, request: web.Request) -> web.Response:
        """The code is not looked up, so this neither spends it nor tells whether it is good."""
        t = Phrases(browser_language(request) or ENGLISH)
        return pages.render("notice.html", t=t, title=t("page.pair.title"), text=t("page.pair"))

    async def _icons(self, request: web.Request) -> web.Response:
        """One has a word on it, which must be the word on the board."""
        language = request.query.get("language", "")
        say = wording(language if language in languages() else ENGLISH)
        return await self._limiter.picture(request, Order(picture_words(say), ICONS))

    async def _won(self, typed: str) -> tuple[Stored, str] | None:
        db = self._bridge.db
        seat = await games.by_serial(db, codes.serial_in(typed))
        stored = await Stored.read(db, seat.game) if seat else None
        return (stored, seat.seat) if seat and stored and stored.settings.pages else None

    async def _card(self, request: web.Request) -> web.Response:
        """It links to no game: a card that is shown around must not lead to the other players."""
        typed = (request.match_info.get("serial") or request.query.get("serial", "")).strip()
        if len(typed) > LONGEST_TYPED:
            raise Refusal(400, "serial")
        language, base = browser_language(request), ""
        card: Card | None = None
        champion = await find_champion(self._bridge, codes.serial_in(typed), language)
        if typed and (won := await self._won(typed)):
            stored = won[0].told_in(language)
            card, language = stored.card(won[1]), stored.language
            base = await stored.address(self._bridge, self._limiter.asked_at(request))
        elif champion:
            card, base, language = champion
        return pages.render(
            "card.html",
            status=404 if typed and not card else 200,
            t=Phrases(language or ENGLISH),
            typed=typed,
            card=card,
            champion=bool(champion),
            alt=card and alt_text(card),
            base=base,
        )

    async def _card_picture(self, request: web.Request) -> web.Response:
        typed = request.match_info["serial"]
        if won := await self._won(typed):
            card = won[0].card(won[1], await won[0].address(self._bridge))
        elif champion := await find_champion(self._bridge, codes.serial_in(typed)):
            card = champion.card
        else:
            raise missing()
        return await self._limiter.picture(request, Order(card, size_in(request)))
