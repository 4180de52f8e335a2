"""The Kit page: its steps, its scripts to copy, its files to save, and boards to give away."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from aiohttp import web

from board_art import Size
from bridge import doctor, sounds
from bridge.housekeeping.rounds import close_venue
from bridge.inworld.giveaway import new_code
from bridge.inworld.layout import NEUTRAL_SHEET, SHEET, sheet_name
from bridge.kit import contents, steps, zipped
from bridge.store import giveaways
from bridge.tables.settings import Settings
from bridge.web.host.visit import HOME, FormError, Page, Visit, download
from bridge.web.public import picture

_GIVEAWAY = f"{HOME}/kit#giveaway"


log = logging.getLogger(__name__)

PACKING = web.AppKey("packing", asyncio.Lock)
"""One kit is made at a time."""


async def _giveaway(visit: Visit) -> dict[str, object]:
    address = await visit.address()
    giveaway = await giveaways.of_venue(visit.db, visit.venue.id)
    return {
        "giveaway": giveaway if giveaway and giveaway.allowed else None,
        "giveaway_link": f"{address}/giveaway/{giveaway.code}" if giveaway else "",
        "address_warnings": doctor.check_address(address),
        "gifts": await giveaways.gifts(visit.db, visit.venue.id),
    }


async def _offer(visit: Visit) -> web.Response:
    giveaway = await giveaways.of_venue(visit.db, visit.venue.id)
    if giveaway is None or not giveaway.allowed:
        raise FormError("Whoever runs this bridge has not let this venue give boards away.")
    if visit.typed("open") and not giveaway.code:
        raise FormError("The giveaway has been withdrawn since you opened this page.")
    typed = visit.edits.value("most", str(giveaway.limit), "Venues at most").strip()
    if clashes := visit.edits.take_clashes():
        raise FormError(f"Someone has changed {clashes[0]}. To put yours in its place, save again.")
    most = int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 9 else 0
    if not 1 <= most <= giveaway.allowed:
        raise FormError(f"Give a number of venues from 1 to {giveaway.allowed}.")
    await visit.db.commit([giveaways.offer(visit.venue.id, new_code(), most)])
    return visit.done(f"The giveaway is open, and its limit is {most}.", _GIVEAWAY)


async def _withdraw(visit: Visit) -> web.Response:
    await visit.db.commit([giveaways.withdraw(visit.venue.id)])
    return visit.done("No copy can make a venue now. The venues already made go on.", _GIVEAWAY)


async def _close(visit: Visit) -> web.Response:
    for gift in await giveaways.gifts(visit.db, visit.venue.id):
        if gift.venue == visit.typed("gift"):
            await close_venue(visit.bridge.switchboard, gift.venue)
            return visit.done(f"{gift.name} is closed, and all that it kept is deleted.", _GIVEAWAY)
    raise FormError("That venue is not one that your boards made, or is closed already.")


async def _show(visit: Visit) -> web.Response:
    textures = list(await asyncio.to_thread(contents.backdrops, visit.settings))
    return visit.page(
        "kit",
        sections=await asyncio.to_thread(contents.sections, await visit.address(), visit.settings),
        scripts=await asyncio.to_thread(contents.pasted_scripts),
        textures=[*textures, sheet_name(neutral=visit.settings.neutral)],
        sounds=sounds.NAMES,
        **await _giveaway(visit),
    )


async def _zip(visit: Visit) -> web.Response:
    return download(await _pack(visit, zipped.make), "application/zip", "snl-kit.zip")


async def _import(visit: Visit) -> web.Response:
    data = await _pack(visit, zipped.make_import)
    return download(data, "application/octet-stream", steps.IMPORT)


async def _pack(visit: Visit, make: Callable[[str, Settings], Awaitable[bytes]]) -> bytes:
    visit.spend()
    address = await visit.address()
    try:
        async with visit.request.app[PACKING]:
            return await make(address, visit.settings)
    except OSError as error:
        log.error("Could not make a kit: %s", error)
        raise web.HTTPServiceUnavailable(
            text="The kit could not be made. The log says why."
        ) from None


async def _texture(visit: Visit) -> web.Response:
    visit.spend()
    name = visit.request.match_info["name"]
    if name in (SHEET, NEUTRAL_SHEET):
        sheet = await asyncio.to_thread(contents.sheet_png, name == NEUTRAL_SHEET)
        return download(sheet, "image/png", f"{name}.png")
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
    Page(f"{HOME}/kit", _show, {"offer": _offer, "withdraw": _withdraw, "close": _close}),
    Page(f"{HOME}/kit.zip", _zip),
    Page(f"{HOME}/kit.oxp", _import),
    Page(f"{HOME}/kit/{{name}}.png", _texture),
    Page(f"{HOME}/kit/{{name}}.wav", _sound),
]
