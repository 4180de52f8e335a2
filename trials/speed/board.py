"""The benchmark's board: its players answer by their dialogs, and start again after a win."""

from random import Random
from typing import Any, cast

from bridge import sounds
from bridge.sim.plain import PlainBoard, ReplyError, Visitor
from bridge.sim.players import choose
from trials import Failed
from trials.line import Line
from trials.process import Process

_NAMES = "Ada Bram Cleo Dov Esme Finn Gus Hana Ivo Jo Kit Lena Milo Nia Otto Pia Quin Rae Sol Tess"
PEOPLE = [Visitor.named(name) for name in _NAMES.split()]

DIALOG_SCRIPTS = 20
"""So many that the bridge seldom has to hold a dialog back."""


class Board(PlainBoard):
    dialogs, sounds = DIALOG_SCRIPTS, ",".join(sounds.NAMES)

    def __init__(
        self, server: Process, seed: int, players: int, scripts: int, sheet: str, huds: bool
    ) -> None:
        """`scripts` is the release that it reports."""
        super().__init__(cast(Any, None), "https://bridge.example", PEOPLE[0])
        self.server, self.chance = server, Random(seed)
        self.line: Line | None = None
        """A kept connection. Without one, each request has its own."""
        # No two tables share a name, which would flatter every cache of words.
        self._people = [Visitor(key, f"{name}{seed}") for key, name in PEOPLE[:players]]
        self.release, self.textures, self._huds = scripts, sheet, huds
        self._newest, self._awaited, self._shows_sheet = 0, "", False

    async def begin(self, code: str) -> None:
        await self.pair(code)
        for who in self._people:
            self.say(who, "join")
            if self._huds:
                self.queue(f"hud|{who.fields}|hud%202")
        self.act()
        await self.settle()
        if not self.hold:
            raise Failed("a game did not start")
        if not self._shows_sheet:
            raise Failed(
                "the bridge does not know the sheet, so it would draw no scoreboard or die"
            )

    def act(self) -> str:
        """Queue an answer or a new game, and return its verb; "" if there is nothing to do yet."""
        if not self.hold:  # Polls are held only while a game is on.
            self.menus.clear()
            self.say(self._people[0], "gr start")
            return "start"
        self._newest = max([self._newest, *(int(menu.tag) for menu in self.menus.values())])
        awaited, self._awaited = self._awaited, ""
        for who in self._people:
            if (menu := self.menus.get(who.key)) and int(menu.tag) == self._newest:
                label = choose(list(menu.actions), self.chance)
                if label is None:
                    raise Failed(f"a question has no answer: {menu}")
                self.click(who, label)
                return menu.actions[label].partition(" ")[0]
        for who in self._people:
            if self._huds and who.key == awaited:  # A wearer gets no dialog for a roll.
                self.queue(f"hud|{who.fields}|roll")
                return "roll"
        return ""

    def _perform(self, operation: str) -> None:
        if operation.startswith("*menu|"):
            super()._perform(operation)
        elif operation.startswith("clock|"):
            self._awaited = operation.rpartition("|")[2]
        elif not self._shows_sheet:
            self._shows_sheet = f"|s{self.textures}|" in operation

    async def _post(self, path: str, body: bytes) -> str:
        status, reply = await (self.line or Line()).ask(self.server.port, path, body)
        if status != 200:
            raise ReplyError(status, reply.decode(errors="replace"))
        return reply.decode()
