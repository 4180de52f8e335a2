"""Asking one who is in a pose, with no yes of their own that still holds, to say so."""

from bridge.commands.context import Context
from bridge.commands.outputs import Outputs, Tell
from bridge.commands.request import Request
from bridge.games.extras import Pose
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.tables.agreed import pose_of
from bridge.tables.dice import seal
from bridge.tables.people import AvatarKey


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


def _mark(pose: Pose) -> str:
    return seal(f"{pose.space} {pose.name}")[:8]
