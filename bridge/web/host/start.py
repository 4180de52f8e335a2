"""The first page: four steps to a first roll, and how each board is."""

from contextlib import suppress

from aiohttp import web

from bridge import doctor
from bridge.commands.outputs import Measure
from bridge.games.registry import GAMES
from bridge.housekeeping.withdrawals import is_closed_off
from bridge.inworld import renewing
from bridge.inworld.switchboard import CODE_SECONDS
from bridge.kit.steps import allow_line
from bridge.store import games, giveaways, tickets
from bridge.store.database import Conflict
from bridge.tables.cache import NoSuchTable
from bridge.tables.settings import Settings
from bridge.web import pages
from bridge.web.host import reach
from bridge.web.host.visit import HOME, FormError, Page, Visit, redirect
from bridge.web.play import practice_link


async def _practise(visit: Visit) -> web.Response:
    if (game := visit.typed("game")) not in GAMES:
        raise FormError("Choose a game to practise.")
    visit.spend()
    return redirect(await practice_link(visit.bridge, visit.venue.id, game))


async def _show(visit: Visit, code: str = "") -> web.Response:
    address, checkups = await visit.address(), await visit.checkups()
    return visit.page(
        "start",
        games=GAMES.values(),
        address=address,
        private=doctor.is_private(address),
        warnings=doctor.check_address(address),
        allow_line=allow_line(address),
        never_called=doctor.never_called(address),
        port=_own_port(visit.request),
        verdict=await reach.verdict(visit, address, checkups),
        boards=checkups,
        played=bool(await games.of_venue(visit.db, visit.venue.id, 1)),
        link=code and f"{address}/pair/{code}",
        code=code,
        ticket=await _ticket(visit, code),
        again=True,
        minutes=CODE_SECONDS // 60,
        gift=await giveaways.gift(visit.db, visit.venue.id),
        closed_off=await is_closed_off(visit.db, visit.venue.id, visit.now),
    )


def _own_port(request: web.Request) -> int:
    name = request.get_extra_info("sockname")
    return int(name[1]) if isinstance(name, tuple) else 8080


async def _boards(visit: Visit) -> web.Response:
    """The part of the page that keeps itself up to date."""
    return pages.render("host/boards.html", visit=visit, boards=await visit.checkups())


async def _ticket(visit: Visit, code: str) -> tickets.Ticket | None:
    ticket = await tickets.find(visit.db, "pair", code, visit.now)
    return ticket if ticket and ticket.venue == visit.venue.id else None


async def _pairing(visit: Visit) -> web.Response:
    """What has become of a pairing link. It keeps itself up to date too."""
    ticket = await _ticket(visit, visit.request.query.get("code", ""))
    again = "again" not in visit.request.query
    return pages.render("host/pairing.html", visit=visit, ticket=ticket, again=again)


async def _set_address(visit: Visit) -> web.Response:
    def change(settings: Settings) -> None:
        typed = visit.edits.value("address", settings.address, "Public address").strip()
        try:
            settings.address = doctor.read_address(typed) if typed else ""
        except ValueError as error:
            raise FormError(str(error)) from None

    before = visit.settings.address
    visit.spend()
    await visit.save(change)
    if not (address := visit.settings.address):
        return visit.done("Address cleared." if before else "No address is saved.", warn=not before)
    saved = f"Pairing links now use {address}."
    if visit.edits.kept:
        saved = f"Someone has saved {address} since you opened the page, and that is kept."
    if doctor.is_private(address):
        return visit.done(f"{saved} Second Life can't reach it: see step 1.", warn=True)
    tried = await reach.try_address(visit.bridge, visit.venue.id, address)
    if tried is None:
        return visit.done(f"{saved} It can't be tried from here: see step 1.", warn=True)
    if tried.trouble:
        return visit.done(f"{saved} But it did not lead to this bridge: see step 1.", warn=True)
    return visit.done(f"{saved} The bridge answers there.")


async def _pair(visit: Visit) -> web.Response:
    return await _show(visit, await visit.bridge.switchboard.new_code(visit.venue.id))


async def _chosen_board(visit: Visit) -> doctor.Checkup:
    for board in await visit.checkups():
        if board.id == visit.typed("board"):
            return board
    raise FormError("That board is no longer paired with this venue.")


async def _renew(visit: Visit) -> web.Response:
    board = await _chosen_board(visit)
    code = await renewing.new_code(visit.bridge.switchboard, visit.venue.id, board.id)
    return visit.page(
        "renew",
        board=board,
        held=board.info.belongings(),
        link=f"{await visit.address()}/pair/{code}",
        code=code,
        ticket=await _ticket(visit, code),
        again=False,
    )


async def _measure(visit: Visit) -> web.Response:
    board = await _chosen_board(visit)
    with suppress(NoSuchTable):
        await visit.bridge.switchboard.perform(board.id, lambda _: iter([Measure()]))
    return redirect(f"{HOME}/report?board={board.id}")


async def _read_report(visit: Visit) -> str:
    wanted = visit.request.query.get("board")
    return next((doctor.bug_report(b) for b in await visit.checkups() if b.id == wanted), "")


async def _report(visit: Visit) -> web.Response:
    board = visit.request.query.get("board", "")
    return visit.page("report", board=board, report=await _read_report(visit))


async def _report_text(visit: Visit) -> web.Response:
    return pages.render("host/report_text.html", visit=visit, report=await _read_report(visit))


async def _unpair(visit: Visit) -> web.Response:
    board = await _chosen_board(visit)
    with suppress(NoSuchTable, Conflict):  # A second click has come first.
        await visit.bridge.switchboard.unpair(visit.venue.id, board.id)
    return visit.done(f"{board.name} is unpaired. Its past games are kept.")


async def _speak(visit: Visit) -> web.Response:
    board = await _chosen_board(visit)
    try:
        await visit.bridge.switchboard.perform(
            board.id, lambda ctx: iter([ctx.say("board.here", name=board.name)])
        )
    except NoSuchTable:
        raise FormError("That board has just been unpaired.") from None
    return visit.done(f"{board.name} says its name in nearby chat at its next call.")


PAGES = [
    Page(
        HOME,
        _show,
        {
            "address": _set_address,
            "pair": _pair,
            "renew": _renew,
            "report": _measure,
            "unpair": _unpair,
            "speak": _speak,
            "practise": _practise,
        },
    ),
    Page(f"{HOME}/boards", _boards),
    Page(f"{HOME}/pairing", _pairing),
    Page(f"{HOME}/report", _report),
    Page(f"{HOME}/report/text", _report_text),
]
