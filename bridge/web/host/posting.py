"""Posting sites, posts by hand, and text to paste anywhere else."""

from typing import NamedTuple

from aiohttp import web

from bridge.publish.post import SettingsError
from bridge.publish.snippets import Snippets
from bridge.store import games, posts
from bridge.tables.evening import Standings
from bridge.tables.history import History, winning_move
from bridge.web import pages
from bridge.web.host.visit import HOME, FormError, Page, Visit
from bridge.web.public import OUTBOX, picture
from bridge.web.public.posting import read_card, snippets_of
from bridge.web.public.stored import Stored, is_public, venue_address

_NO_SITE = "This venue has no such site."
_NO_POST = "That post is no longer listed."
_NO_SITE_IN_USE = "No site is in use. Add one, or send a test to one that has stopped."
_NO_STANDINGS = "That board has no standings now."
_LISTED = 15


class _Input(NamedTuple):
    name: str
    label: str
    hint: str
    secret: bool = False
    needed: bool = True


_FORMS = {
    "discord": [
        _Input(
            "webhook",
            "Webhook address",
            "In Discord, open the channel's settings, then Integrations, then Webhooks. "
            "Make a new one, and press Copy Webhook URL.",
            secret=True,
        ),
        _Input(
            "thread",
            "Thread (optional)",
            "To keep all posts in one thread, right-click it and choose Copy Link.",
            needed=False,
        ),
    ],
    "discourse": [
        _Input("address", "Address of a topic or category", "Copy it from the address bar."),
        _Input("username", "Username to post as", "It needs trust level 1."),
        _Input("key", "API key", "The forum's admin makes one for that user.", secret=True),
    ],
    "bluesky": [
        _Input("handle", "Handle", "Such as myclub.bsky.social."),
        _Input(
            "password",
            "App password",
            "In Bluesky, open Settings, then Privacy and security, then App passwords.",
            secret=True,
        ),
        _Input(
            "server",
            "Server (optional)",
            "Only if Bluesky does not host the account.",
            needed=False,
        ),
    ],
}
_KEYED = {"invitation": "An invitation", "evening": "The evening's card, with the season"}


async def _address(visit: Visit) -> str:
    """The one that public pages and posts link to."""
    return await venue_address(visit.bridge, visit.venue.id, visit.settings, asked_at=visit.here)


async def _latest_snippets(visit: Visit) -> Snippets | None:
    """They link to a page and its picture, so there are none while pages are off."""
    latest = await games.of_venue(visit.db, visit.venue.id, 1) if visit.settings.pages else []
    if not latest or (stored := await Stored.read(visit.db, latest[0].id)) is None:
        return None
    return snippets_of(stored, f"{await _address(visit)}/g/{latest[0].id}")


async def _subject(visit: Visit, game: str, move: int) -> str:
    """What a post shows. It is read afresh, so that a name that was removed is not in it."""
    if game == posts.TEST:
        return "A test"
    if move == posts.KEYED:
        return _KEYED[game.split(":")[1]]
    if move == posts.EVENING:
        return "The evening's standings"
    if (stored := await Stored.read(visit.db, game, up_to=move)) is None:
        return "A move that was undone"
    return f"{stored.history.title}: {stored.moment.headline}"


async def _state(visit: Visit) -> dict[str, object]:
    """The sites and their posts."""
    everything = "all" in visit.request.query
    most = posts.KEPT + posts.MAX_WAITING if everything else _LISTED
    recent = await posts.recent_posts(visit.db, visit.venue.id, most + 1)
    shown = {(post.game, post.move) for post in recent[:most]}
    return {
        "sites": await posts.list_sites(visit.db, visit.venue.id),
        "recent": recent[:most],
        "subjects": {which: await _subject(visit, *which) for which in shown},
        "has_older": len(recent) > most and not everything,
    }


async def _sites(visit: Visit) -> web.Response:
    """The part of the page that keeps itself up to date."""
    return pages.render("host/sites.html", status=200, visit=visit, **await _state(visit))


async def _show(visit: Visit) -> web.Response:
    return visit.page(
        "posting",
        forms=_FORMS,
        boards=[board for board in await visit.checkups() if board.snapshot.sitting],
        evenings=[
            board for board in await visit.checkups() if board.snapshot.evening.standings.games
        ],
        is_local=not is_public(await _address(visit)),
        snippets=await _latest_snippets(visit),
        **await _state(visit),
    )


async def _add(visit: Visit) -> web.Response:
    outbox, automatic = visit.request.app[OUTBOX], visit.typed("automatic") == "on"
    try:
        await outbox.add_site(visit.venue.id, visit.typed("kind"), visit.form, automatic=automatic)
    except SettingsError as error:
        raise FormError(str(error)) from None
    return await _changed(visit, True, "The site is saved. Send a test, to see that it works.")


