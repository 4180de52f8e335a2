"""Who is in a pose, their own word that it may play, and the kinds of pose that they accept."""

from collections.abc import Container, Mapping

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Menu, Outputs, Tell
from bridge.commands.request import Request, split
from bridge.games.extras import Pose
from bridge.games.rules import Command, Refused
from bridge.games.show import Choice, Prompt
from bridge.tables import seating
from bridge.tables.agreed import pose_of
from bridge.tables.dice import seal
from bridge.tables.people import AvatarKey, Person
from bridge.tables.table import Table
from bridge.text.wording import Wording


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


def say_yes(ctx: Context, request: Request) -> Outputs:
    """`/pose`. A button's text stands for the pose that it was shown with."""
    match, seat = ctx.table.require_match(), ctx.table.require_seat(request.who)
    if ctx.table.paused:
        raise Refused("paused")
    if request.overtaken:
        raise Refused("overtaken")
    pose = pose_of(seat, match.poses())
    if pose is None or not pose.name:
        raise Refused("no_pose_to_play")
    if request.text not in ("", _mark(pose)):
        raise Refused("closed")
    match.agreed.say_yes(seat, ctx.now)
    plays = any(animated.seat == seat for animated in match.animated())
    yield ctx.tell(request.who, "pose.plays" if plays else "pose.waits", pose=pose.name)


def button(reader: Context, avatar: AvatarKey) -> list[Choice]:
    """For one whose yes the furniture waits for."""
    match = reader.table.match
    if match is None or reader.table.paused or reader.place.practice:
        return []
    seat = match.seat_of(avatar)
    pose = pose_of(seat, match.poses())
    if pose is None or not pose.name or match.agreed.has_yes(seat):
        return []
    return [Choice(reader.words("pose.button.play"), f"pose {_mark(pose)}")]


def follow(ctx: Context) -> Outputs:
    """Call after every change. One who has a question open keeps its dialog."""
    table, match = ctx.table, ctx.table.match
    if match is None:
        return
    poses = match.poses()
    offers = {
        seat: (who, pose, choices)
        for pose in poses
        for seat in pose.seats
        if (who := match.person(seat)) and not match.is_away(seat)
        if (choices := button(ctx.reader(who.avatar), who.avatar))
    }
    for seat in match.agreed.take_unasked(poses, offers):
        who, pose, choices = offers[seat]
        reader = ctx.reader(who.avatar)
        text = reader.words("pose.ask", pose=pose.name)
        yield Tell(who.avatar, text)
        if not (table.is_asked(who.avatar) or table.owes_ballot(who.avatar)):
            prompt = Prompt(text, [*choices, Choice(reader.words("hud.button.stop"), "stop")])
            yield ctx.menu(Request(who, "menu"), prompt, reader.button("menu", "menu"))


def stand_up(ctx: Context, avatar: AvatarKey) -> Outputs:
    """They have left their place by themselves, which is a stop."""
    if is_posing(ctx.table, avatar):
        stop = Command(ctx.table.require_match().seat_of(avatar), "stop")
        yield from announce(ctx, ctx.table.act(stop, ctx.now, lasting=True))


def end_wait(ctx: Context, in_place: Container[str]) -> Outputs:
    """Go on, if all for whom the table waits have taken their places."""
    table = ctx.table
    poses = table.match.poses() if table.match and table.deadline else ()
    if any(pose.awaited and all(seat in in_place for seat in pose.seats) for pose in poses):
        yield from announce(ctx, table.expire(ctx.now))


def _mark(pose: Pose) -> str:
    return seal(f"{pose.space} {pose.name}")[:8]


def choose_kinds(ctx: Context, request: Request) -> Outputs:
    """`yes KIND` and `no KIND` switch one, `only KIND, …` sets all, and `done` closes the menu."""
    table, who, offered = ctx.table, request.who, ctx.table.pose_kinds()
    words = ctx.reader(who.avatar).words
    if not offered:
        raise Refused("no_kinds")
    if request.text:
        answers = _answers(ctx, who) | _read(request.text, offered, words)
        yield from announce(ctx, seating.choose_kinds(table, who, answers, ctx.now))
    if request.text.lower() != "done":
        yield _menu(ctx, who, request.page)
    elif accepted := table.venue.member(who.avatar).accepted(offered):
        yield ctx.tell(who, "table.kinds", kinds=words.commas(_name(words, k) for k in accepted))
    else:
        yield ctx.tell(who, "table.kinds_none")


def offer_unseen(ctx: Context, who: Person) -> Outputs:
    """Show the menu to one who has never seen a kind that is off for them."""
    said, answers = ctx.table.venue.member(who.avatar).kinds, _answers(ctx, who)
    if any(not is_on and kind not in said for kind, is_on in answers.items()):
        if said:  # They have used the menu before, so once is enough.
            ctx.table.members.set_kinds(who, answers, ctx.now)
        yield _menu(ctx, who)


def _answers(ctx: Context, who: Person) -> dict[str, bool]:
    offered = ctx.table.pose_kinds()
    accepted = ctx.table.venue.member(who.avatar).accepted(offered)
    return {kind: kind in accepted for kind in offered}


def _name(words: Wording, kind: str) -> str:
    return words.shipped("pose.kind", kind)


def _read(text: str, offered: Mapping[str, bool], words: Wording) -> dict[str, bool]:
    word, typed = split(text.casefold())
    # A venue's own kind comes before a translation that is spelt the same.
    meant = {_name(words, kind).casefold(): kind for kind in offered}
    meant |= {kind.casefold(): kind for kind in offered}
    if word in ("yes", "no") and typed in meant:
        return {meant[typed]: word == "yes"}
    if word == "only":
        listed = [meant.get(name.strip()) for name in typed.split(",")]
        return {kind: kind in listed for kind in offered}
    if (word, typed) == ("done", ""):
        return {}
    raise Refused(
        "unknown_choice", known=[f"{a} {kind}" for kind in offered for a in ("yes", "no")]
    )


def _menu(ctx: Context, who: Person, page: int = 0) -> Menu:
    reader = ctx.reader(who.avatar)
    choices = [
        Choice(f"✔ {_name(reader.words, kind)}", f"kinds no {kind}")
        if is_on
        else Choice(f"✘ {_name(reader.words, kind)}", f"kinds yes {kind}")
        for kind, is_on in _answers(ctx, who).items()
    ]
    prompt = Prompt(reader.words("table.kinds_menu"), choices)
    return ctx.menu(Request(who, "kinds", page=page), prompt, reader.button("done", "kinds done"))
