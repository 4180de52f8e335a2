"""What people are told of the board itself: what it lacks, and that its scripts are old."""

from bridge.commands.context import Context
from bridge.commands.outputs import Outputs, Tell
from bridge.commands.request import Request
from bridge.inworld import ops, reports, wire
from bridge.inworld.channel import Channel
from bridge.inworld.differ import take_down
from bridge.inworld.frame import TITLE_LIFT, Frame, is_referee
from bridge.inworld.info import BoardInfo
from bridge.inworld.layout import FULL_SET, held_sheet, lacking_texture, sheet_name
from bridge.inworld.motion import lacking_sounds
from bridge.tables.people import AvatarKey
from bridge.tables.venue import Venue
from bridge.text.dates import day
from bridge.text.fit import clean_name

STILL_HEEDED = ("pause", "stop", "leave")
"""At a board that is turned away, so that renewing it starts nothing that someone has ended."""


def greet(ctx: Context, channel: Channel, was: BoardInfo) -> None:
    """Tell the owner what the board lacks, now that it has said what it is made of."""
    info, words, lines = channel.facts, ctx.reader(ctx.table.owner).words, []
    referee, first = is_referee(ctx.table, info), not was.scripts
    if missing := info.missing_scripts():
        lines.append(words("board.lacks_scripts", scripts=words.commas(missing)))
    lacking = FULL_SET - len(info.links)
    if lacking > 0 and (first or was.links != info.links):
        has = words("board.referee" if referee else "board.prims", count=len(info.links))
        lines.append(f"{has} {words('board.lacks_prims', count=lacking)}")
    if not referee and info.furnished and not was.furnished:
        lines.append(words("board.linked_furniture"))
    # What is optional is asked for once, and again only if it goes missing.
    if not (referee or held_sheet(info)) and (first or held_sheet(was)):
        sheet = sheet_name(neutral=ctx.table.is_neutral)
        lines.append(words("board.lacks_sheet", texture=sheet))
    silent = lacking_sounds(info)
    if ctx.table.venue.settings.sounds and silent and (first or not lacking_sounds(was)):
        lines.append(words("board.lacks_sounds", sounds=words.commas(silent)))
    known = {*was.animations, *ctx.table.venue.settings.animations}
    if dropped := [clean_name(name) for name in info.animations if name not in known]:
        lines.append(words("pose.dropped", names=words.commas(dropped)))
    if channel.renews:
        lines.append(words("board.renewed"))
        held = {name.casefold() for name in info.belongings()}
        if left := [name for name in channel.renews.belongings() if name.casefold() not in held]:
            lines.append(words("board.left_behind", names=words.commas(left)))
    channel.send(*(op for line in lines for op in ops.tell_owner(line)))


def tell_lacks(ctx: Context, channel: Channel, was: Frame, frame: Frame) -> None:
    """Name the texture and the prims that this frame is the first to do without."""
    if (texture := frame.backdrop.missing_texture) not in ("", channel.texture_asked):
        channel.texture_asked = texture
        words = ctx.reader(ctx.table.owner).words
        channel.send(*ops.tell_owner(words("board.lacks_texture", texture=texture)))
    if frame.backdrop is not was.backdrop and not is_referee(ctx.table, channel.facts):
        _tell_of_nights(ctx, channel)
    told, dark = channel.dark_told, frame.backdrop.dark_texture
    channel.dark_told = dark
    for avatar in ctx.table.runners() if dark not in ("", told) else ():
        channel.send(*ops.tell(avatar, ctx.reader(avatar).words("night.dark", texture=dark)))
    for avatar in ctx.table.runners() if frame.lacking > was.lacking else ():
        text = ctx.reader(avatar).words("board.game_lacks_prims", count=frame.lacking)
        channel.send(*ops.tell(avatar, text))


def _tell_of_nights(ctx: Context, channel: Channel) -> None:
    """Tell the owner of the pictures that the venue's nights will need, when there is a new one."""
    needed = ctx.table.venue.settings.night_floors().values()
    lacking = sorted({lacking_texture(floor, channel.facts.textures) for floor in needed} - {""})
    if {*lacking} - {*channel.nights_asked}:
        words = ctx.reader(ctx.table.owner).words
        channel.send(*ops.tell_owner(words("night.lacks_textures", textures=words.commas(lacking))))
    channel.nights_asked = lacking


def mention_renewal(ctx: Context, channel: Channel) -> None:
    """Once a release. Its line reaches only an owner who is there, so call when they have acted."""
    is_old = 0 < channel.facts.release < wire.SCRIPTS_RELEASE
    if is_old and channel.renewal_told < wire.SCRIPTS_RELEASE:
        channel.renewal_told = wire.SCRIPTS_RELEASE
        key = "board.renew_now" if channel.facts.is_too_old else "board.renew"
        channel.send(*ops.tell_owner(ctx.reader(ctx.table.owner).words(key)))


def why_unheeded(venue: Venue, report: object, *, rationed: bool) -> str:
    """The phrase that says why a report is dropped, or "". Nothing that stops a pose ever is."""
    if not (rationed or venue.overflows) or isinstance(report, reports.Ride):
        return ""
    word = report.word if isinstance(report, Request) else ""
    if word in (*STILL_HEEDED, "no", "afk"):
        return ""
    if rationed:
        return "board.too_fast"
    return "" if word in ("", "forget", "unnamed", "host") else "refused.venue_full"


def warn_of_expiry(ctx: Context, channel: Channel, avatar: AvatarKey) -> None:
    venue, words = ctx.table.venue, ctx.reader(avatar).words
    last = day(venue.expires, venue.settings.time_zone, ctx.table.language_of(avatar))
    channel.send(*ops.tell(avatar, words("board.expires", date=last)))


def turn_away(ctx: Context, channel: Channel) -> None:
    """End the board's poses, take its game down, and have it show why."""
    channel.send(*take_down(channel.facts))
    channel.send(ops.title(ctx.words("board.too_old"), TITLE_LIFT))
    mention_renewal(ctx, channel)


def explain_too_old(ctx: Context, channel: Channel, avatar: AvatarKey) -> None:
    """The answer to anyone who tries a board that is turned away."""
    key = "board.renew_now" if avatar == ctx.table.owner else "board.too_old"
    channel.send(*ops.tell(avatar, ctx.reader(avatar).words(key)))


def tell_rider(ctx: Context, avatar: AvatarKey, what: str) -> Outputs:
    """Say to a sitter what the board reports that it has done."""
    words, key = ctx.reader(avatar).words, f"ride.{what}"
    if key in words and not ctx.table.venue.member(avatar).banned:
        yield Tell(avatar, words(key))
