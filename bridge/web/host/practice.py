"""The button on the first page that opens a practice table."""

from aiohttp import web

from bridge.games.registry import GAMES
from bridge.web.host.visit import FormError, Visit, redirect
from bridge.web.play import practice_link


async def open_table(visit: Visit) -> web.Response:
    if (game := visit.typed("game")) not in GAMES:
        raise FormError("Choose a game to practise.")
    visit.spend()
    return redirect(await practice_link(visit.bridge, visit.venue.id, game))
