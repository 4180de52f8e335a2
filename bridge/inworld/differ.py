"""Sends a board what differs between the frame that it has and the frame that it should have."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from string import digits

from bridge.commands.context import Context
from bridge.inworld import ops, prims
from bridge.inworld.channel import Channel
from bridge.inworld.frame import Frame
from bridge.inworld.hud import picture
from bridge.inworld.info import BoardInfo
from bridge.tables.people import AvatarKey
from bridge.text.fit import size

QUIET_BYTES = 600
"""A HUD's first picture fills a whole reply, so it waits until no more than this is still to go."""
_MESSAGE_BYTES = 950


class Differ:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self.frame = Frame()
        """What the board has been sent, but for the parts that `catch_up` sends."""
        self._title, self._bare = "", ops.NO_BARE
        self._huds: dict[AvatarKey, picture.Drawing] = {}

    def show(self, ctx: Context, frame: Frame, title_link: int) -> None:
        """Send all but the pieces, which are `Motion`'s. `title_link` is the title's prim, or 0."""
        channel, was, self.frame = self._channel, self.frame, frame
        if not was.standing:
            self._bare = ""  # The board may still be listening to someone.
        if frame.backdrop is not was.backdrop:
            channel.send(*_changed(was.backdrop.standing, frame.backdrop.standing))
        channel.send(*_changed(was.standing, frame.standing))
        title = ops.title(frame.title, 0 if title_link else frame.lift, title_link)
        if title != self._title:
            self._title = title
            channel.send(title)
        if frame.die and frame.die != was.die:
            key, until = frame.die
            # Any line with a digit may be a roll.
            channel.send(ops.dice(key, max(0, until - ctx.now), digits if key or until else ()))
        # Sending a page again would reload it, so the one on the floor is stored.
        if (page := frame.backdrop.media) is not None and page != channel.media:
            channel.media = page
            channel.send_slow("media", ops.media(channel.facts.root, prims.TOP_FACE, page))
        for message in _furniture(was, frame):
            channel.send(*ops.furniture(*message))
        if self._huds:
            self._redraw_huds(ctx, was)

    def huds_drawn(self) -> list[AvatarKey]:
        """Those whose HUD shows the game."""
        shown, wanted = self._huds, self.frame.huds.items()
        return [a for a, drawing in wanted if a in shown and shown[a].serial == drawing.serial]

    def is_behind(self) -> bool:
        """Whether `catch_up` has anything left to send."""
        lacks_picture = bool(self.frame.huds) and len(self.huds_drawn()) < len(self.frame.huds)
        return lacks_picture or self.frame.bare[1] != self._bare

    def catch_up(self, ctx: Context) -> None:
        """Send what had to wait: first pictures for a quiet line, a bare word for its dialog."""
        channel, (asked, bare), drawn = self._channel, self.frame.bare, self.huds_drawn()
        owed = [avatar for avatar in self.frame.huds if avatar not in drawn]
        if owed and sum(map(len, channel.outbox)) <= QUIET_BYTES:
            self._draw(ctx, owed, with_clock=True)
        if bare != self._bare and asked not in channel.slow:
            self._bare = bare
            channel.send(bare)

    def forget(self) -> None:
        """The board may have missed anything."""
        self.frame, self._title, self._bare = Frame(), "", ops.NO_BARE

    def doubt_pause(self) -> None:
        """The board has paused the furniture by itself, and a resume may be on its way to it."""
        self.frame = self.frame._replace(paused=None)

    def end_pose(self, avatar: AvatarKey, now: float) -> None:
        """This also ends a pose that they have from another board."""
        self._channel.send(*ops.furniture("end", avatar, "0", str(int(now))))
        if plays := self.frame.plays:
            self.frame = self.frame._replace(plays={a: p for a, p in plays.items() if a != avatar})

    def _redraw_huds(self, ctx: Context, was: Frame) -> None:
        frame = self.frame
        # A HUD's cells name what the board shares, so it needs a whole picture when that changes.
        is_shared = was.backdrop.standing.get("share") == frame.backdrop.standing["share"]
        self._huds = {
            avatar: drawing if is_shared else drawing._replace(serial=0)
            for avatar, drawing in self._huds.items()
            if avatar in frame.huds
        }
        if drawn := self.huds_drawn():
            self._draw(ctx, drawn, with_clock=frame.deadline is not was.deadline)

    def _draw(self, ctx: Context, avatars: Sequence[AvatarKey], *, with_clock: bool) -> None:
        """A change that many HUDs share is sent once."""
        page_changes: dict[tuple[int, int], list[str]] = {}
        changes: dict[str, list[AvatarKey]] = defaultdict(list)
        retold: dict[str, list[AvatarKey]] = defaultdict(list)
        chimed, send = [], self._channel.send
        for avatar in avatars:
            old, new = self._huds.get(avatar, picture.UNKNOWN), self.frame.huds[avatar]
            if new.asked not in (None, old.asked):
                chimed.append(avatar)
            if old.serial != new.serial:
                old = picture.UNKNOWN
            # Every page was made before this loop, so no two of them can share an id.
            if (pages := (id(old.page), id(new.page))) not in page_changes:
                page_changes[pages] = _cells(old.page, new.page)
            # Their own buttons first, in case the rest must wait for a later reply.
            for change in _cells(old.own, new.own) + page_changes[pages]:
                changes[change].append(avatar)
            if old.language != new.language:
                retold[new.language].append(avatar)
            self._huds[avatar] = new
        groups: dict[tuple[AvatarKey, ...], list[str]] = defaultdict(list)
        for change, whose in changes.items():
            groups[tuple(whose)].append(change)
        for group, listed in groups.items():
            address = self._address(group)
            for batch in _batches(listed, _MESSAGE_BYTES - len(address)):
                send(ops.to_huds("draw", address, *batch))
        for language, whose in retold.items():
            # By name, or a HUD whose report was lost would take the others' picture for its own.
            phrases = picture.phrases(ctx.in_language(language).words)
            send(ops.to_huds("phrases", _listed(whose), *phrases))
        if chimed:
            send(ops.to_huds("chime", _listed(chimed)))
        if with_clock:
            clock = self.frame.deadline
            left = f"{clock.left(ctx.now):.1f}" if clock and not clock.automatic else "0"
            send(ops.to_huds("clock", self._address(avatars), left))

    def _address(self, avatars: Collection[AvatarKey]) -> str:
        """The starts of their keys; or "*" and those of everyone else, if that is shorter."""
        others = [avatar for avatar in self.frame.huds if avatar not in avatars]
        return f"*{_listed(others)}" if len(others) < len(avatars) else _listed(avatars)


