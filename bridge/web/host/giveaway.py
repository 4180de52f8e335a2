"""The part of the Kit page that makes a board to give away, and lists the venues it has made."""

from aiohttp import web

from bridge import doctor
from bridge.inworld.giveaway import new_code
from bridge.store import giveaways
from bridge.web.host.deleting import delete_venue
from bridge.web.host.visit import HOME, FormError, Visit

_HERE = f"{HOME}/kit#giveaway"


async def values(visit: Visit) -> dict[str, object]:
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
    return visit.done(f"The giveaway is open, and its limit is {most}.", _HERE)


async def _withdraw(visit: Visit) -> web.Response:
    await visit.db.commit([giveaways.withdraw(visit.venue.id)])
    return visit.done("No copy can make a venue now. The venues already made go on.", _HERE)


async def _close(visit: Visit) -> web.Response:
    for gift in await giveaways.gifts(visit.db, visit.venue.id):
        if gift.venue == visit.typed("gift"):
            await delete_venue(visit.bridge, gift.venue)
            return visit.done(f"{gift.name} is closed, and all that it kept is deleted.", _HERE)
    raise FormError("That venue is not one that your boards made, or is closed already.")


ACTIONS = {"offer": _offer, "withdraw": _withdraw, "close": _close}
