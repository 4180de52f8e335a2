"""A venue's own board, pose list or cards: edit or upload, see the faults and the picture, save."""

import asyncio
import base64
from typing import NamedTuple

from aiohttp import web

import board_art
from bridge.games.game import Fault, Faults, FileKind
from bridge.games.registry import GAMES, AnyGame
from bridge.games.textfile import MAX_BYTES, decode
from bridge.inworld.layout import texture_name
from bridge.tables.settings import Settings
from bridge.web.host.game import own_text, use
from bridge.web.host.visit import HOME, Page, Visit

MOST_FAULTS = 200


class _Draft(NamedTuple):
    text: str
    faults: list[Fault]
    picture: str = ""
    """As a data address."""
    alt: str = ""
    texture: str = ""
    """The name of the in-world texture, if using this text calls for a new one."""

    def quoted(self) -> list[tuple[Fault, str]]:
        """Each fault, with the text of its line."""
        lines = dict(enumerate(self.text.split("\n"), 1))
        return [(fault, lines.get(fault.line, "")[:120]) for fault in self.faults[:MOST_FAULTS]]


def _subject(visit: Visit) -> tuple[AnyGame, FileKind]:
    path = visit.request.match_info
    if game := GAMES.get(path["game"]):
        for kind in game.files:
            if kind.name == path["kind"]:
                return game, kind
    raise web.HTTPNotFound(text="No game has such a file.")


def _try(
    settings: Settings, game: AnyGame, kind: FileKind, text: str, data: bytes, *, draw: bool
) -> _Draft:
    """Slow. `data` is tried; `text` stays in the editor if that is not text at all."""
    trial = settings.model_copy(deep=True)
    try:
        text = decode(data)
        if not text.strip():
            raise Faults([Fault(0, "there is nothing in it")])
        use(trial, game, kind, text)
        scene = game.show.backdrop(trial.setup(game, {}), settings.theme)
    except Faults as error:
        return _Draft(text, list(error.faults))
    if scene is None:
        return _Draft(text, [])
    changed = scene != game.show.backdrop(settings.setup(game, {}), settings.theme)
    draft = _Draft(text, [], texture=texture_name(scene) if changed else "")
    if not draw:
        return draft
    picture = base64.b64encode(board_art.png(scene)).decode()
    return draft._replace(picture=f"data:image/png;base64,{picture}", alt=board_art.alt_text(scene))


async def _draft(visit: Visit, text: str, *, draw: bool = True) -> _Draft:
    visit.spend()
    data = text.encode() if visit.upload is None else visit.upload
    return await asyncio.to_thread(_try, visit.settings, *_subject(visit), text, data, draw=draw)


def _editor(visit: Visit, draft: _Draft) -> web.Response:
    game, kind = _subject(visit)
    if draft.faults:
        visit.problem = "Nothing was saved. Mend the faults below, and check again."
    return visit.page(
        "file",
        game=game,
        kind=kind,
        draft=draft,
        has_own=bool(own_text(visit.settings, game, kind)),
        most_bytes=MAX_BYTES,
    )


async def _show(visit: Visit) -> web.Response:
    game, kind = _subject(visit)
    start = visit.request.query.get("from", "")
    text = kind.shipped.get(start) or own_text(visit.settings, game, kind)
    text = visit.form.get("text", text or visit.settings.file_texts(game)[kind.name])
    return _editor(visit, await _draft(visit, text))


async def _save(visit: Visit) -> web.Response:
    game, kind = _subject(visit)
    draft = await _draft(visit, visit.typed("text"), draw=False)
    if draft.faults:
        return _editor(visit, draft)
    shipped = (name for name, text in kind.shipped.items() if text.strip() == draft.text.strip())
    stored = next(shipped, draft.text)
    await visit.save(lambda settings: use(settings, game, kind, stored))
    news = f" The board in-world needs the new picture {draft.texture}.png: get it from the kit."
    return visit.done(
        f"Saved. It is used from the next game.{news if draft.texture else ''}", f"{HOME}/game"
    )


PAGES = [Page(f"{HOME}/game/{{game}}/{{kind}}", _show, {"check": _show, "save": _save})]
