"""A real OpenSimulator region with NPCs for avatars, named after the simulated region's parts."""

import asyncio
import contextlib
import dataclasses
import inspect
import re
import time
import uuid
from pathlib import Path
from string import Template
from typing import NamedTuple
from urllib.parse import quote, unquote

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

from bridge.kit.archive import KitObject, write_oar
from tests.opensim.process import Simulator

HERE = Path(__file__).parent
CENTRE = (128.0, 128.0, 22.0)
DEBUG_CHANNEL = 0x7FFFFFFF
SPY = (HERE / "spy.lsl").read_text()
SPIED_CALL = re.compile(rf"\b(?=({'|'.join(re.findall(r'spy_(ll[A-Za-z]+)', SPY))})\s*\()")
ATTACH = """
default {
    dataserver(key sender, string text) { osForceAttachToAvatar(%d); llRemoveInventory("attach"); }
}
"""


class Said(NamedTuple):
    at: float
    key: str
    name: str
    channel: int
    text: str
    to: str | None


class Dialog(NamedTuple):
    at: float
    text: str
    buttons: list[str]
    channel: int
    text_box: bool
    thing: str  # the object's key


class Prim(NamedTuple):
    name: str
    position: tuple  # from the root prim
    size: tuple
    text: str


def vector(point):
    return "<{}, {}, {}>".format(*point)


def point(text):
    return tuple(float(part) for part in text.strip("<>").split(","))


@dataclasses.dataclass
class Thing:
    region: "OpenSim"
    key: str

    async def prims(self):
        """Index 0 is link 1."""
        rows = await self.region.order("prims", self.key)
        root = point(rows[0][1])
        return [
            Prim(
                name, tuple(a - b for a, b in zip(point(at), root, strict=True)), point(size), text
            )
            for name, at, size, text in rows
        ]


class Npc:
    def __init__(self, region, key, name):
        self.region, self.key, self.name = region, key, name
        self.heard, self.dialogs, self.urls, self.gifts = [], [], [], []
        self._open = []

    @property
    def dialog(self):
        return self._open[-1] if self._open else None

    def show(self, dialog):
        self._open = [*(old for old in self._open if old.thing != dialog.thing), dialog]
        self.dialogs.append(dialog)

    async def say(self, text, channel=0):
        if typed := re.fullmatch(r"/(-?\d+) *(.*)", text):
            channel, text = typed.groups()
        await self.region.order("say", self.key, channel, text)

    async def click(self, label, dialog=None):
        dialog = dialog or self.dialog
        assert label in dialog.buttons, dialog
        await self._answer(dialog, label)

    async def type(self, text, dialog=None):
        dialog = dialog or self.dialog
        assert dialog.text_box, dialog
        await self._answer(dialog, text)

    async def _answer(self, dialog, text):
        self._open = [other for other in self._open if other is not dialog]
        await self.region.order("answer", self.key, dialog.thing, dialog.channel, text)

    async def touch(self, thing, link=1):
        """An NPC's touch has no face or position."""
        await self.region.order("touch", self.key, thing.key, link)

    async def move(self, position):
        await self.region.order("move", self.key, vector(position))

    async def position(self):
        return point((await self.region.order("position", self.key))[0][0])

    async def sit(self, thing):
        await self.region.order("sit", self.key, thing.key)

    async def stand(self):
        await self.region.order("stand", self.key)

    async def leave(self):
        await self.region.order("remove", self.key)

    async def wear(self, scripts, prims=1, name="HUD", attach_point=35):
        """Rez the object beside this NPC, as theirs, and attach it; 35 is the HUD's centre."""
        kit = KitObject(name, position=await self.position(), prims=prims, scripts=scripts)
        wearing = dataclasses.replace(kit, scripts={**scripts, "attach": ATTACH % attach_point})
        thing = await self.region.rez(self, wearing)

        async def worn():
            return await self.region.order("attach", thing.key) == [[str(attach_point)]]

        assert await self.region.until(worn, 10), f"{name} did not attach"
        return thing


