"""The Game page's part for the look: palette, logo, titles, and neutral names."""

import asyncio
from base64 import b64encode
from functools import partial

from aiohttp import web

from board_art.logo import MAX_SIDE, read_logo
from board_art.palettes import PALETTES
from bridge import isolated
from bridge.games.game import Option
from bridge.games.registry import DEFAULT, GAMES, AnyGame
from bridge.games.textfile import MAX_BYTES
from bridge.inworld.layout import sheet_name
from bridge.tables.settings import Night, Settings
from bridge.text.fit import clean_name
from bridge.text.pictures import worded
from bridge.text.wording import wording
from bridge.web.host.fields import Field, choice
from bridge.web.host.visit import HOME, FormError, Page, Visit, download
from bridge.web.public import PAINTER
from bridge.web.public.painter import Order
from bridge.web.public.studio import BARE

LOGO_LIMITS = f"a PNG or JPEG of up to {MAX_BYTES // 2**20} MB, and {MAX_SIDE} pixels on a side"
LONGEST_TITLE = 24
PALETTE = choice("palette", "Palette", {name: name.capitalize() for name in PALETTES})

DECODING = web.AppKey("decoding", asyncio.Lock)
"""One logo is read at a time."""


def title_field(game: AnyGame) -> Field:
    option = Option(
        "title", "Its title at your venue", "", hint="Leave it empty for the usual one."
    )
    return Field(f"{game.key}.title", option, LONGEST_TITLE)


async def uploaded_logo(visit: Visit) -> str:
    """In base 64, or "" if none came. Raises FormError."""
    if not visit.upload:
        return ""
    visit.spend()
    try:
        if len(visit.upload) > MAX_BYTES:
            raise ValueError("the file is too large")
        async with visit.request.app[DECODING]:
            reading = partial(read_logo, visit.upload)
            logo = await asyncio.to_thread(isolated.run, reading, seconds=15, megabytes=400)
    except (ValueError, isolated.Stopped) as why:
        cause = why if isinstance(why, ValueError) else f"reading it {why}"
        raise FormError(f"Nothing was saved: {cause}. A logo is {LOGO_LIMITS}.") from None
    return b64encode(logo).decode()


def read_form(visit: Visit, night: Night, logo: str) -> None:
    """Give a night the look that the form asks for. Raises FormError."""
    night.palette = str(PALETTE.read(visit, night.palette))
    night.logo = logo or ("" if visit.typed("no_logo") else night.logo)
    for game in GAMES.values():
        night.titles[game.key] = clean_name(
            str(title_field(game).read(visit, night.titles.get(game.key, "")))
        )


async def set_neutral(visit: Visit) -> web.Response:
    """For the usual game and every night at once, so that none is overlooked."""
    is_neutral = visit.typed("neutral") == "on"

    def change(settings: Settings) -> None:
        for night in (settings, *settings.nights.values()):
            night.neutral = is_neutral

    await visit.save(change)
    titles = wording().all_of(visit.settings.look(game).title for game in GAMES.values())
    names = "neutral" if is_neutral else "the standard"
    return await visit.saved(
        f"From the next game on, you play {titles}, with {names} names. "
        f"The sheet to match is {sheet_name(neutral=is_neutral)}.png, on the Kit page.",
        f"{HOME}/game",
    )


async def _sample(visit: Visit) -> web.Response:
    """The board of the usual game or of a night, in one of the palettes."""
    asked, language = visit.request.query, visit.settings.language
    night = visit.settings.programme(asked.get("night", ""))
    if (palette := asked.get("palette", night.palette)) not in PALETTES:
        raise web.HTTPNotFound(text="There is no such palette.")
    trial = night.model_copy(update={"palette": palette})
    if (floor := await asyncio.to_thread(trial.floor, GAMES[DEFAULT], language)) is None:
        raise web.HTTPNotFound(text="That game is played on no picture.")
    order = Order(worded(floor.scene, night.words(language)), BARE)
    return download(await visit.request.app[PAINTER].paint(order), "image/webp", "board.webp")


PAGES = [Page(f"{HOME}/sample.webp", _sample)]
