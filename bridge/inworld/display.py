"""What the board itself shows. Only what has changed is sent."""

from collections import deque

from board_art.palette import WHITE
from bridge.commands.context import Context
from bridge.games.show import Cue, Piece, Trail
from bridge.inworld import cues, ops, riding, scoreboard
from bridge.inworld.channel import Channel
from bridge.inworld.info import BoardInfo
from bridge.inworld.layout import FULL_SET, SHEET, Layout, held_sheet, held_texture, texture_name
from bridge.inworld.motion import Motion
from bridge.tables.table import Table

TITLE_LIFT = 6
MAX_EFFECTS = 200
"""They pile up at a table that has no board."""

_COVER = Piece("board cover", (0.5, 0.5, 0.0005), (1, 1, 0), "cover", WHITE)
"""A face that shows a page takes every click for itself, so this takes them first."""


def is_referee(table: Table, info: BoardInfo) -> bool:
    mode = table.venue.settings.mode
    return mode == "referee" or (mode == "auto" and not info.links)


class Display:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self.lacking = 0
        """How many of the game's pieces have no prim."""
        self._shown: dict[str, str] = {}
        self._furnished_for: object = None
        self._motion: Motion | None = None
        self._scoreboard = scoreboard.Scoreboard()
        self._resting: list[Piece] = []
        self._effects: deque[Trail | Cue] = deque(maxlen=MAX_EFFECTS)
        self._unsent: list[str] = []

    def add(self, effect: Trail | Cue) -> None:
        """It is shown at the next refresh."""
        self._effects.append(effect)
        if isinstance(effect, Cue) and effect.kind in ("pulled", "agreed"):
            others = [key for key in self._channel.pulled if key != effect.key]
            self._channel.pulled = [*others, effect.key] if effect.kind == "pulled" else others

    def piece_at(self, link: int) -> str:
        """The key of a game's piece; "" for the board and what belongs to it."""
        key = self._motion.layout.key_at(link) if self._motion else ""
        return "" if key.startswith("board ") else key

    def greet(self, ctx: Context, was: BoardInfo) -> None:
        """Tell the owner what the board lacks, now that it has said what it is made of."""
        info, words, lines = self._channel.facts, ctx.reader(ctx.table.owner).words, []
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
            lines.append(words("board.lacks_sheet", texture=SHEET))
        silent = cues.lacking(info)
        if ctx.table.venue.settings.sounds and silent and (first or not cues.lacking(was)):
            lines.append(words("board.lacks_sounds", sounds=words.commas(silent)))
        for line in lines:
            self._channel.send(*ops.tell_owner(line))

    def refresh(self, ctx: Context) -> None:
        """The pieces' operations wait for `send_pieces`."""
        table, settings, info = ctx.table, ctx.table.venue.settings, self._channel.facts
        referee = is_referee(table, info)
        if self._motion is None or self._motion.layout.side != settings.side:
            self._motion = Motion(info, settings.side)
        layout = self._motion.layout
        basis = table.venue, table.game.key, table.match and table.match.id
        if basis != self._furnished_for:
            self._furnished_for = basis
            if not referee:
                self._furnish(ctx, layout)
        pieces = [] if referee else self._pieces(ctx)
        markers = [] if referee else self._markers(ctx, pieces, dressed=bool(layout.sheet))
        if table.paused:
            pieces, markers = _unlit(pieces), _unlit(markers)
        effects = self._take_effects()
        sounds = info.sounds if settings.sounds else ()
        self._unsent += self._motion.play(pieces, markers, effects, sounds, riding.riders(table))
        link = layout.link_of(scoreboard.TITLE)
        self._show("title", ops.title(ctx.headline(), 0 if referee or link else TITLE_LIFT, link))
        self._count_prims(ctx, pieces)

    def send_pieces(self) -> None:
        """Call last, so that no dialog or line of chat has to wait behind them."""
        self._channel.send(*self._unsent)
        self._unsent.clear()

    def _take_effects(self) -> list[Trail | Cue]:
        """A restart loses effects, but a rider must be held for a pull all the same."""
        effects, pulls = list(self._effects), [Cue("pulled", key) for key in self._channel.pulled]
        self._effects.clear()
        self._channel.pulled = []
        return [*(pull for pull in pulls if pull not in effects), *effects]

    def _show(self, what: str, operation: str) -> None:
        if self._shown.get(what) != operation:
            self._shown[what] = operation
            self._channel.send(operation)

    def _furnish(self, ctx: Context, layout: Layout) -> None:
        """What changes only with the venue's settings or the game."""
        table, channel, show = ctx.table, self._channel, ctx.table.game.show
        setup = table.match.setup if table.match else table.next.setup()
        floor = show.floor(setup, ctx.words)
        texture, held = texture_name(floor), held_texture(floor, channel.facts.textures)
        self._show("floor", layout.floor(held))
        if texture and not held and channel.texture_asked != texture:
            channel.texture_asked = texture
            words = ctx.reader(table.owner).words
            channel.send(*ops.tell_owner(words("board.lacks_texture", texture=texture)))
        page = ctx.url(f"/t/{table.id}?prim") if table.venue.settings.media else ""
        if page != channel.media:
            channel.media = page
            channel.send_slow("media", layout.media(page))
        self._resting = [] if table.match else show.resting_pieces(setup, ctx.words)

    def _pieces(self, ctx: Context) -> list[Piece]:
        return ctx.table.game.show.pieces(ctx.shown_stage()) if ctx.table.match else self._resting

    def _markers(self, ctx: Context, pieces: list[Piece], *, dressed: bool) -> list[Piece]:
        markers = [_COVER] if self._channel.media and not _pave(pieces) else []
        if dressed:
            markers += ctx.table.game.show.markers(ctx.stage()) if ctx.table.match else []
            panel = self._scoreboard.pieces(ctx, pieces)
            # Half a scoreboard would mislead.
            if len(pieces) + len(markers) + len(panel) <= len(self._channel.facts.links):
                markers += panel
        return markers

    def _count_prims(self, ctx: Context, pieces: list[Piece]) -> None:
        channel = self._channel
        lacking = max(0, len(pieces) - len(channel.facts.links))
        if lacking > self.lacking:
            for avatar in ctx.table.runners():
                text = ctx.reader(avatar).words("board.game_lacks_prims", count=lacking)
                channel.send(*ops.tell(avatar, text))
        self.lacking = lacking


def _pave(pieces: list[Piece]) -> bool:
    """Whether the solid pieces cover the whole board."""
    return sum(piece.size[0] * piece.size[1] for piece in pieces if piece.solid) > 0.99


def _unlit(pieces: list[Piece]) -> list[Piece]:
    return [piece._replace(glows=False) for piece in pieces]
