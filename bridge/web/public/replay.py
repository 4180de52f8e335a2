"""The routes of a stored game."""

import asyncio
from dataclasses import replace
from itertools import pairwise
from typing import Any

from aiohttp import web
from pydantic_core import to_json

from board_art import Scene, Size, alt_text
from board_art.render import MAX_FRAMES
from bridge.games.registry import AnyGame
from bridge.scenario.export import export
from bridge.store import games, move_log
from bridge.store.move_log import LATEST
from bridge.tables.history import History
from bridge.web import pages
from bridge.web.context import Bridge
from bridge.web.pages import Phrases, browser_language
from bridge.web.public import steps
from bridge.web.public.limiter import PACE, ViewerLimiter, id_in, number_in, size_in
from bridge.web.public.match import RECENT_LINES, described
from bridge.web.public.painter import Order
from bridge.web.public.posting import link_to, read_card, snippets_of
from bridge.web.public.refusals import Refusal, missing
from bridge.web.public.stored import Stored, is_public
from bridge.web.public.studio import BARE, RECAP


def _step(drawn: Stored, told: Stored, url: str) -> dict[str, Any]:
    """All that follows the move that a replay is on. `told` is `drawn` in the reader's language."""
    moment = told.moment
    picture = f"/g/{told.history.row.id}/board.webp?move={moment.number}"
    return told.match.told(moment, told.history.rows) | {
        "move": moment.number,
        "picture": described(moment.scene, picture, drawn.language, moment.alt),
        "snippets": snippets_of(drawn, url)._asdict(),
    }


