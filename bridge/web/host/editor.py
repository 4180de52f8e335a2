"""The board editor. The draft lives in the browser, which sends it whole with each request."""

import asyncio
import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from aiohttp import web

from board_art import key
from board_art.icons import GARMENTS, LOOKS
from board_art.palette import WHITE, mix
from bridge import isolated
from bridge.games.designer import Designer, Review
from bridge.games.game import Faults, FileKind
from bridge.games.registry import GAMES, AnyGame
from bridge.tables.settings import Settings
from bridge.text.wording import DEFAULT_THEME
from bridge.web import pages
from bridge.web.host.balancer import BALANCER
from bridge.web.host.files import save_text
from bridge.web.host.game import OWN, in_use, new_picture, own_text, use
from bridge.web.host.visit import HOME, FormError, Page, Visit, fingerprint, redirect
from bridge.web.play import practice_link

MAX_PLAN = 200_000
"""Characters. The largest board that can be used takes about half."""
PLAYERS = 6


class _Editor:
    def __init__(self, game: AnyGame, kind: FileKind, designer: Designer) -> None:
        self._game, self._kind, self._designer = game, kind, designer
        self._text_page = f"{HOME}/game/{game.key}/{kind.name}"

    def page(self) -> Page:
        actions = {
            "check": self._check,
            "balance": self._balance,
            "save": self._save,
            "practise": self._practise,
        }
        return Page(f"{self._text_page}/editor", self._show, actions)

    async def _show(self, visit: Visit) -> web.Response:
        given = await asyncio.to_thread(self._given, visit.settings)
        return visit.page(
            "editor",
            game=self._game,
            given=given,
            given_json=json.dumps(given),  # Jinja's `tojson` would sort the keys.
            text_page=self._text_page,
            players=PLAYERS,
        )

    def _given(self, settings: Settings) -> dict[str, Any]:
        """All that the page's scripts start from. Slow."""
        texts = {"Blank": ""} | {name.capitalize(): t for name, t in self._kind.shipped.items()}
        for name, night in settings.nights.items():
            if in_use(night, self._game, self._kind) == OWN:
                texts[f"“{name}”"] = own_text(night, self._game, self._kind)
        tints = {str(kind): mix(look.tint, WHITE, 0.6) for kind, look in LOOKS.items()}
        return {
            **self._designer.choices(settings.words()),
            "saved": self._saved(settings),
            "starts": {name: self._designer.plan(text) for name, text in texts.items()},
            "shipped": [name.capitalize() for name in self._kind.shipped],
            "icons": f"/icons.webp?language={settings.language}",
            "worn": {} if settings.theme == DEFAULT_THEME else GARMENTS,
            "tints": {kind: f"#{bytes(tints.get(kind, WHITE)).hex()}" for kind in key.KINDS},
        }

    def _saved(self, settings: Settings) -> dict[str, Any]:
        """The plan of the board in use, its fingerprint, and the plan of the venue's own. Slow."""
        text = settings.file_texts(self._game)[self._kind.name]
        own, plan = own_text(settings, self._game, self._kind), self._designer.plan
        return {"plan": plan(text), "was": fingerprint(text), "own": plan(own) if own else None}

    async def _review(self, visit: Visit) -> Review:
        """Raises FormError."""
        if len(plan := visit.typed("plan")) > MAX_PLAN:
            raise FormError(f"This board has over {MAX_PLAN:,} characters. Take some cards out.")
        try:
            return await asyncio.to_thread(self._designer.review, plan)
        except Faults as error:
            raise FormError(str(error)) from None

    async def _playable(self, visit: Visit) -> str:
        """The draft as a file. Raises FormError."""
        review = await self._review(visit)
        if review.faults:
            raise FormError(f"Mend the draft's faults first. {review.faults[0].message}.")
        return review.text

    def _trial(self, visit: Visit, text: str) -> Settings:
        trial = visit.settings.model_copy(deep=True)
        use(trial, self._game, self._kind, text)
        return trial

    async def _answer(self, visit: Visit, review: Review, **more: str) -> web.Response:
        saved = await asyncio.to_thread(self._saved, visit.settings)
        return _json({**review._asdict(), "saved": saved, **more})

    async def _check(self, visit: Visit) -> web.Response:
        return await self._answer(visit, await self._review(visit))

    async def _balance(self, visit: Visit) -> web.Response:
        trial = self._trial(visit, await self._playable(visit))
        players = {str(count): count for count in self._game.players}.get(visit.typed("players"))
        setup = await asyncio.to_thread(trial.setup, self._game, {})
        call = partial(self._designer.balance, setup, players or PLAYERS)
        try:
            return _json(await visit.request.app[BALANCER].run(visit.venue.id, call))
        except isolated.Stopped as error:
            return _json({"note": f"No figures: the trial {error}."})
        except OSError:
            return _json({"note": "No figures: the trial could not start."})

    async def _practise(self, visit: Visit) -> web.Response:
        drafts = {self._kind.name: await self._playable(visit)}
        visit.spend()
        return redirect(await practice_link(visit.bridge, visit.venue.id, self._game.key, drafts))

    async def _save(self, visit: Visit) -> web.Response:
        review = await self._review(visit)
        if review.faults:
            return await self._answer(visit, review)
        visit.spend()
        text = visit.form["text"] = await asyncio.to_thread(self._as_known, visit, review.text)
        trial = self._trial(visit, text)
        texture = await asyncio.to_thread(new_picture, visit.settings, trial, self._game)
        try:
            said = await save_text(visit, self._game, self._kind, texture)
        except FormError as refusal:
            return await self._answer(visit, review, problem=str(refusal))
        return await self._answer(visit, review, said=" ".join(said))

    def _as_known(self, visit: Visit, text: str) -> str:
        """One of our files, or the venue's own as it was written, if that is the same board."""
        known = [*self._kind.shipped.values(), own_text(visit.settings, self._game, self._kind)]
        plan = self._designer.plan(text)
        return next((each for each in known if each and self._designer.plan(each) == plan), text)


def _json(answer: Mapping[str, Any]) -> web.Response:
    return web.json_response(answer, headers=pages.HEADERS)


PAGES = [
    _Editor(game, kind, kind.designer).page()
    for game in GAMES.values()
    for kind in game.files
    if kind.designer
]
