"""The kit: its steps, its scripts to copy, and its files to save."""

import asyncio

from aiohttp import web

from bridge.kit import contents, steps
from bridge.web.host.visit import HOME, Page, Visit, download


async def _show(visit: Visit) -> web.Response:
    textures = list(await asyncio.to_thread(contents.backdrops, visit.settings))
    return visit.page(
        "kit",
        sections=steps.sections(await visit.address(), textures[0]),
        scripts=await asyncio.to_thread(contents.pasted_scripts),
        textures=textures,
    )


async def _zip(visit: Visit) -> web.Response:
    visit.spend()
    kit = await asyncio.to_thread(contents.files, await visit.address(), visit.settings)
    return download(contents.as_zip(kit), "application/zip", "snl-kit.zip")


async def _texture(visit: Visit) -> web.Response:
    visit.spend()
    name = visit.request.match_info["name"]
    scenes = await asyncio.to_thread(contents.backdrops, visit.settings)
    if name not in scenes:
        raise web.HTTPNotFound(text="This venue's kit has no such picture.")
    picture = await asyncio.to_thread(contents.texture, scenes[name])
    return download(picture, "image/png", f"{name}.png")


PAGES = [
    Page(f"{HOME}/kit", _show),
    Page(f"{HOME}/kit.zip", _zip),
    Page(f"{HOME}/kit/{{name}}.png", _texture),
]
