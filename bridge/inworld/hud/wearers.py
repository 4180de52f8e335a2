"""Who wears a HUD, and keeping each up to date. A change that many share is sent once."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass

from bridge.commands import questions
from bridge.commands.context import Context
from bridge.commands.request import Request, split
from bridge.inworld import chat, ops
from bridge.inworld.channel import Channel
from bridge.inworld.hud import cells, picture
from bridge.inworld.layout import held_sheet, held_texture
from bridge.tables.clock import Deadline
from bridge.tables.people import AvatarKey, Person
from bridge.tables.table import Table
from bridge.text.fit import cut, size

MAX_WEARERS = 40
CHIME = "snl-turn"
QUIET_BYTES = 600
"""A first picture fills a whole reply, so it waits until no more than this is still to go."""
_MESSAGE_BYTES = 950
_PHRASES = ("hud.button.pause", "hud.searching", "hud.waiting", "hud.down")


@dataclass(slots=True)
class _Wearer:
    who: Person
    page: int | None = None
    shown: picture.Drawing | None = None
    """None until their first picture."""
    language: str = ""
    asked: Hashable = None


class Huds:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._wearers: dict[AvatarKey, _Wearer] = {}
        self._has_called = False
        """Wearers are not stored, so after a restart every HUD is called to report again."""
        self._shared_for: object = None
        self._shared = ""
        self._clock: Deadline | None = None
        self._texts = picture.Texts()

    def in_touch(self) -> set[AvatarKey]:
        """Those whose HUD shows the game."""
        return {avatar for avatar, wearer in self._wearers.items() if wearer.shown is not None}

    def hear(self, table: Table, request: Request) -> None:
        """`hud 2` asks for a picture, and `hud page N` for a page."""
        who, (word, number) = request.who, split(request.text)
        if not word or table.venue.member(who.avatar).banned:
            return
        table.party.see(who)
        wearer = self._wearers[who.avatar] = self._wearers.pop(who.avatar, _Wearer(who))
        wearer.who = who
        if word != "page":
            wearer.shown = None
        elif number.isdecimal():
            wearer.page = int(number[:2])
        if len(self._wearers) > MAX_WEARERS:
            self.remove(next(iter(self._wearers)))

    def keep_only(self, shorts: Collection[str]) -> None:
        self._wearers = {a: w for a, w in self._wearers.items() if ops.short(a) in shorts}

    def remove(self, avatar: AvatarKey) -> None:
        """Forget a wearer. A HUD that is still worn is asked to report again."""
        if self._wearers.pop(avatar, None):
            self._channel.send(ops.to_huds("again", ops.short(avatar)))

    def forget_what_is_shown(self) -> None:
        self._shared_for, self._shared = None, ""

    def refresh(self, ctx: Context) -> None:
        self._share(ctx)
        if not self._has_called:
            self._has_called = True
            self._channel.send(ops.to_huds("again", "*"))
        drawn = [avatar for avatar, wearer in self._wearers.items() if wearer.shown is not None]
        was, self._clock = self._clock, ctx.table.deadline
        if drawn:
            self._draw(ctx, drawn)
            if self._clock is not was:
                self._send("clock", drawn, _seconds_left(ctx))

    def has_first_pictures(self) -> bool:
        """Whether any are owed, and the line is quiet enough for them."""
        owed = any(wearer.shown is None for wearer in self._wearers.values())
        return owed and sum(map(len, self._channel.outbox)) <= QUIET_BYTES

    def send_first_pictures(self, ctx: Context) -> None:
        new = [avatar for avatar, wearer in self._wearers.items() if wearer.shown is None]
        for avatar in new:
            self._wearers[avatar].shown = picture.UNKNOWN
            self._wearers[avatar].language = ""
        self._draw(ctx, new)
        self._send("clock", new, _seconds_left(ctx))

    def _share(self, ctx: Context) -> None:
        """What HUDs and pose stands listen for, and the sound and pictures that HUDs use."""
        table, facts = ctx.table, self._channel.facts
        basis = table.venue, table.game.key, table.match and table.match.id
        if basis == self._shared_for:
            return
        self._shared_for = basis
        setup = table.match.setup if table.match else table.next.setup()
        floor = held_texture(table.game.show.floor(setup, ctx.words), facts.textures)
        sounds = facts.sounds if table.venue.settings.sounds else ()
        chime = next((name for name in sounds if name.lower() == CHIME), "")
        words = chat.spoken("pause"), chat.relayed_from_afar(table)
        operation = ops.share(
            table.venue.settings.channel, *words, [chime, floor, held_sheet(facts)]
        )
        if operation != self._shared:
            self._shared = operation
            self._channel.send(operation)
            for wearer in self._wearers.values():
                wearer.shown = None

    def _draw(self, ctx: Context, avatars: Sequence[AvatarKey]) -> None:
        painters: dict[str, picture.HudPainter] = {}
        page_changes: dict[tuple[int, int], list[str]] = {}
        changes: dict[str, list[AvatarKey]] = defaultdict(list)
        retold: dict[str, list[AvatarKey]] = defaultdict(list)
        awaited, chimed = questions.awaited(ctx.table), []
        for avatar in avatars:
            wearer, language = self._wearers[avatar], ctx.table.language_of(avatar)
            if language not in painters:
                painters[language] = picture.HudPainter(ctx.in_language(language), self._texts)
            old = wearer.shown or picture.UNKNOWN
            new = painters[language].draw(wearer.who, wearer.page)
            # Every old page was made before this loop, so no two of them can share an id.
            if (pages := (id(old.page), id(new.page))) not in page_changes:
                page_changes[pages] = _changes(old.page, new.page)
            # Their own buttons first, in case the rest must wait for a later reply.
            for change in _changes(old.own, new.own) + page_changes[pages]:
                changes[change].append(avatar)
            if wearer.language != language:
                retold[language].append(avatar)
            if awaited.get(avatar) not in (None, wearer.asked):
                chimed.append(avatar)
            wearer.shown, wearer.language, wearer.asked = new, language, awaited.get(avatar)
        self._texts.end_drawing()
        groups: dict[tuple[AvatarKey, ...], list[str]] = defaultdict(list)
        for change, whose in changes.items():
            groups[tuple(whose)].append(change)
        for group, listed in groups.items():
            for batch in _batches(listed, _MESSAGE_BYTES - len(self._address(group))):
                self._send("draw", group, *batch)
        for language, whose in retold.items():
            words = ctx.in_language(language).words
            # By name, or a HUD whose report was lost would take the others' picture for its own.
            phrases = (_phrase(words(key)) for key in _PHRASES)
            self._channel.send(ops.to_huds("phrases", _listed(whose), *phrases))
        if chimed:
            self._channel.send(ops.to_huds("chime", _listed(chimed)))

    def _send(self, word: str, avatars: Collection[AvatarKey], *fields: str) -> None:
        self._channel.send(ops.to_huds(word, self._address(avatars), *fields))

    def _address(self, avatars: Collection[AvatarKey]) -> str:
        """The starts of their keys; or "*" and those of everyone else, if that is shorter."""
        others = [avatar for avatar in self._wearers if avatar not in avatars]
        return f"*{_listed(others)}" if len(others) < len(avatars) else _listed(avatars)


def _changes(old: picture.Cells, new: picture.Cells) -> list[str]:
    drawn = [f"{cell},{text}" for cell, text in new.items() if old.get(cell) != text]
    return drawn + [str(cell) for cell in old if cell not in new]


def _listed(avatars: Collection[AvatarKey]) -> str:
    return ",".join(map(ops.short, avatars))


def _phrase(text: str) -> str:
    return cells.field(cut(text, 140))


def _seconds_left(ctx: Context) -> str:
    deadline = ctx.table.deadline
    return f"{deadline.left(ctx.now):.1f}" if deadline and not deadline.automatic else "0"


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
