"""`/seat` and `/gr console`, which give a private link; and what may come back through one."""

from bridge.commands.context import Context
from bridge.commands.outputs import Link, Outputs
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.tables import private_pages
from bridge.tables.people import Person
from bridge.tables.records import PageKind

_FROM_AFAR = frozenset(
    {
        *("pause", "resume", "stop", "refuse", "no", "leave", "afk", "unnamed", "forget"),
        *("menu", "choices", "help", "where", "effects", "order", "watch", "lang", "gr"),
        *("named", "standings", "seat"),
    }
)
"""What says yes to nothing."""


def seat(ctx: Context, request: Request) -> Outputs:
    yield from _offer(ctx, request.who, "seat")


def console(ctx: Context, request: Request) -> Outputs:
    yield from _offer(ctx, request.who, "console")


def path_of(table_id: str, kind: PageKind, secret: str) -> str:
    return f"/t/{table_id}/{kind}/{secret}"


def check_presence(request: Request) -> None:
    """A page can be open while its avatar has crashed, and must not answer yes for it then."""
    if not (request.present or request.word in _FROM_AFAR or request.line.startswith("poll no")):
        raise Refused("not_present")


def _offer(ctx: Context, who: Person, kind: PageKind) -> Outputs:
    if not ctx.table.venue.settings.pages:
        raise Refused("pages_off")
    secret = private_pages.issue(ctx.table, kind, who, ctx.now)
    words = ctx.reader(who.avatar).words
    text = words(f"play.link.{kind}", count=private_pages.LINK_SECONDS // 60)
    url = ctx.place.address + path_of(ctx.table.id, kind, secret)
    yield Link(who.avatar, text, url, words(f"play.link.{kind}_title"), secret=True)
