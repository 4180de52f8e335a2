"""All that a board should show and listen for, as one value that is worked out from its table.

To add what one operation sets whole, give it a name in `standing`: in `_backdrop` if no move
changes it, else in `work_out`. Anything else is a field here and a few lines in differ.py.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from board_art.palette import WHITE
from bridge.commands import poses, season
from bridge.commands.context import Context
from bridge.commands.die import is_in_use
from bridge.games.extras import Pose
from bridge.games.show import Floor, Piece
from bridge.inworld import chat, ops, podium, prims, scoreboard, sight
from bridge.inworld.hud import picture
from bridge.inworld.info import BoardInfo
from bridge.inworld.layout import (
    held_sheet,
    held_texture,
    holds_a_floor,
    lacking_texture,
    layout_name,
    texture_name,
)
from bridge.tables.clock import Deadline
from bridge.tables.people import AvatarKey
from bridge.tables.table import Table
from bridge.text.fit import cut, size
from bridge.text.wording import ENGLISH, wording

TITLE_LIFT = 6
CHIME = "snl-turn"
OWN_PHRASES = ("down", "busy", "too_fast")
"""What the scripts say without the bridge. Their own English names the trouble more exactly."""

_COVER = Piece("board cover", (0.5, 0.5, 0.0005), (1, 1, 0), "cover", WHITE)
"""A face that shows a page takes every click for itself, so this takes them first."""


class Play(NamedTuple):
    """A pose, as docs/protocol.md has it."""

    space: str
    name: str
    kind: str
    since: str
    lacking: str
    """What a seat that can't play it tells its sitter."""
    animation: str
    again: str


class Backdrop(NamedTuple):
    """The part of a frame that no move changes, which the next frame takes over."""

    basis: object = None
    """What it was worked out from."""
    standing: Mapping[str, str] = {}
    stop_words: Sequence[str] = ()
    media: str | None = None
    """The page on the floor; None where the floor is left alone."""
    sheet: str = ""
    missing_texture: str = ""
    dark_texture: str = ""
    """The one for want of which the top is dark in the game that is on, or else in the next."""
    resting: Sequence[Piece] = ()
    """The pieces while there is no match."""
    legend: scoreboard.Legend = scoreboard.Legend()
    bench: str = ""
    """The label of the bench, if there is one."""


class Frame(NamedTuple):
    """The defaults are those of a board that may have missed anything."""

    backdrop: Backdrop = Backdrop()
    standing: Mapping[str, str] = {}
    """By name, the operations that hold until another of that name is sent."""
    title: str = ""
    lift: int = 0
    """Lines between the board and a title that has no prim of its own."""
    side: float = 0
    pieces: Sequence[Piece] = ()
    markers: Sequence[Piece] = ()
    """They get the prims that the pieces leave."""
    lacking: int = 0
    """How many of the pieces have no prim."""
    riders: Mapping[str, AvatarKey] = {}
    """Each player's avatar, by their seat."""
    rides: bool = False
    """Whether a token is a seat even while its player is in no pose."""
    posed: Mapping[str, Pose] = {}
    """Those whose own word lets the board stand them in their place."""
    sounds: Sequence[str] = ()
    plays: Mapping[AvatarKey, Play] | None = None
    paused: bool | None = None
    die: tuple[str, float] | None = None
    """The object whose rolls are listened for, and until when others are looked for."""
    bare: tuple[str, str] = ("", ops.NO_BARE)
    """Who is asked to pose, and the operation that listens for their answer."""
    huds: Mapping[AvatarKey, picture.Drawing] = {}
    deadline: Deadline | None = None


def is_referee(table: Table, info: BoardInfo) -> bool:
    mode = table.venue.settings.mode
    return mode == "referee" or (mode == "auto" and not info.links)