class OpenSim:
    """`chat` holds public chat within 20 m of the centre, and what objects tell NPCs."""

    def __init__(self, installed, folder):
        self.simulator = Simulator(Path(installed), folder / "bin")
        self.folder = folder
        self.chat, self.errors, self.avatars = [], [], {}
        self._exits = contextlib.AsyncExitStack()
        self._one_order = asyncio.Lock()

    async def __aenter__(self):
        async with self._exits as exits:
            exits.push_async_callback(self.simulator.stop)
            await self.simulator.start()
            self._session = await exits.enter_async_context(aiohttp.ClientSession())
            self._director, self._url = await self._start_director()
            self._exits = exits.pop_all()
        return self

    async def __aexit__(self, *_):
        await self._exits.aclose()

    async def _start_director(self):
        called = asyncio.Queue()

        async def hello(request):
            called.put_nowait([unquote(part) for part in (await request.text()).strip().split("|")])
            return web.Response()

        app = web.Application()
        app.router.add_post("/", hello)
        async with TestServer(app, host="127.0.0.1") as server:
            source = Template((HERE / "director.lsl").read_text())
            scripts = {"director": source.substitute(harness=server.make_url("/"))}
            await self._load(self._pack(KitObject("Director", "", (128, 128, 25), 1, scripts)))
            return await asyncio.wait_for(called.get(), 90)

    async def order(self, *fields):
        body = "|".join(quote(str(field), safe="") for field in fields)
        async with self._one_order, self._session.post(self._url, data=body) as reply:
            first, *lines = (await reply.text()).splitlines()
        assert first == "ok", f"the director answered {first!r} to {fields}"
        return [[unquote(field) for field in line.split("|")] for line in lines]

    async def add_avatar(self, name, position=CENTRE):
        """An NPC with an account under the same key, so that it can own things."""
        first, last = name.split() if " " in name else (name, "Resident")
        [[key]] = await self.order("create", first, last, vector(position))
        account = f'{first} {last} {uuid.uuid4()} npc@example.invalid {key} ""'
        await self.simulator.console(f"create user {account}", "created successfully")
        self.avatars[key] = Npc(self, key, f"{first} {last}")
        return self.avatars[key]

    async def rez(self, owner, kit):
        """Load a KitObject, with the spy's functions put in front of each script."""
        spy = Template(SPY).substitute(director=self._director).replace("\n\n", "\n")
        # On one line, so that errors keep their line numbers.
        spy = " ".join(line for line in spy.splitlines() if not line.startswith("//"))
        scripts = {name: spy + SPIED_CALL.sub("spy_", text) for name, text in kit.scripts.items()}
        return await self.load(
            self._pack(dataclasses.replace(kit, scripts=scripts)), owner, kit.name
        )

    async def load(self, archive, owner, name):
        """Load an archive just as it is, and return its object of that name."""

        async def found():
            return {key for [key] in await self.order("find", name)} - before

        before = set()
        before = await found()
        await self._load(archive, f'--default-user "{owner.name}"')
        [key] = await self.until(found, 10)
        return Thing(self, key)

    def _pack(self, kit):
        path = self.folder / f"{uuid.uuid4()}.oar"
        write_oar(path, [kit])
        return path

    async def _load(self, archive, options=""):
        command = f'load oar --merge {options} "{Path(archive).resolve()}"'
        printed = await self.simulator.console(command, "Start scripts done")
        faults = [line for line in printed if "[YEngine]: - " in line]
        assert not faults, "a script does not compile:\n" + "\n".join(faults)

    async def run(self, seconds):
        await self.until(bool, seconds)

    async def until(self, predicate, timeout):
        """Gather reports until the predicate, plain or async, gives something true; return that."""
        deadline = time.monotonic() + timeout
        while True:
            for kind, *fields in await self.order("reports"):
                {"chat": self._hear, "private": self._spy}[kind](*fields)
            result = predicate()
            result = await result if inspect.isawaitable(result) else result
            if result or time.monotonic() > deadline:
                return result
            await asyncio.sleep(0.05)

    def _hear(self, key, name, channel, text):
        if int(channel) == DEBUG_CHANNEL:
            self.errors.append(f"{name}: {text}")
        else:
            self.chat.append(Said(time.time(), key, name, 0, text, None))

    def _spy(self, thing, kind, to, channel, text, *buttons):
        if (npc := self.avatars.get(to)) is None:
            return
        if kind == "dialog":
            npc.show(Dialog(time.time(), text, list(buttons), int(channel), not buttons, thing))
        elif kind == "tell":
            self.chat.append(Said(time.time(), thing, "", 0, text, to))
            npc.heard.append(self.chat[-1])
        else:
            {"url": npc.urls, "gift": npc.gifts}[kind].append(text)
