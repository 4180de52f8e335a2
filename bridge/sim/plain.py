"""A board without LSL: the protocol of docs/protocol.md, spoken from Python.

It serves where the LSL compiler can't be installed, and as a light client for load trials.
"""

import hashlib
import random
import uuid
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote, unquote

import aiohttp

RELEASE = 3
"""As in lsl/setup.lsl."""
PRIMS = 32


class Visitor(NamedTuple):
    key: str
    name: str

    @classmethod
    def named(cls, name: str) -> "Visitor":
        return cls(str(uuid.uuid5(uuid.NAMESPACE_OID, name)), name)

    @property
    def fields(self) -> str:
        name = quote(self.name, safe="")
        return f"{self.key}|{name}|{name.lower()}"


@dataclass(frozen=True)
class Menu:
    tag: str
    text: str
    actions: dict[str, str]
    """By label."""


class ReplyError(Exception):
    def __init__(self, status: int, text: str) -> None:
        super().__init__(f"{status}: {text}")
        self.status = status


class PlainBoard:
    release, dialogs = RELEASE, 6
    """What it reports of its scripts: their release, and how many of them show dialogs."""
    textures = sounds = ""
    """The names in its contents, with commas between."""

    def __init__(self, session: aiohttp.ClientSession, address: str, owner: Visitor) -> None:
        self.session, self.address, self.owner = session, address, owner
        self.key = str(uuid.uuid4())
        self.table = self.secret = ""
        self.boot = uuid.uuid4().hex[:8]
        self.epoch = self.cursor = self.acked = self.hold = 0
        self.rating = "MATURE"
        self.chance = random.Random(0)
        self.unacked: list[str] = []
        self.menus: dict[str, Menu] = {}
        """The open dialog, by avatar."""
        self.chat: list[tuple[str, str]] = []
        """Whom it was told to ("" for everyone), and the text."""
        self.operations: list[str] = []
        """Those of the last reply that were new."""

    async def pair(self, code: str) -> None:
        body = f"snl|1|{self.key}|{self.owner.key}|{quote(code)}"
        _, self.table, self.secret = (await self._post("/pair", body.encode())).split("|")
        await self.settle()

    def say(self, who: Visitor, command: str) -> None:
        """Queue a command, without its slash."""
        self.queue(f"say|{who.fields}|0|{quote(command, safe='')}")

    def touch(self, who: Visitor, link: int = 1) -> None:
        self.queue(f"touch|{who.fields}|{link}|0|<0.5,0.5,0>")

    def click(self, who: Visitor, label: str) -> None:
        menu = self.menus.pop(who.key)
        self.queue(f"click|{who.fields}|{menu.tag}|{quote(menu.actions[label], safe='')}")

    def miss(self, *gone: Visitor) -> None:
        """Report that these players have left the region, and that the rest are here."""
        self.queue(f"presence|{','.join(who.key for who in gone)}|||")

    def queue(self, event: str) -> None:
        self.unacked.append(f"{self.cursor}|{event}")

    async def settle(self) -> None:
        """Exchange until neither side has anything new."""
        while await self.sync() or self.unacked:
            pass

    async def sync(self, *, held: bool = False) -> bool:
        """One request. True if the reply had news. On an error, events stay queued."""
        return self.take(await self._post(f"/t/{self.table}/sync", self.request(held=held)))

    def request(self, *, held: bool = False) -> bytes:
        hold = self.hold if held and not self.unacked else 0
        luck = f"{self.chance.getrandbits(24)},{self.chance.getrandbits(24)}"
        head = (
            f"snl|1|{self.key}|{self.owner.key}|{self.boot}|{self.epoch}|{self.cursor}"
            f"|{self.acked + 1}|{hold}|16384|0|0|{luck}"
        )
        text = "\n".join([head, *self.unacked])
        return f"{self.sign('up', text)}\n{text}".encode()

    def sign(self, direction: str, text: str) -> str:
        inner = hashlib.sha256((self.secret + direction + text).encode()).hexdigest()
        return hashlib.sha256((self.secret + inner).encode()).hexdigest()

    def take(self, reply: str) -> bool:
        signature, _, text = reply.partition("\n")
        if signature != self.sign("down", text):
            raise ReplyError(200, "the reply's signature is wrong")
        first, *operations = text.split("\n")
        kind, _, epoch, *fields = first.split("|")
        self.operations = []
        if int(epoch) != self.epoch:
            return False
        if kind == "standby":
            raise ReplyError(200, unquote(fields[0]))
        if kind == "epoch":
            self.epoch, self.cursor, self.acked, self.unacked = int(fields[0]), 0, 0, []
            self._hello()
            return True
        acked, number, self.hold = map(int, fields[:3])
        del self.unacked[: max(0, acked - self.acked)]
        self.acked = max(acked, self.acked)
        self.operations = operations[max(0, self.cursor + 1 - number) :]
        for operation in self.operations:
            self._perform(operation)
        if self.operations:
            self.cursor = number + len(operations) - 1
        return bool(self.operations)

    def _hello(self) -> None:
        kinds = ("link", "ears", "people", "show", "pieces", "poses", "setup")
        scripts = ",".join(f"{kind}:0" for kind in (*kinds, *["dialog"] * self.dialogs))
        links = ",".join(map(str, range(2, PRIMS + 1)))
        self.queue(
            f"hello|Python|Nowhere|{self.rating}|Board|{scripts}|{PRIMS}|{links}|{self.textures}|"
            f"|{quote(self.address, safe='')}|{self.release}|{self.sounds}|"
        )

    def _perform(self, operation: str) -> None:
        if not operation.startswith(("say|0|", "tell|", "*menu|")):
            return
        match [unquote(field) for field in operation.split("|")]:
            case ["say", _, text]:
                self.chat.append(("", text))
            case ["tell", avatar, "0", text]:
                self.chat.append((avatar, text))
            case ["*menu", avatar, _, tag, text, *pairs]:
                self.menus[avatar] = Menu(
                    tag, text, dict(zip(pairs[::2], pairs[1::2], strict=True))
                )

    async def _post(self, path: str, body: bytes) -> str:
        async with self.session.post(self.address + path, data=body) as response:
            text = await response.text()
        if response.status != 200:
            raise ReplyError(response.status, text)
        return text