def work_out(
    ctx: Context, info: BoardInfo, wearers: Mapping[AvatarKey, picture.Wearer], backdrop: Backdrop
) -> Frame:
    """`backdrop` is the last frame's, if `info` has not changed since."""
    table, match, referee = ctx.table, ctx.table.match, is_referee(ctx.table, info)
    venue, paused = table.venue, table.paused
    games = venue, table.next.night, table.next.game.key, match and match.id, table.running
    basis = games, [*table.party.values()]
    if basis != backdrop.basis:
        backdrop = _backdrop(ctx, info, basis)
    posing = poses.posing(table)
    pieces, markers = ((), ()) if referee else _pieces(ctx, backdrop, len(info.links))
    return Frame(
        backdrop,
        {"stops": ops.stops(posing, backdrop.stop_words)},
        title=_title(ctx, markers),
        lift=0 if referee else TITLE_LIFT,
        side=venue.settings.side,
        pieces=_unlit(pieces) if paused else pieces,
        markers=_unlit(markers) if paused else markers,
        lacking=max(0, len(pieces) - len(info.links)),
        riders=match.avatars(match.order) if match else {},
        rides=venue.settings.riding,
        posed=_posed(table) if posing and info.count("poses") else {},
        sounds=_sounds(table, info),
        plays=_plays(ctx) if posing else {},
        paused=paused,
        die=_die(ctx),
        bare=_bare(ctx),
        huds=picture.draw(ctx, wearers) if wearers else {},
        deadline=table.deadline,
    )


def _backdrop(ctx: Context, info: BoardInfo, basis: object) -> Backdrop:
    table, settings, show = ctx.table, ctx.table.venue.settings, ctx.table.game.show
    setup = table.match.setup if table.match else table.next.setup()
    floor, sheet = table.game.floor(setup, table.look, ctx.words), held_sheet(info)
    held, pauses = held_texture(floor, info.textures), chat.spoken("pause")
    chime = next((name for name in _sounds(table, info) if name.lower() == CHIME), "")
    relayed = chat.relayed_from_afar(table)
    standing = {
        "words": ops.words(settings.channel, [*chat.listened_for(table), "hud"]),
        "ignore": ops.ignore(list(table.venue.banned())),
        "pauses": ops.pauses(pauses, chat.spoken("resume")),
        "watch": ops.watch(settings.away_beyond, table.party),
        **_phrases(ctx),
        "share": ops.share(settings.channel, pauses, relayed, [chime, held, sheet]),
    }
    if is_referee(table, info):
        return Backdrop(basis, standing, chat.stops())
    dark = _is_dark(floor, settings.floor(table.game), info)
    top = prims.floor(settings.side, held, edged=bool(sheet), dark=dark)
    standing["floor"] = ops.prim(info.root, *top)
    game = table.offered_game
    offered = floor if table.running else table.next.programme.floor(game)
    return Backdrop(
        basis,
        standing,
        chat.stops(),
        media=ctx.url(f"/t/{table.id}?prim") if settings.media else "",
        sheet=sheet,
        missing_texture=lacking_texture(floor, info.textures),
        dark_texture=texture_name(offered) if _is_dark(offered, settings.floor(game), info) else "",
        resting=() if table.match else show.resting_pieces(setup, ctx.words),
        legend=scoreboard.legend(show.legend(setup, ctx.words), held, ctx.words),
        bench=ctx.words("board.bench") if sight.has_bench(settings) else "",
    )


def _is_dark(floor: Floor | None, usual: Floor | None, info: BoardInfo) -> bool:
    """Whether the top may show another layout than this floor's.

    A board that holds no floor at all has its owner's own picture of the usual one.
    """
    if floor is None or held_texture(floor, info.textures):
        return False
    return holds_a_floor(info) or layout_name(floor) != layout_name(usual)


def _title(ctx: Context, markers: Sequence[Piece]) -> str:
    """An idle board with no scoreboard has its news here, in as many whole lines as fit."""
    title = ctx.headline()
    if ctx.table.match or any(p.key == scoreboard.PANEL for p in markers):
        return title
    longer = accumulate([title, *season.billboard_lines(ctx)], "{}\n{}".format)
    return max((text for text in longer if size(text) <= ops.TITLE_BYTES), key=len, default=title)


