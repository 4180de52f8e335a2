"""A venue's own board, pose list or cards: edit or upload, see the faults and the picture, save."""

import asyncio
import base64
from contextlib import suppress

from aiohttp import web

from board_art import Scene, alt_text
from bridge.games.game import FileKind
from bridge.games.registry import GAMES, AnyGame
from bridge.games.textfile import MAX_BYTES, is_toml
from bridge.store import file_versions
from bridge.store.database import Statement
from bridge.tables.settings import Settings
from bridge.web.host.drafts import ANSWER, Draft, try_file
from bridge.web.host.game import OWN, own_text, picture_advice, use
from bridge.web.host.visit import HOME, Page, Visit, download
from bridge.web.public import picture
from bridge.web.public.painter import DrawingFailed


def _subject(visit: Visit) -> tuple[AnyGame, FileKind]:
    path = visit.request.match_info
    if game := GAMES.get(path["game"]):
        for kind in game.files:
            if kind.name == path["kind"]:
                return game, kind
    raise web.HTTPNotFound(text="No game has such a file.")


def _key(game: AnyGame, kind: FileKind) -> str:
    return f"{game.key}.{kind.name}"


async def _chosen_text(visit: Visit) -> str:
    """A shipped file, the venue's own or an earlier version, if named; else the one in use."""
    game, kind = _subject(visit)
    if not (start := visit.request.query.get("from", "")):
        return visit.settings.file_texts(game)[kind.name]
    text = own_text(visit.settings, game, kind) if start == OWN else kind.shipped.get(start)
    if not text and start.isalnum():
        text = await file_versions.text_of(visit.db, visit.venue.id, _key(game, kind), start)
    if not text:
        raise web.HTTPNotFound(text="That version is no longer kept.")
    return text


async def _draft(visit: Visit) -> Draft:
    visit.spend()
    text = visit.form["text"] if "text" in visit.form else await _chosen_text(visit)
    draft = await asyncio.to_thread(
        try_file, visit.settings, *_subject(visit), text, visit.upload, visit.form
    )
    if visit.form and draft.text != text:
        visit.form["text"] = draft.text
    return draft


async def _preview(visit: Visit, scene: Scene | None) -> str:
    """As a data address. With no picture the page still comes, for it holds what was typed."""
    with suppress(web.HTTPServiceUnavailable, DrawingFailed):
        if scene:
            png = await picture(visit.request.app, scene)
            return f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return ""


async def _editor(visit: Visit, draft: Draft) -> web.Response:
    game, kind = _subject(visit)
    if draft.unsorted and visit.form:
        visit.problem = "Nothing is saved yet. Say below what kind each group is."
        if draft.faults:
            visit.problem += " Mend the faults, or leave out the groups that have them."
    elif draft.faults and not visit.form:
        visit.problem = "This text has faults. What they name is not used until you mend it."
    elif draft.faults:
        visit.problem = "Nothing was saved. Mend the faults below, and check again."
    return visit.page(
        "file",
        game=game,
        kind=kind,
        draft=draft,
        answer=ANSWER,
        picture=await _preview(visit, draft.scene),
        alt=alt_text(draft.scene) if draft.scene else "",
        saved_text=visit.settings.file_texts(game)[kind.name],
        has_own=bool(own_text(visit.settings, game, kind)),
        versions=await file_versions.of_file(visit.db, visit.venue.id, _key(game, kind)),
        most_bytes=MAX_BYTES,
    )


async def _show(visit: Visit) -> web.Response:
    return await _editor(visit, await _draft(visit))


async def save_text(visit: Visit, game: AnyGame, kind: FileKind, texture: str) -> list[str]:
    """Put the form's `text` to use, and return what to tell the host. Raises FormError."""
    had = own_text(visit.settings, game, kind)

    def change(settings: Settings) -> list[Statement]:
        own, saved = own_text(settings, game, kind), settings.file_texts(game)[kind.name]
        text = visit.edits.value("text", saved, kind.label, "another one")
        shipped = (name for name, ours in kind.shipped.items() if ours.strip() == text.strip())
        use(settings, game, kind, next(shipped, text))
        if own in ("", own_text(settings, game, kind)):
            return []
        return file_versions.keep(visit.venue.id, _key(game, kind), own, visit.now)

    await visit.save(change)
    said = ["Saved. It is used from the next game."]
    if had and had != own_text(visit.settings, game, kind):
        said.append("The text that it replaces is under Earlier versions.")
    return [*said, picture_advice(texture)] if texture else said


async def _save(visit: Visit) -> web.Response:
    draft = await _draft(visit)
    if draft.faults or draft.unsorted:
        return await _editor(visit, draft)
    said = await save_text(visit, *_subject(visit), draft.texture)
    said += [f"Note that {warning.message}." for warning in draft.upload_warnings]
    if draft.warnings:
        said.append("See the warnings below.")
    warn = bool(draft.upload_warnings or draft.warnings)
    return await visit.saved(" ".join(said), "" if warn else f"{HOME}/game", warn=warn)


async def _download(visit: Visit) -> web.Response:
    text, name = await _chosen_text(visit), _subject(visit)[1].name
    if await asyncio.to_thread(is_toml, text):
        return download(text.encode(), "application/toml", f"{name}.toml")
    return download(text.encode("utf-8-sig"), "text/csv", f"{name}.csv")  # Excel needs the mark.


PAGES = [
    Page(f"{HOME}/game/{{game}}/{{kind}}", _show, {"check": _show, "save": _save}),
    Page(f"{HOME}/game/{{game}}/{{kind}}/download", _download),
]
