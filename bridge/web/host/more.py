"""The venue's name, the settings that few hosts need, logins, and scenarios."""

import asyncio

from aiohttp import web

from bridge.games.registry import GAMES
from bridge.housekeeping.rounds import close_venue
from bridge.scenario.export import export
from bridge.store import games, giveaways, tickets
from bridge.tables.history import History
from bridge.tables.settings import Settings
from bridge.web.host import logins, reach
from bridge.web.host.fields import GROUPS, saved_value
from bridge.web.host.visit import HOME, FormError, Page, Visit, download, redirect

_LISTED_GAMES = 30


async def _show(visit: Visit, link: str = "") -> web.Response:
    return visit.page(
        "more",
        groups=GROUPS,
        saved=saved_value,
        link=link,
        link_warning=await _link_warning(visit) if link else "",
        gives=bool(await giveaways.of_venue(visit.db, visit.venue.id)),
        most=logins.MAX_NAME,
        others=[login.venue for login in await _other_logins(visit)],
        played=[(game, GAMES[game.kind].title) for game in await _exportable(visit)],
    )


async def _exportable(visit: Visit) -> list[games.GameRow]:
    """A game that is on still has secrets, even from a host."""
    latest = await games.of_venue(visit.db, visit.venue.id, _LISTED_GAMES)
    known = {key for key, game in GAMES.items() if game.scenarios}
    return [game for game in latest if game.ended is not None and game.kind in known]


async def _scenario(visit: Visit) -> web.Response:
    game = visit.typed("game")
    is_listed = any(listed.id == game for listed in await _exportable(visit))
    if not (is_listed and (history := await History.read(visit.db, game))):
        raise FormError("Choose one of this venue's games that have ended.")
    visit.spend()
    text = await asyncio.to_thread(export, history)
    return download(text.encode(), "application/toml", "scenario.toml")


async def _link_warning(visit: Visit) -> str:
    # That a board gets through on a private address says nothing of a co-host.
    return (await reach.verdict(visit, await visit.address(), [])).trouble


async def _other_logins(visit: Visit) -> list[logins.Login]:
    held = await logins.held(visit.request)
    return [login for login in held if login.venue.id != visit.venue.id]


async def _save(visit: Visit) -> web.Response:
    def rename(saved: str) -> str:
        try:
            return logins.read_name(visit.edits.value("name", saved, "Your venue's name"))
        except ValueError as error:
            raise FormError(str(error)) from None

    def change(settings: Settings) -> None:
        for field in (field for group in GROUPS.values() for field in group):
            saved = saved_value(settings, field)
            if (value := field.read(visit, saved)) != saved:
                setattr(settings, field.name, value)

    await visit.save(change, rename)
    return await visit.saved("Saved.")


async def _invite(visit: Visit) -> web.Response:
    address = await visit.address()
    return await _show(visit, await logins.new_invite(visit.db, visit.venue.id, address, visit.now))


async def _switch(visit: Visit) -> web.Response:
    held = await logins.held(visit.request)
    if not (chosen := [login for login in held if login.venue.id == visit.typed("venue")]):
        raise FormError("This browser is no longer logged in to that venue.")
    response = visit.done(f"This is the page of {chosen[0].venue.name}.", HOME)
    logins.hold(visit.request, response, [*chosen, *held])
    return response


async def _leave(visit: Visit, message: str, to: str = HOME) -> web.Response:
    """Go on to another venue that this browser is logged in to, or else to `to`."""
    if others := await _other_logins(visit):
        response = visit.done(f"{message} This is the page of {others[0].venue.name}.", HOME)
    else:
        response = redirect(to)
    logins.hold(visit.request, response, others)
    response.del_cookie(logins.KNOCK, path=HOME)
    return response


async def _log_out(visit: Visit) -> web.Response:
    await visit.db.commit([tickets.revoke(visit.login)])
    return await _leave(visit, f"You are logged out of {visit.venue.name}.")


async def _log_all_out(visit: Visit) -> web.Response:
    await logins.close_all(visit.db, visit.venue.id, visit.now)
    return await _leave(visit, f"Everyone is logged out of {visit.venue.name}.")


async def _delete(visit: Visit) -> web.Response:
    if visit.typed("sure").casefold().split() != visit.venue.name.casefold().split():
        raise FormError(
            f"Nothing was deleted. To delete the venue, type its name: {visit.venue.name}"
        )
    await close_venue(visit.bridge.switchboard, visit.venue.id)
    return await _leave(visit, f"{visit.venue.name} is deleted.", f"{HOME}?deleted")


PAGES = [
    Page(
        f"{HOME}/more",
        _show,
        {
            "save": _save,
            "invite": _invite,
            "switch": _switch,
            "scenario": _scenario,
            "delete": _delete,
            "logout": _log_out,
            "logout_all": _log_all_out,
        },
    )
]