def _stretches(rows: list[move_log.MoveRow]) -> list[list[move_log.MoveRow]]:
    """One for each frame of a recap. The first move and the last have their own."""
    if len(rows) <= MAX_FRAMES:
        return [[row] for row in rows]
    cuts = [1 + step * (len(rows) - 2) // (MAX_FRAMES - 2) for step in range(MAX_FRAMES - 1)]
    return [rows[start:end] for start, end in pairwise([0, *cuts, len(rows)])]


async def _frame(stored: Stored, rows: list[move_log.MoveRow]) -> Scene:
    """The last of these moves, unless one has a caption of its own, such as a round's end."""
    for row in rows:
        await asyncio.sleep(PACE)
        moment = stored.at(row)
        if moment.scene.caption not in ("", moment.headline):
            break
    return moment.scene


def _attachment(text: str, kind: str, name: str) -> web.Response:
    headers = pages.HEADERS | {"Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(text=text, content_type=kind, headers=headers)


def _may_export(game: AnyGame) -> bool:
    """A scenario holds every command, and so all that the room saw."""
    return not (game.public or game.poses)


class GameRoutes:
    def __init__(self, bridge: Bridge, limiter: ViewerLimiter) -> None:
        self._bridge, self._db, self._limiter = bridge, bridge.db, limiter

    def routes(self) -> list[web.RouteDef]:
        get = self._limiter.get
        return [
            get("/g/{game}", self._page),
            get("/g/{game}/move.json", self._move),
            get("/g/{game}/board.png", self._board),
            get("/g/{game}/board.webp", self._bare_board),
            get("/g/{game}/sheet.png", self._sheet),
            get("/g/{game}/winner.png", self._winner),
            get("/g/{game}/evening.png", self._evening),
            get("/g/{game}/recap.gif", self._recap),
            get("/g/{game}/proof.json", self._proof),
            get("/g/{game}/scenario.toml", self._scenario),
        ]

    async def _latest(self, request: web.Request) -> Stored:
        return await Stored.shown(self._db, id_in(request, "game"))

    async def _at_move(self, request: web.Request, last: int = 1) -> Stored:
        game, step = id_in(request, "game"), number_in(request, "move", LATEST)
        return await Stored.shown(self._db, game, last=last, step=step)

    async def _download(self, request: web.Request) -> Stored:
        """A game that has ended."""
        stored = await self._latest(request)
        stored.unsealed()
        self._limiter.spend_download(request)
        return stored

    async def _with_moves(self, stored: Stored, up_to: int) -> History:
        rows = await move_log.read(self._db, stored.history.row.id, up_to=up_to)
        return replace(stored.history, rows=rows)

    async def _url(self, request: web.Request, stored: Stored) -> str:
        base = await stored.address(self._bridge, self._limiter.asked_at(request))
        return f"{base}/g/{stored.history.row.id}"

    async def _page(self, request: web.Request) -> web.Response:
        drawn = await self._at_move(request, RECENT_LINES)
        shown = drawn.told_in(browser_language(request))
        stored = (await self._latest(request)).told_in(shown.language)
        history, end, url = stored.history, stored.moment, await self._url(request, stored)
        numbers = [step.number for step in stored.steps]
        number, preview = drawn.moment.number, Order(drawn.moment.scene, Size.PREVIEW).tag
        return pages.render(
            "game.html",
            t=Phrases(stored.language),
            title=stored.title,
            game=history.title,
            venue={"id": stored.venue.id, "name": stored.venue.name},
            day=stored.day,
            ended=stored.ended,
            has_evening=await games.evening(self._db, history.row.id) is not None,
            is_local=not is_public(url),
            may_export=history.game.scenarios and _may_export(history.game),
            state=_step(drawn, shown, url),
            numbers=numbers,
            index=sum(earlier < number for earlier in numbers),
            cards={seat: stored.card(seat) for seat in end.winners},
            alt_text=alt_text,
            end=end,
            unchecked=stored.unchecked,
            seal=history.record.seal,
            seed=stored.unsealed().record.seed if stored.ended else "",
            path=f"/g/{history.row.id}",
            url=link_to(drawn, url),
            preview=f"{url}/board.png?size=preview&move={number}&v={preview}",
        )

    async def _move(self, request: web.Request) -> web.Response:
        drawn = await self._at_move(request, RECENT_LINES)
        told = drawn.told_in(browser_language(request))
        t, state = Phrases(told.language), _step(drawn, told, await self._url(request, drawn))
        parts = {"html": "replay_panel.html", "legend_html": "legend.html"}
        state |= pages.fragments(parts, t=t, state=state)
        return web.json_response(body=to_json(state), headers=pages.headers_in(t))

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
            raise Refusal(404, "no_sheet")
        return await self._limiter.picture(request, Order(sheet, size_in(request)))

    async def _winner(self, request: web.Request) -> web.Response:
        stored = await self._latest(request)
        card = stored.card(request.query.get("seat", ""), await stored.address(self._bridge))
        return await self._limiter.picture(request, Order(card, size_in(request)))

    async def _evening(self, request: web.Request) -> web.Response:
        card = await read_card(self._db, (await self._latest(request)).history.row.id)
        if card is None:
            raise Refusal(404, "no_standings")
        return await self._limiter.picture(request, Order(card, size_in(request)))

    async def _recap(self, request: web.Request) -> web.Response:
        stored = await self._download(request)
        if not (rows := await steps.read(self._db, stored.history.row.id, stored.steps)):
            raise missing()
        scenes = [await _frame(stored, part) for part in _stretches(rows)]
        return await self._limiter.picture(request, Order(tuple(scenes), RECAP))

    async def _proof(self, request: web.Request) -> web.Response:
        """It ends at the win: later dice would tell who was asked to celebrate."""
        stored = await self._download(request)
        history = await self._with_moves(stored, stored.steps[-1].moves[-1])
        proof = await asyncio.to_thread(history.proof)
        return _attachment(proof.model_dump_json(), "application/json", "proof.json")

    async def _scenario(self, request: web.Request) -> web.Response:
        stored = await self._download(request)
        if stored.history.game.scenarios is None:
            raise Refusal(404, "no_scenario")
        if not _may_export(stored.history.game):
            raise Refusal(403, "scenario")
        text = await asyncio.to_thread(export, await self._with_moves(stored, LATEST))
        return _attachment(text, "application/toml", "scenario.toml")
