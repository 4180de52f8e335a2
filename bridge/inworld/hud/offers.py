"""Handing out the HUD that is in a board's contents."""

from collections.abc import Callable, Container

from bridge.commands.context import Context
from bridge.commands.outputs import Outputs
from bridge.commands.request import Request
from bridge.inworld import ops
from bridge.inworld.channel import Channel
from bridge.tables.people import AvatarKey
from bridge.tables.table import Table

OFFER_SECONDS = 60
"""How long a rezzed HUD waits to be worn. Each takes up the land's prims meanwhile."""


class Offers:
    def __init__(
        self, channel: Channel, table: Table, wearers: Callable[[], Container[AvatarKey]]
    ) -> None:
        self._channel, self._wearers = channel, wearers
        self._party = set(table.party)
        self._made: dict[AvatarKey, float] = {}

    @property
    def item(self) -> str:
        """Its name; "" if the board has none to give."""
        return next((name for name in self._channel.facts.objects if "hud" in name.lower()), "")

    def welcome(self, ctx: Context) -> None:
        """Offer one to each who has joined since the last call."""
        for avatar in ctx.table.party if self.item else ():
            if avatar not in self._party and avatar not in self._wearers():
                self._offer(ctx, avatar)
        self._party = set(ctx.table.party)

    def ask(self, ctx: Context, request: Request) -> Outputs:
        """The command `/hud`."""
        who = request.who
        if ctx.table.venue.member(who.avatar).banned:
            return
        ctx.table.party.see(who)
        if not self.item:
            yield ctx.tell(who, "hud.none")
        elif who.avatar in self._wearers():
            yield ctx.tell(who, "hud.worn")
        elif not self._offer(ctx, who.avatar):
            yield ctx.tell(who, "hud.offered")

    def give(self, ctx: Context, avatar: AvatarKey) -> None:
        """Send the HUD to their inventory, where the land would not let it be rezzed."""
        if self.item:
            self._tell(ctx, avatar, "hud.given")
            self._channel.send_slow(f"hud {avatar}", ops.give(avatar, self.item))

    def _offer(self, ctx: Context, avatar: AvatarKey) -> bool:
        self._made = {a: at for a, at in self._made.items() if ctx.now - at < OFFER_SECONDS}
        if avatar in self._made:
            return False
        self._made[avatar] = ctx.now
        self._tell(ctx, avatar, "hud.offer")
        self._channel.send(ops.offer(avatar, self.item))
        return True

    def _tell(self, ctx: Context, avatar: AvatarKey, key: str) -> None:
        self._channel.send(*ops.tell(avatar, ctx.reader(avatar).words(key, item=self.item)))