async def _test(visit: Visit) -> web.Response:
    visit.spend()
    link = await _address(visit) if visit.settings.pages else ""
    test = await visit.request.app[OUTBOX].send_test(visit.venue.id, visit.typed("site"), link)
    if test is None:
        raise FormError(_NO_SITE)
    return await _outcome(visit, test, "The test", " Look for pictures of three dice.")


async def _send_again(visit: Visit) -> web.Response:
    visit.spend()
    post = await posts.get_post(visit.db, visit.venue.id, visit.typed("post"))
    if post is None:
        raise FormError(_NO_POST)
    if post.has_twin and post.status not in posts.UNDER_WAY:
        raise FormError("Nothing was sent: the same post is in this list again, so use that one.")
    # Otherwise it was tried since the page showed it, as after the first half of a double click.
    if visit.typed("attempts") == str(post.attempts):
        await posts.send_again(visit.db, visit.venue.id, post)
    if (post := await visit.request.app[OUTBOX].watch(visit.venue.id, post.id)) is None:
        raise FormError(_NO_POST)
    return await _outcome(visit, post, "The post")


async def _outcome(
    visit: Visit, post: posts.PostSummary, what: str, advice: str = ""
) -> web.Response:
    await visit.commit()  # The site may have stopped, or come back.
    match post.status:
        case "sent":
            return visit.done(f"{what} arrived.{advice}")
        case "waiting" | "sending":
            return visit.done(f"{what} is not through yet. Recent posts will say how it went.")
        case "held":
            raise FormError(f"{what} is not on show yet. {post.note}")
        case "unconfirmed":
            raise FormError(f"{what} may have arrived: look on the site. {post.note}")
    raise FormError(f"{what} did not arrive. {post.note or post.words}")


async def _set_automatic(visit: Visit) -> web.Response:
    on = visit.typed("automatic") == "on"
    found = await posts.set_automatic(visit.db, visit.venue.id, visit.typed("site"), on)
    return await _changed(
        visit, found, "It gets every win." if on else "It gets a win only when you post it."
    )


async def _remove(visit: Visit) -> web.Response:
    found = await posts.remove_site(visit.db, visit.venue.id, visit.typed("site"))
    await visit.db.scrub()
    return await _changed(visit, found, "The site is removed, and its key forgotten.")


async def _changed(visit: Visit, found: bool, message: str) -> web.Response:
    if not found:
        raise FormError(_NO_SITE)
    await visit.commit()  # A board tells those who join whether names are posted.
    return visit.done(message)


async def _post(visit: Visit) -> web.Response:
    sittings = {board.id: board.snapshot.sitting for board in await visit.checkups()}
    sitting = sittings.get(visit.typed("board"))
    if not (sitting and (history := await History.read(visit.db, sitting.id, last=1))):
        raise FormError("There is no game on that board to post.")
    shown = await winning_move(visit.db, history.game, sitting.id) or history.rows[0]
    if not await posts.live_sites(visit.db, visit.venue.id):
        raise FormError(_NO_SITE_IN_USE)
    post = posts.queue_post(visit.venue.id, sitting.id, shown.number, visit.now, automatic=False)
    await visit.db.commit([post])
    return visit.done("The picture is on its way.")


async def _evening_of(visit: Visit, board: str) -> Standings | None:
    for checkup in await visit.checkups():
        if checkup.id == board and checkup.snapshot.evening.standings.games:
            return checkup.snapshot.evening.standings
    return None


async def _post_evening(visit: Visit) -> web.Response:
    if (evening := await _evening_of(visit, visit.typed("board"))) is None:
        raise FormError(_NO_STANDINGS)
    if not await posts.live_sites(visit.db, visit.venue.id):
        raise FormError(_NO_SITE_IN_USE)
    await visit.db.commit([evening.post(visit.venue.id, visit.now)])
    return visit.done("The evening's card is on its way.")


async def _evening_card(visit: Visit) -> web.Response:
    """The host sees it even while the public pages are off."""
    evening = await _evening_of(visit, visit.request.query.get("board", ""))
    if not (evening and (card := await read_card(visit.db, evening.games[-1]))):
        return visit.done(_NO_STANDINGS, f"{HOME}/posting")
    drawn = await picture(visit.request.app, card)
    return web.Response(body=drawn, content_type="image/png", headers=pages.HEADERS)


PAGES = [
    Page(
        f"{HOME}/posting",
        _show,
        {
            "add": _add,
            "test": _test,
            "automatic": _set_automatic,
            "again": _send_again,
            "remove": _remove,
            "post": _post,
            "evening": _post_evening,
        },
    ),
    Page(f"{HOME}/posting/sites", _sites),
    Page(f"{HOME}/posting/evening.png", _evening_card),
]
