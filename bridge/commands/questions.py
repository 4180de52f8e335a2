"""Who is waited for, what they are shown, and whether an answer is to the open question."""

from collections.abc import Hashable, Iterator

from bridge.commands import (
    clock,
    die,
    poll,
)
from bridge.commands.context import Context
from bridge.commands.outputs import Menu, Outputs
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.tables.people import AvatarKey
from bridge.tables.table import Table

SHORT_LIST = 9
"""A longer list keeps its room for answers, and More time is in the player's menu."""


def awaited(table: Table) -> dict[AvatarKey, Hashable]:
    """Those who owe an answer, each with a value that changes when they are asked anew."""
    people: dict[AvatarKey, Hashable] = {}
    if (match := table.match) and not table.paused:
        people = {a: (table.asked, table.language_of(a)) for a in match.waiting_people}
    if poll := table.poll:
        people |= {a: ("poll", poll.number) for a in poll.votes if table.owes_ballot(a)}
    return people


def put(ctx: Context, avatar: AvatarKey, page: int = 0) -> Iterator[Menu]:
    """The menu for one who is `awaited`."""
    table, reader = ctx.table, ctx.reader(avatar)
    if table.owes_ballot(avatar):
        yield poll.ballot(ctx, table.party[avatar])
        return
    seat = table.require_match().seat_of(avatar)
    if prompt := table.game.show.prompt(reader.stage(seat), seat):
        prompt = die.without_roll(reader, prompt)
        more = clock.more_button(reader, avatar) if len(prompt.choices) <= SHORT_LIST else []
        footer = [*more, reader.button("menu", "menu")]
        yield Menu(avatar, prompt, footer, "ask", page, table.asked, is_question=True)


def ask(ctx: Context, request: Request) -> Outputs:
    """Show the open question again, or with a path, one of the game's further menus."""
    table, avatar = ctx.table, request.who.avatar
    seat, reader = table.require_seat(request.who), ctx.reader(avatar)
    if table.paused:
        raise Refused("paused")
    if not request.text and table.is_asked(avatar):
        yield from put(ctx, avatar, request.page)
        return
    check_open(table, request)
    prompt = request.text and table.game.show.prompt(reader.stage(seat), seat, request.text)
    if not prompt:
        raise Refused("nothing_asked")
    yield ctx.menu(request, prompt, reader.button("menu", "menu"))


def check_open(table: Table, request: Request) -> None:
    if request.question and request.question != table.asked:
        raise Refused("closed")


def check_aim(ctx: Context, request: Request) -> None:
    """Raises Refused if a skip may have been meant for a question that has just closed."""
    table = ctx.table
    is_stale = request.early or request.question not in (0, table.asked)
    if is_stale or table.clock.has_just_moved_on(ctx.now):
        raise Refused("moved_on")


def check_answer(table: Table, request: Request) -> None:
    """An answer counts only for the question that its sender saw."""
    check_open(table, request)
    if request.early and table.is_asked(request.who.avatar):
        raise Refused("too_early")
