"""A venue's own board, pose list or cards: edit or upload, see the faults and the picture, save."""

import asyncio
import base64
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from aiohttp import web

from board_art import Scene, alt_text
from bridge.games.game import Fault, Faults, FileKind
from bridge.games.registry import GAMES, AnyGame
from bridge.games.textfile import MAX_BYTES, decode
from bridge.inworld.layout import texture_name
from bridge.tables.settings import Settings
from bridge.text.wording import wording
from bridge.web.host.game import own_text, use
from bridge.web.host.visit import HOME, Page, Visit
from bridge.web.public import picture
from bridge.web.public.painter import DrawingFailed

MAX_FAULTS = 200


class _Draft(NamedTuple):
    text: str
    faults: list[Fault]
    scene: Scene | None = None
    texture: str = ""
    """The name of the in-world texture, if using this text calls for a new one."""
    listing: Sequence[Sequence[str]] = ()

    def quoted(self) -> list[tuple[Fault, str]]:
        """Each fault, with the text of its line."""
        lines = dict(enumerate(self.text.split("\n"), 1))
        return [(fault, lines.get(fault.line, "")[:120]) for fault in self.faults[:MAX_FAULTS]]


def _subject(visit: Visit) -> tuple[AnyGame, FileKind]:
    path = visit.request.match_info
    if game := GAMES.get(path["game"]):
        for kind in game.files:
            if kind.name == path["kind"]:
                return game, kind
    raise web.HTTPNotFound(text="No game has such a file.")


def _try(settings: Settings, game: AnyGame, kind: FileKind, text: str, data: bytes) -> _Draft:
    """Slow. `data` is tried; `text` stays in the editor if that is not text at all."""
    trial, words = settings.model_copy(deep=True), wording(theme=settings.theme)
    try:
        text = decode(data)
        if not text.strip():
            raise Faults([Fault(0, "there is nothing in it")])
        use(trial, game, kind, text)
        setup = trial.setup(game, {})
    except Faults as error:
        return _Draft(text, list(error.faults))
    if kind.listing:
        return _Draft(text, [], listing=kind.listing(text))
    floor = game.show.floor(setup, words)
    changed = floor != game.show.floor(settings.setup(game, {}), words)
    return _Draft(
        text, [], game.show.backdrop(setup, words), texture_name(floor) if changed else ""
    )


async def _draft(visit: Visit, text: str) -> _Draft:
    visit.spend()
    data = text.encode() if visit.upload is None else visit.upload
    return await asyncio.to_thread(_try, visit.settings, *_subject(visit), text, data)


async def _preview(visit: Visit, scene: Scene | None) -> str:
    """As a data address. With no picture the page still comes, for it holds what was typed."""
    with suppress(web.HTTPServiceUnavailable, DrawingFailed):
        if scene:
            png = await picture(visit.request.app, scene)
            return f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return ""


async def _editor(visit: Visit, draft: _Draft) -> web.Response:
    game, kind = _subject(visit)
    if draft.faults:
        visit.problem = "Nothing was saved. Mend the faults below, and check again."
    return visit.page(
        "file",
        game=game,
        kind=kind,
        draft=draft,
        picture=await _preview(visit, draft.scene),
        alt=alt_text(draft.scene) if draft.scene else "",
        has_own=bool(own_text(visit.settings, game, kind)),
        most_bytes=MAX_BYTES,
    )


async def _show(visit: Visit) -> web.Response:
    game, kind = _subject(visit)
    start = visit.request.query.get("from", "")
    text = kind.shipped.get(start) or own_text(visit.settings, game, kind)
    text = visit.form.get("text", text or visit.settings.file_texts(game)[kind.name])
    return await _editor(visit, await _draft(visit, text))


async def _save(visit: Visit) -> web.Response:
    game, kind = _subject(visit)
    draft = await _draft(visit, visit.typed("text"))
    if draft.faults:
        return await _editor(visit, draft)
    shipped = (name for name, text in kind.shipped.items() if text.strip() == draft.text.strip())
    stored = next(shipped, draft.text)
    await visit.save(lambda settings: use(settings, game, kind, stored))
    news = f" The board in-world needs the new picture {draft.texture}.png: get it from the kit."
    return visit.done(
        f"Saved. It is used from the next game.{news if draft.texture else ''}", f"{HOME}/game"
    )


PAGES = [Page(f"{HOME}/game/{{game}}/{{kind}}", _show, {"check": _show, "save": _save})]
