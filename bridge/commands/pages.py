"""`/seat`, `/gr console` and `/host`, each of which gives a private link."""

from bridge.commands.context import Context
from bridge.commands.outputs import Link, Outputs
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.tables.pages import LINK_SECONDS, PageKind
from bridge.tables.people import AvatarKey, Person


def seat(ctx: Context, request: Request) -> Outputs:
    yield from _offer(ctx, request.who, "seat")


def console(ctx: Context, request: Request) -> Outputs:
    yield from _offer(ctx, request.who, "console")


def path_of(table_id: str, kind: PageKind, secret: str) -> str:
    return f"/t/{table_id}/{kind}/{secret}"


def _offer(ctx: Context, who: Person, kind: PageKind) -> Outputs:
    if not ctx.table.venue.settings.pages:
        raise Refused("pages_off")
    if not ctx.table.may_have_page(kind, who):
        raise Refused("not_playing" if kind == "seat" else "runners_only")
    secret = ctx.table.pages.issue(kind, who, ctx.now)
    words = ctx.reader(who.avatar).words
    text = words(f"play.link.{kind}", count=LINK_SECONDS // 60)
    url = ctx.place.address + path_of(ctx.table.id, kind, secret)
    yield Link(who.avatar, text, url, words(f"play.link.{kind}_title"), secret=True)


def login(ctx: Context, request: Request) -> Outputs:
    if request.source not in ("chat", "click") or not ctx.table.is_founder(request.who.avatar):
        raise Refused("not_founder")
    if not ctx.place.proven:
        raise Refused("unproven", venue=ctx.table.venue.id)
    yield _login_link(ctx, request.who.avatar, "hosting.login")


def welcome(ctx: Context) -> Outputs:
    """Call when a board first says what it is made of."""
    if ctx.place.proven and ctx.table.is_founder(ctx.table.owner):
        yield _login_link(ctx, ctx.table.owner, "hosting.welcome")


def _login_link(ctx: Context, avatar: AvatarKey, key: str) -> Link:
    url = f"{ctx.place.address}/host/login/{ctx.table.members.issue_login(ctx.now)}"
    words = ctx.reader(avatar).words
    return Link(avatar, words(key), url, words("hosting.title"), secret=True)
