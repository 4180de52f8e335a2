"""`/host`, which gives the owner of a giveaway board the way to their host's page."""

from bridge.commands.context import Context
from bridge.commands.outputs import Link, Outputs
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.tables import hosting
from bridge.tables.people import AvatarKey


def login(ctx: Context, request: Request) -> Outputs:
    if request.source not in ("chat", "click"):
        raise Refused("not_founder")
    yield _link(ctx, request.who.avatar, "hosting.login")


def welcome(ctx: Context) -> Outputs:
    """Call when a board first says what it is made of."""
    if hosting.is_founder(ctx.table, ctx.table.owner):
        yield _link(ctx, ctx.table.owner, "hosting.welcome")


def _link(ctx: Context, avatar: AvatarKey, key: str) -> Link:
    url = f"{ctx.place.address}/host/login/{hosting.issue_login(ctx.table, avatar, ctx.now)}"
    words = ctx.reader(avatar).words
    return Link(avatar, words(key), url, words("hosting.title"), secret=True)
