"""The routes of a stored game."""

import asyncio
from dataclasses import replace
from typing import Any

from aiohttp import web

from board_art import Size, alt_text
from board_art.animation import MAX_FRAMES
from bridge.publish.snippets import snippets
from bridge.scenario.export import export
from bridge.store import fame, games
from bridge.tables.history import LATEST, History
from bridge.web import pages
from bridge.web.context import Bridge
from bridge.web.public.limiter import PACE, ViewerLimiter, id_in, size_in
from bridge.web.public.match import RECENT_LINES
from bridge.web.public.painter import Order
from bridge.web.public.posting import summary
from bridge.web.public.stored import Stored
from bridge.web.public.studio import BARE, RECAP


def _move_in(request: web.Request) -> int:
    text = request.query.get("move")
    if text is None:
        return LATEST
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise web.HTTPBadRequest(text="A move is a whole number, from 0.")
    return int(text)


def _step(stored: Stored) -> dict[str, Any]:
    moment = stored.moment
    url = f"/g/{stored.history.row.id}/board.webp?move={moment.number}"
    return {
        "move": moment.number,
        "headline": moment.headline,
        "subtitle": moment.subtitle,
        "players": [row._asdict() for row in moment.standings],
        "recent": stored.match.recent(stored.history.rows),
        "picture": {"url": url, "alt": alt_text(moment.scene)},
    }


def _attachment(text: str, kind: str, name: str) -> web.Response:
    headers = pages.HEADERS | {"Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(text=text, content_type=kind, headers=headers)


def _may_export(history: History) -> bool:
    """Whether every kind of pose is one that people accept unless they say otherwise."""
    return all(history.game.pose_kinds(history.setup).values())


class GameRoutes:
    def __init__(self, bridge: Bridge, limiter: ViewerLimiter) -> None:
        self._db, self._limiter = bridge.db, limiter

    def routes(self) -> list[web.RouteDef]:
        get = self._limiter.get
        return [
            get("/g/{game}", self._page),
            get("/g/{game}/move.json", self._move),
            get("/g/{game}/board.png", self._board),
            get("/g/{game}/board.webp", self._bare_board),
            get("/g/{game}/sheet.png", self._sheet),
            get("/g/{game}/winner.png", self._winner),
            get("/g/{game}/recap.gif", self._recap),
            get("/g/{game}/proof.json", self._proof),
            get("/g/{game}/scenario.toml", self._scenario),
        ]

    async def _latest(self, request: web.Request) -> Stored:
        return await Stored.shown(self._db, id_in(request, "game"))

    async def _at_move(self, request: web.Request, last: int = 1) -> Stored:
        game = id_in(request, "game")
        return await Stored.shown(self._db, game, last=last, up_to=_move_in(request))

    async def _whole(self, request: web.Request) -> History:
        """With every move, those after the win too."""
        history = (await self._latest(request)).unsealed()
        self._limiter.spend_download(request)
        return replace(history, rows=await games.moves(self._db, history.row.id))

    async def _page(self, request: web.Request) -> web.Response:
        shown, stored = await self._at_move(request, RECENT_LINES), await self._latest(request)
        history, end = stored.history, stored.moment
        numbers = await fame.move_numbers(self._db, history.row.id, stored.final)
        path = f"/g/{history.row.id}"
        url = self._limiter.base(request, await stored.address(self._db)) + path
        picture, alt = f"{url}/board.png?move={end.number}", alt_text(end.scene)
        preview = Order(end.scene, Size.PREVIEW).tag
        return pages.render(
            "game.html",
            title=stored.title,
            game=history.game.title,
            venue={"id": stored.venue.id, "name": stored.venue.name},
            started=history.row.started,
            ended=stored.ended,
            may_export=history.game.scenarios and _may_export(history),
            outcome=end.headline if end.winners else "",
            state=_step(shown),
            numbers=numbers,
            index=sum(number < shown.moment.number for number in numbers),
            cards={seat: alt_text(stored.card(seat)) for seat in end.winners},
            sheet=(sheet := end.sheet) and alt_text(sheet),
            seal="" if history.record.board_dice else history.record.seal,
            seed=stored.unsealed().record.seed if stored.ended else "",
            snippets=snippets(stored.title, summary(end), url, picture, alt),
            path=path,
            url=url,
            preview=f"{url}/board.png?size=preview&v={preview}",
            preview_alt=alt,
        )

    async def _move(self, request: web.Request) -> web.Response:
        state = _step(await self._at_move(request, RECENT_LINES))
        html = pages.TEMPLATES.get_template("replay_panel.html").render(state=state)
        return web.json_response(state | {"html": html}, headers=pages.HEADERS)

    async def _board(self, request: web.Request) -> web.Response:
        moment = (await self._at_move(request)).moment
        floor = moment.game.show.floor(moment.stage.setup, moment.stage.say)
        size = size_in(request, textures=floor is not None)
        return await self._limiter.picture(request, Order(moment.scene, size))

    async def _bare_board(self, request: web.Request) -> web.Response:
        stored = await self._at_move(request)
        return await self._limiter.picture(request, Order(stored.moment.scene, BARE))

    async def _sheet(self, request: web.Request) -> web.Response:
        sheet = (await self._at_move(request)).moment.sheet
        if sheet is None:
            raise web.HTTPNotFound(text="This game keeps no score sheet.")
        return await self._limiter.picture(request, Order(sheet, size_in(request)))

    async def _winner(self, request: web.Request) -> web.Response:
        card = (await self._latest(request)).card(request.query.get("seat", ""))
        return await self._limiter.picture(request, Order(card, size_in(request)))

    async def _recap(self, request: web.Request) -> web.Response:
        stored, scenes = await self._latest(request), []
        rows = [row for row in (await self._whole(request)).rows if row.number <= stored.final]
        count = min(len(rows), MAX_FRAMES)
        for step in range(count):
            await asyncio.sleep(PACE)
            scenes.append(stored.match.at(rows[step * (len(rows) - 1) // max(1, count - 1)]).scene)
        return await self._limiter.picture(request, Order(tuple(scenes), RECAP))

    async def _proof(self, request: web.Request) -> web.Response:
        proof = await asyncio.to_thread((await self._whole(request)).proof)
        return _attachment(proof.model_dump_json(), "application/json", "proof.json")

    async def _scenario(self, request: web.Request) -> web.Response:
        history = await self._whole(request)
        if history.game.scenarios is None:
            raise web.HTTPNotFound(text="This game has no scenario files.")
        if not _may_export(history):
            raise web.HTTPForbidden(
                text="This game's scenario would show which kinds of pose each player accepts. "
                "Whoever runs the bridge can export it."
            )
        text = await asyncio.to_thread(export, history)
        return _attachment(text, "application/toml", "scenario.toml")
