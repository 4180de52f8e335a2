"""The kit: its steps, its scripts to copy, and its files to save."""

import asyncio
import logging

from aiohttp import web

from board_art import Size
from bridge import sounds
from bridge.inworld.layout import SHEET
from bridge.kit import contents, steps, zipped
from bridge.web.host import giveaway
from bridge.web.host.visit import HOME, Page, Visit, download
from bridge.web.public import picture

log = logging.getLogger(__name__)

PACKING = web.AppKey("packing", asyncio.Lock)
"""One kit is made at a time."""


async def _show(visit: Visit) -> web.Response:
    textures = list(await asyncio.to_thread(contents.backdrops, visit.settings))
    return visit.page(
        "kit",
        sections=steps.sections(await visit.address(), textures[0], visit.settings.side),
        scripts=await asyncio.to_thread(contents.pasted_scripts),
        textures=[*textures, SHEET],
        sounds=sounds.NAMES,
        **await giveaway.values(visit),
    )


async def _zip(visit: Visit) -> web.Response:
    visit.spend()
    address = await visit.address()
    try:
        async with visit.request.app[PACKING]:
            return download(
                await zipped.make(address, visit.settings), "application/zip", "snl-kit.zip"
            )
    except OSError as error:
        log.error("Could not make a kit: %s", error)
        raise web.HTTPServiceUnavailable(
            text="The kit could not be made. The log says why."
        ) from None


async def _texture(visit: Visit) -> web.Response:
    visit.spend()
    name = visit.request.match_info["name"]
    if name == SHEET:
        return download(await asyncio.to_thread(contents.sheet_png), "image/png", f"{name}.png")
    scenes = await asyncio.to_thread(contents.backdrops, visit.settings)
    if name not in scenes:
        raise web.HTTPNotFound(text="This venue's kit has no such picture.")
    png = await picture(visit.request.app, scenes[name], Size.TEXTURE_1024)
    return download(png, "image/png", f"{name}.png")


async def _sound(visit: Visit) -> web.Response:
    name = visit.request.match_info["name"]
    if name not in sounds.NAMES:
        raise web.HTTPNotFound(text="The kit has no such sound.")
    return download(await asyncio.to_thread(sounds.wav, name), "audio/wav", f"{name}.wav")


PAGES = [
    Page(f"{HOME}/kit", _show, giveaway.ACTIONS),
    Page(f"{HOME}/kit.zip", _zip),
    Page(f"{HOME}/kit/{{name}}.png", _texture),
    Page(f"{HOME}/kit/{{name}}.wav", _sound),
]