def _phrases(ctx: Context) -> dict[str, str]:
    """In the venue's language and each player's."""
    spoken = {avatar: ctx.table.language_of(avatar) for avatar in ctx.table.party}
    codes = {"": ctx.language} | {code: code for code in spoken.values()}
    standing = {"languages": ops.languages({} if set(codes.values()) == {ENGLISH} else spoken)}
    for label, code in codes.items():
        for name in OWN_PHRASES:
            text = "" if code == ctx.language == ENGLISH else wording(code)(f"hear.{name}")
            standing[f"phrase {name} {label}"] = ops.phrase(name, label, text)
    return standing


def _pieces(ctx: Context, backdrop: Backdrop, room: int) -> tuple[Sequence[Piece], Sequence[Piece]]:
    """The pieces and the markers, for a board with so many prims."""
    match, show = ctx.table.match, ctx.table.game.show
    stage = ctx.shown_stage() if match else None
    pieces = show.pieces(stage) if stage else backdrop.resting
    markers = [_COVER] if backdrop.media and not _pave(pieces) else []
    if backdrop.sheet:
        if match and stage:
            markers += show.markers(ctx.stage() if match.winners else stage)
        won = podium.pieces(ctx, stage, pieces) if stage and match and match.winners else []
        bench = [sight.bench(ctx.table.venue.settings.side)] if backdrop.bench else []
        spare = room - len(pieces) - len(markers)
        markers += scoreboard.pieces(ctx, stage, pieces, backdrop.legend, spare, len(won + bench))
        if len(pieces) + len(markers) + len(won) <= room:
            markers += won
        # The last are given prims first, so these have the same ones whenever all is drawn afresh.
        seats = [piece for piece in markers if piece.key in sight.SEATS]
        markers = [piece for piece in markers if piece.key not in sight.SEATS] + seats + bench
    return pieces, markers


def _pave(pieces: Sequence[Piece]) -> bool:
    """Whether the solid pieces cover the whole board."""
    return sum(piece.size[0] * piece.size[1] for piece in pieces if piece.solid) > 0.99


def _unlit(pieces: Sequence[Piece]) -> list[Piece]:
    return [piece._replace(glows=False) for piece in pieces]


def _posed(table: Table) -> dict[str, Pose]:
    return {seat: pose for seat, pose, _ in table.require_match().animated() if pose.at}


def _sounds(table: Table, info: BoardInfo) -> Sequence[str]:
    return info.sounds if table.venue.settings.sounds else ()


def _plays(ctx: Context) -> dict[AvatarKey, Play]:
    match, plays = ctx.table.match, {}
    for seat, pose, since in match.animated() if match else ():
        if match and (who := match.person(seat)):
            name, words = pose.name, ctx.reader(who.avatar).words
            lacking = words("pose.lacking", pose=name) if name else words("pose.unnamed")
            kind, (animation, again) = cut(pose.kind, 63), pose.part(seat)
            plays[who.avatar] = Play(
                str(pose.space), name, kind, str(int(since)), lacking, animation, f"{again:g}"
            )
    return plays


def _die(ctx: Context) -> tuple[str, float]:
    die, search = ctx.table.die.named, ctx.table.die.search(ctx.now)
    key = die.key if die and is_in_use(ctx.table) else ""
    return key, search.ends if search else 0


def _bare(ctx: Context) -> tuple[str, str]:
    table, match = ctx.table, ctx.table.match
    for avatar in match.waiting_people if match and not match.die else ():  # A roll is no pose.
        if chat.takes_bare(ctx, avatar):
            return avatar, ops.bare(avatar, table.asked, chat.bare_words(table, avatar))
    return "", ops.NO_BARE
