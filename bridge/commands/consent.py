"""What a typed yes or no answers."""

from dataclasses import replace

from bridge.commands.context import Context
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.tables.people import AvatarKey
from bridge.tables.table import Table


def is_asked_to_pose(ctx: Context, avatar: AvatarKey) -> bool:
    table = ctx.table
    if not table.is_asked(avatar):
        return False
    seat = table.require_match().seat_of(avatar)
    return table.game.show.takes_bare_answer(ctx.stage(seat), seat)


def posing(table: Table) -> set[AvatarKey]:
    if (match := table.match) is None:
        return set()
    return {who.avatar for pose in match.poses() for who in map(match.person, pose.seats) if who}


def is_posing(table: Table, avatar: AvatarKey) -> bool:
    return avatar in posing(table)


def as_meant(table: Table, request: Request) -> Request:
    """A typed yes or no is for the ballot that its sender owes, and a no ends their pose.

    Raises Refused if the game has a question for them too, since it could answer either.
    """
    word, avatar = request.word, request.who.avatar
    if word not in ("yes", "no") or request.source not in ("chat", "hud"):
        return request
    is_asked = table.is_asked(avatar)
    if table.poll and table.owes_ballot(avatar):
        if is_asked and not (table.poll.is_check or table.require_match().die):
            raise Refused("two_questions")
        return replace(request, word="poll", text=word)
    if word == "no" and is_posing(table, avatar) and (not is_asked or table.require_match().die):
        return replace(request, word="stop")
    return request
