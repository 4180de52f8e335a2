"""The first page: four steps to a first roll, and how each board is."""

from aiohttp import web

from bridge import doctor
from bridge.inworld.switchboard import CODE_SECONDS
from bridge.kit.steps import allow_line
from bridge.store import boards, games
from bridge.store.database import Conflict
from bridge.tables.cache import NoSuchTable
from bridge.tables.settings import Settings
from bridge.web import pages
from bridge.web.host.visit import HOME, FormError, Page, Visit


async def _show(visit: Visit, link: str = "") -> web.Response:
    address = await visit.address()
    return visit.page(
        "start",
        address=address,
        private=doctor.is_private(address),
        warnings=doctor.check_address(address),
        allow_line=allow_line(address),
        never_called=doctor.never_called(address),
        port=_own_port(visit.request),
        boards=await visit.checkups(),
        played=bool(await games.of_venue(visit.db, visit.venue.id, 1)),
        link=link,
        minutes=CODE_SECONDS // 60,
    )


def _own_port(request: web.Request) -> int:
    name = request.get_extra_info("sockname")
    return int(name[1]) if isinstance(name, tuple) else 8080


async def _boards(visit: Visit) -> web.Response:
    """The part of the page that keeps itself up to date."""
    return pages.render("host/boards.html", visit=visit, boards=await visit.checkups())


async def _set_address(visit: Visit) -> web.Response:
    typed = visit.typed("address").strip()
    try:
        address = doctor.read_address(typed) if typed else ""
    except ValueError as error:
        raise FormError(str(error)) from None

    def change(settings: Settings) -> None:
        settings.address = address

    await visit.save(change)
    return visit.done(f"Pairing links now use {address}." if address else "Address cleared.")


async def _pair(visit: Visit) -> web.Response:
    code = await visit.bridge.switchboard.new_code(visit.venue.id)
    return await _show(visit, f"{await visit.address()}/pair/{code}")


async def _unpair(visit: Visit) -> web.Response:
    board = visit.typed("board")
    if all(row.id != board for row in await boards.of_venue(visit.db, visit.venue.id)):
        raise FormError("That board is not paired with this venue.")
    try:
        await visit.bridge.switchboard.unpair(visit.venue.id, board)
    except (NoSuchTable, Conflict):
        raise FormError("That board has just been unpaired.") from None
    return visit.done("The board is unpaired. Its past games are kept.")


PAGES = [
    Page(HOME, _show, {"address": _set_address, "pair": _pair, "unpair": _unpair}),
    Page(f"{HOME}/boards", _boards),
]
