"""Who wears a HUD, and handing out the one that is in a board's contents."""

from collections.abc import Collection
from itertools import count

from bridge.commands import questions
from bridge.commands.context import Context
from bridge.commands.outputs import Menu, Outputs
from bridge.commands.request import Request, split
from bridge.games.show import Choice, Prompt
from bridge.inworld import dialogs, ops
from bridge.inworld.channel import Channel
from bridge.inworld.hud.picture import Wearer
from bridge.tables.people import AvatarKey
from bridge.tables.table import Table

MAX_WEARERS = 40
OFFER_SECONDS = 60
"""For this long, asking again rezzes no other HUD, unless the first is known to have gone."""


class Huds:
    def __init__(self, channel: Channel, table: Table) -> None:
        self._channel = channel
        self.wearers: dict[AvatarKey, Wearer] = {}
        self._serials = count(1)
        self._has_called = False
        self._party = set(table.party)
        self._offered: dict[AvatarKey, float] = {}

    def hear(self, table: Table, request: Request) -> None:
        """`hud 2` asks for a picture, and `hud page N` for a page."""
        who, (word, number) = request.who, split(request.text)
        if not word or table.venue.member(who.avatar).banned:
            return
        table.party.see(who)
        self._offered.pop(who.avatar, None)
        _, page, serial = self.wearers.pop(who.avatar, Wearer(who, None, 0))
        if word != "page" or not serial:
            serial = next(self._serials)
        if word == "page" and number.isdecimal():
            page = int(number[:2])
        self.wearers[who.avatar] = Wearer(who, page, serial)
        if len(self.wearers) > MAX_WEARERS:
            self.remove(next(iter(self.wearers)))

    def keep_only(self, shorts: Collection[str]) -> None:
        self.wearers = {a: w for a, w in self.wearers.items() if ops.short(a) in shorts}

    def remove(self, avatar: AvatarKey) -> None:
        """Forget a wearer. A HUD that is still worn is asked to report again."""
        if self.wearers.pop(avatar, None):
            self._channel.send(ops.to_huds("again", ops.short(avatar)))

    def welcome(self, ctx: Context) -> None:
        """Invite each who has newly joined. Wearers are not stored, so first call for all."""
        if not self._has_called:
            self._has_called = True
            self._channel.send(ops.to_huds("again", "*"))
        for avatar in ctx.table.party if self._channel.facts.hud else ():
            if avatar not in self._party and avatar not in self.wearers:
                self._invite(ctx, avatar, "hud.invite")
        self._party = set(ctx.table.party)

    def ask(self, ctx: Context, request: Request) -> Outputs:
        """The command `/hud`."""
        who = request.who
        if ctx.table.venue.member(who.avatar).banned:
            return
        ctx.table.party.see(who)
        if not self._channel.facts.hud:
            yield ctx.tell(who, "hud.none")
        elif who.avatar in self.wearers:
            yield ctx.tell(who, "hud.worn")
        else:
            self._offer(ctx, who.avatar)
            is_first = next(iter(self._offered)) == who.avatar
            yield ctx.tell(who, "hud.offer" if is_first else "hud.queued")

    def note_unworn(self, ctx: Context, avatar: AvatarKey, *, was_refused: bool) -> None:
        """Their offer is over. Unless they said no, they are invited again."""
        self._offered.pop(avatar, None)
        if not was_refused:
            self._invite(ctx, avatar, "hud.lapsed")

    def give(self, ctx: Context, avatar: AvatarKey) -> None:
        """Send the HUD to their inventory, where the land would not let it be rezzed."""
        self._offered.pop(avatar, None)
        if item := self._channel.facts.hud:
            self._channel.send(*ops.tell(avatar, ctx.reader(avatar).words("hud.given", item=item)))
            self._channel.send_slow(f"hud {avatar}", ops.give(avatar, item))

    def _offer(self, ctx: Context, avatar: AvatarKey) -> None:
        self._offered = {a: at for a, at in self._offered.items() if ctx.now - at < OFFER_SECONDS}
        if avatar not in self._offered:
            self._offered[avatar] = ctx.now
            self._channel.send(ops.offer(avatar, self._channel.facts.hud))

    def _invite(self, ctx: Context, avatar: AvatarKey, key: str) -> None:
        """With a button, unless its dialog would take the place of one that matters more."""
        words, channel = ctx.reader(avatar).words, self._channel
        if avatar in questions.awaited(ctx.table) or avatar in channel.slow:
            channel.send(*ops.tell(avatar, f"{words(key)} {words('hud.by_typing')}"))
            return
        choices = [Choice(words("hud.button.get"), "hud"), Choice(words("hud.button.not_now"), "")]
        shown = dialogs.page_of(Menu(avatar, Prompt(words(key), choices), (), ""), words)
        channel.send_slow(avatar, ops.menu(avatar, 0, *shown))
