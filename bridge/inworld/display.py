"""What the board itself shows and listens for. Only what has changed is sent."""

from bridge.commands.context import Context
from bridge.games.show import Cue, Piece, Trail
from bridge.inworld import ops
from bridge.inworld.channel import Channel
from bridge.inworld.info import BoardInfo
from bridge.inworld.layout import FULL_SET, Layout, held_texture, texture_name
from bridge.tables.table import Table

TITLE_LIFT = 6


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
        self._layout: Layout | None = None
        self._resting: list[Piece] = []
        self._trails: list[Trail] = []

    def add(self, effect: Trail | Cue) -> None:
        """It is shown at the next refresh."""
        if isinstance(effect, Trail):
            self._trails.append(effect)

    def piece_at(self, link: int) -> str:
        return self._layout.piece_at(link) if self._layout else ""

    def greet(self, ctx: Context, was: BoardInfo) -> None:
        """Tell the owner what the board lacks, now that it has said what it is made of."""
        info, words, send = self._channel.facts, ctx.words, self._channel.send
        if missing := info.missing_scripts():
            send(*ops.tell_owner(words("board.lacks_scripts", scripts=words.commas(missing))))
        lacking = FULL_SET - len(info.links)
        if lacking > 0 and (not was.scripts or was.links != info.links):
            key = "board.referee" if is_referee(ctx.table, info) else "board.prims"
            has, lacks = (
                words(key, count=len(info.links)),
                words("board.lacks_prims", count=lacking),
            )
            send(*ops.tell_owner(f"{has} {lacks}"))

    def refresh(self, ctx: Context) -> None:
        table, settings = ctx.table, ctx.table.venue.settings
        referee = is_referee(table, self._channel.facts)
        if self._layout is None or self._layout.side != settings.side:
            self._layout = Layout(self._channel.facts, settings.side)
        basis = table.venue, table.game.key, table.match and table.match.id
        if basis != self._furnished_for:
            self._furnished_for = basis
            if not referee:
                self._furnish(ctx, self._layout)
        self._show("title", ops.title(ctx.headline(), 0 if referee else TITLE_LIFT))
        self._move_pieces(ctx, self._layout, [] if referee else self._pieces(ctx))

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
            channel.send(*ops.tell_owner(ctx.words("board.lacks_texture", texture=texture)))
        page = ctx.url(f"/t/{table.id}?prim") if table.venue.settings.media else ""
        if page != channel.media:
            channel.media = page
            channel.send_slow("media", layout.media(page))
        self._resting = [] if table.match else show.resting_pieces(setup, ctx.words)

    def _pieces(self, ctx: Context) -> list[Piece]:
        return ctx.table.game.show.pieces(ctx.shown_stage()) if ctx.table.match else self._resting

    def _move_pieces(self, ctx: Context, layout: Layout, pieces: list[Piece]) -> None:
        channel = self._channel
        channel.send(*layout.update(pieces, self._trails))
        self._trails.clear()
        lacking = max(0, len(pieces) - len(channel.facts.links))
        if lacking > self.lacking:
            for avatar in ctx.table.runners():
                text = ctx.reader(avatar).words("board.game_lacks_prims", count=lacking)
                channel.send(*ops.tell(avatar, text))
        self.lacking = lacking