def take_down(facts: BoardInfo) -> list[str]:
    """The operations that leave a board with no names, no countdown and nobody posed."""
    return [
        *ops.furniture("clear"),
        ops.title("", 0),
        ops.STOP_CLOCK,
        ops.to_huds("draw", "*", *map(str, range(picture.CLOCK, picture.END))),
        ops.rest(1),  # Another script may still be writing the old title on one of these prims.
        *(ops.prim(link, prims.text("")) for link in facts.links),
        ops.watch(0, ()),
    ]


def _changed(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    return [operation for name, operation in new.items() if old.get(name) != operation]


def _furniture(was: Frame, frame: Frame) -> Iterator[tuple[str, ...]]:
    """The furniture's messages, of docs/protocol.md."""
    old, new = was.plays or {}, frame.plays or {}
    if was.plays is None:
        yield ("clear",)
    for avatar, play in old.items():
        if avatar not in new:
            yield "end", avatar, play.space, play.since
    if frame.paused and not was.paused:
        yield ("pause",)  # Ahead of the poses, which would play for a moment.
    for avatar, play in new.items():
        if play != old.get(avatar):
            yield "play", avatar, *play
    if not frame.paused and was.paused is not False:
        yield ("resume",)


def _cells(old: Mapping[int, object], new: Mapping[int, object]) -> list[str]:
    drawn = [f"{number},{cell}" for number, cell in new.items() if old.get(number) != cell]
    return drawn + [str(number) for number in old if number not in new]


def _listed(avatars: Collection[AvatarKey]) -> str:
    return ",".join(map(ops.short, avatars))


def _batches(changes: Sequence[str], room: int) -> Iterator[list[str]]:
    batch: list[str] = []
    used = 0
    for change in changes:
        cost = size(change) + 1
        if batch and used + cost > room:
            yield batch
            batch, used = [], 0
        batch.append(change)
        used += cost
    yield batch
