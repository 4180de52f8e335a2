"""An avatar that logs in to a region as a viewer does, and keeps what a viewer would be sent."""

import asyncio
import itertools
import re
import time
from typing import NamedTuple

import aiohttp
from hippolyzer.lib.base.datatypes import UUID, Quaternion, Vector3
from hippolyzer.lib.base.message.message import Block, Message
from hippolyzer.lib.base.templates import AssetType, PCode
from hippolyzer.lib.client.hippo_client import HippoClient

PASSWORD = "only-for-tests"
EVERYTHING = 0x7FFFFFFF
TAKE, TAKE_COPY = 4, 1
OFFER, OBJECTS_OFFER = 4, 9
DEBUG_CHAT = 6
SCRIPT = 10
NEXT_OWNER = 0x10
BOX = {"PathCurve": 16, "ProfileCurve": 1, "PathScaleX": 100, "PathScaleY": 100}


class Said(NamedTuple):
    at: float
    key: str
    name: str
    text: str


class Dialog(NamedTuple):
    at: float
    text: str
    buttons: list[str]
    channel: int
    thing: UUID

    @property
    def text_box(self):
        return self.buttons == ["!!llTextBox!!"]


async def until(predicate, seconds=30):
    """Wait for the predicate to give something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := predicate()):
        assert time.monotonic() < deadline, f"waited {seconds} s in vain"
        await asyncio.sleep(0.02)
    return result


def text_of(field):
    return field.rstrip(b"\0").decode(errors="replace") if isinstance(field, bytes) else str(field)


class Viewer:
    """A thing is named by its root prim's key. What the avatar knows of it is in `prims`."""

    def __init__(self, name, address):
        self.name, self._address = name, address
        self.heard, self.errors, self.dialogs, self.urls = [], [], [], []
        self.sounds, self.questions, self.items, self.offers = [], [], [], []
        self.chimes = []
        """The sounds that an attachment played."""
        self._open, self._client = [], None
        self._callbacks = itertools.count(1)

    def __repr__(self):
        return f"<{self.name}, who last heard {[said.text for said in self.heard[-4:]]}>"

    async def log_in(self, at):
        self._client = client = HippoClient()
        await client.http_session.close()
        client.http_session = aiohttp.ClientSession()  # Its own would go by a proxy's settings.
        client.settings.AUTO_REQUEST_PARCELS = client.settings.AUTO_REQUEST_MATERIALS = False
        start = "uri:Sandbox&{}&{}&{}".format(*map(round, at))
        await client.login(self.name, PASSWORD, self._address, start_location=start, connect=False)
        self.key = str(client.session.agent_id)
        for name, handler in {
            "ChatFromSimulator": self._on_chat,
            "ScriptDialog": self._on_dialog,
            "ScriptQuestion": lambda message: self.questions.append(message["Data"][0]),
            "LoadURL": lambda message: self.urls.append(text_of(message["Data"]["URL"])),
            "SoundTrigger": lambda message: self.sounds.append(message["SoundData"]["SoundID"]),
            "AttachedSound": lambda message: self.chimes.append(message["DataBlock"]["SoundID"]),
            "UpdateCreateInventoryItem": lambda message: self.items.extend(
                message["InventoryData"]
            ),
            "ImprovedInstantMessage": self._on_message,
        }.items():
            client.session.message_handler.subscribe(name, _lasting(handler))
        region = client.session.regions[-1]
        # Nothing here needs the event queue, and the library can't read all of OpenSimulator's.
        region._poll_event_queue = asyncio.Event().wait
        client.session.message_handler.handlers.pop("AvatarAppearance")  # Nor its default avatar.
        # The avatar's own body can arrive before the library starts to keep objects.
        client.session.objects.track_region_objects(region.handle)
        await region.connect(main_region=True)
        await until(lambda: self.body)
        self.logged_in = time.monotonic()

    async def log_out(self):
        if self._client:
            await self._client.aclose()
        self._client, self._open = None, []

    async def crash(self):
        """Fall silent, without a word to the region."""
        self._client.main_circuit.is_alive = False
        await self.log_out()

    def _on_chat(self, message):
        chat = message["ChatData"]
        name, text = text_of(chat["FromName"]), text_of(chat["Message"])
        if chat["ChatType"] == DEBUG_CHAT:
            self.errors.append(f"{name}: {text}")
        elif text:
            self.heard.append(Said(time.monotonic(), str(chat["SourceID"]), name, text))

    def _on_dialog(self, message):
        data = message["Data"]
        buttons = [text_of(button["ButtonLabel"]) for button in message["Buttons"]]
        text, thing = text_of(data["Message"]), data["ObjectID"]
        dialog = Dialog(time.monotonic(), text, buttons, data["ChatChannel"], thing)
        self._open = [*(old for old in self._open if old.thing != thing), dialog]
        self.dialogs.append(dialog)

    def _on_message(self, message):
        if message["MessageBlock"]["Dialog"] in (OFFER, OBJECTS_OFFER):
            self.offers.append(message["MessageBlock"][0])

    def _send(self, name, *blocks, **agent):
        session = self._client.session
        who = Block("AgentData", AgentID=session.agent_id, SessionID=session.id, **agent)
        self._client.main_circuit.send_reliable(Message(name, who, *blocks))

    # What it sees

    @property
    def dialog(self):
        return self._open[-1] if self._open else None

    @property
    def body(self):
        return self._objects.lookup_fullid(UUID(self.key))

    @property
    def _objects(self):
        return self._client.main_region.objects

    def things(self):
        """Those that stand in the region."""
        every = self._objects.all_objects
        return {
            each.FullID for each in every if each.PCode == PCode.PRIMITIVE and not each.ParentID
        }

    def worn(self):
        return [child.FullID for child in self.body.Children]

    def prims(self, thing):
        """The root, and then the others in no particular order."""
        root = self._objects.lookup_fullid(thing)
        return [root, *(child for child in root.Children if child.PCode == PCode.PRIMITIVE)]

    def text(self, thing):
        return text_of(self.prims(thing)[0].Text or "")

    def has_heard(self, words, since=0):
        return any(words in said.text for said in self.heard[since:])

    async def name_of(self, thing):
        [asked] = self._objects.request_object_properties(self.prims(thing)[0])
        return text_of((await asyncio.wait_for(asked, 10)).Name)

    # Playing

    def say(self, text, channel=0):
        if typed := re.fullmatch(r"/(-?\d+) *(.*)", text):
            channel, text = int(typed[1]), typed[2]
        self._client.send_chat(text, channel)

    def click(self, label):
        assert label in self.dialog.buttons, self.dialog
        self._answer(label, self.dialog.buttons.index(label))

    def type(self, text):
        assert self.dialog.text_box, self.dialog
        self._answer(text, 0)

    def _answer(self, text, index):
        dialog = self._open.pop()
        answer = {"ChatChannel": dialog.channel, "ButtonIndex": index, "ButtonLabel": text}
        self._send("ScriptDialogReply", Block("Data", ObjectID=dialog.thing, **answer))

    def touch(self, prim, face=0, st=(0.5, 0.5)):
        """`prim` is the key of any prim."""
        local, at = self._objects.lookup_fullid(prim).LocalID, Vector3(*st, 0)
        for name in ("ObjectGrab", "ObjectDeGrab"):
            surface = Block(
                "SurfaceInfo", UVCoord=at, STCoord=at, FaceIndex=face, fill_missing=True
            )
            self._send(name, Block("ObjectData", LocalID=local, fill_missing=True), surface)

    async def ask(self, thing):
        """Touch, and wait for the dialog."""
        before = len(self.dialogs)
        self.touch(thing)
        await until(lambda: len(self.dialogs) > before)
        return self.dialog

    async def grant(self, seconds=30):
        """Say yes to a script's request for permission."""
        await until(lambda: self.questions, seconds)
        question = self.questions.pop()
        asked = {name: question[name] for name in ("TaskID", "ItemID", "Questions")}
        self._send("ScriptAnswerYes", Block("Data", **asked))

    def sit(self, prim):
        self._client.sit_on(prim)

    def stand(self):
        self._client.stand()

    async def move(self, to):
        await self._client.teleport(self._client.main_region.handle, Vector3(*to))

    # Building

    async def make_box(self, at, size=(0.5, 0.5, 0.5), shape=BOX):
        look = {"Scale": Vector3(*size), "Rotation": Quaternion(), "Material": 3}
        box = Block("ObjectData", PCode=9, **shape, **look, **_ray(at), fill_missing=True)
        return await self._new_thing("ObjectAdd", box)

    def label(self, thing, name, description):
        local = self.prims(thing)[0].LocalID
        self._send("ObjectName", Block("ObjectData", LocalID=local, Name=name))
        self._send("ObjectDescription", Block("ObjectData", LocalID=local, Description=description))

    async def link(self, things):
        """The first is the root."""
        each = (Block("ObjectData", ObjectLocalID=self.prims(t)[0].LocalID) for t in things)
        self._send("ObjectLink", *each)
        await until(lambda: len(self.prims(things[0])) == len(things))

    async def upload(self, name, kind, data):
        """A texture or a sound. Returns the item."""
        root = self._client.session.login_data["inventory-root"][0]["folder_id"]
        wish = {"folder_id": UUID(root), "asset_type": kind, "inventory_type": kind, "name": name}
        done = await self._upload("NewFileAgentInventory", wish | {"description": ""}, data)
        return {"ItemID": UUID(str(done["new_inventory_item"])), "Name": name}

    async def _upload(self, capability, wish, data):
        caps = self._client.main_caps_client
        async with caps.post(capability, llsd=wish) as reply:
            uploader = (await reply.read_llsd())["uploader"]
        async with caps.post(uploader, data=data) as reply:
            done = await reply.read_llsd()
        assert done["state"] == "complete", done
        return done

    async def rez(self, item, at):
        where = Block("RezData", **_ray(at), fill_missing=True)
        return await self._new_thing("RezObject", where, _item("InventoryData", item))

    async def _new_thing(self, *message):
        before = self.things()
        self._send(*message, GroupID=UUID())
        [thing] = await until(lambda: self.things() - before)
        return thing

    async def _new_item(self, *message):
        before = len(self.items)
        self._send(*message)
        return (await until(lambda: self.items[before:]))[0]

    async def take(self, thing, *, copy=False):
        """Returns the item."""
        how = {"Destination": TAKE_COPY if copy else TAKE, "PacketCount": 1}
        block = Block("AgentBlock", **how, TransactionID=UUID.random(), fill_missing=True)
        which = Block("ObjectData", ObjectLocalID=self.prims(thing)[0].LocalID)
        return await self._new_item("DeRezObject", block, which)

    async def permit_all(self, thing):
        """Tick Modify, Copy and Transfer for the next owner."""
        local = self.prims(thing)[0].LocalID
        mask = Block("ObjectData", ObjectLocalID=local, Field=NEXT_OWNER, Set=1, Mask=0xE000)
        self._send("ObjectPermissions", Block("HeaderData", Override=False), mask)
        await asyncio.sleep(1)

    def put(self, item, thing):
        """Drag an item into the Content tab."""
        into = Block("UpdateData", LocalID=self.prims(thing)[0].LocalID, Key=0)
        self._send("UpdateTaskInventory", into, _item("InventoryData", item))

    async def paste(self, source, thing, name="New Script"):
        """Make a script of this text, and put it in."""
        folders = self._client.session.login_data["inventory-root"]
        new = Block(
            "InventoryBlock",
            CallbackID=next(self._callbacks),
            FolderID=UUID(folders[0]["folder_id"]),
            Type=SCRIPT,
            InvType=SCRIPT,
            Name=name,
            Description="",
            NextOwnerMask=EVERYTHING,
            fill_missing=True,
        )
        item = await self._new_item("CreateInventoryItem", new)
        wish = {"item_id": item["ItemID"], "target": "mono"}
        await self._upload("UpdateScriptAgent", wish, source.encode())
        into = Block("UpdateBlock", ObjectLocalID=self.prims(thing)[0].LocalID, Enabled=True)
        self._send("RezScript", into, _item("InventoryBlock", item), GroupID=UUID())

    async def give(self, item, other):
        """Hand an object to another avatar, and return their copy."""
        before = len(other.offers)
        offer = Block(
            "MessageBlock",
            ToAgentID=UUID(other.key),
            Dialog=OFFER,
            ID=UUID.random(),
            FromAgentName=self.name,
            Message=item["Name"],
            BinaryBucket=bytes([AssetType.OBJECT]) + item["ItemID"].bytes,
            fill_missing=True,
        )
        self._send("ImprovedInstantMessage", offer, Block("EstateBlock", EstateID=0))
        [got] = await until(lambda: other.offers[before:])
        return {"ItemID": UUID(bytes=got["BinaryBucket"][1:17]), "Name": item["Name"]}

    async def wear(self, item, point):
        before = set(self.worn())
        worn = Block("ObjectData", ItemID=item["ItemID"], AttachmentPt=point, fill_missing=True)
        self._send("RezSingleAttachmentFromInv", worn)
        [thing] = await until(lambda: set(self.worn()) - before)
        return thing


def _lasting(handler):
    """The library drops a handler that returns something true."""

    def handle(message):
        handler(message)

    return handle


def _ray(at):
    return {"BypassRaycast": 1, "RayStart": Vector3(*at), "RayEnd": Vector3(*at)}


def _item(block, item):
    """The region looks the rest up by the item's id."""
    known = {name: item[name] for name in ("ItemID", "Name", "Type", "InvType") if name in item}
    return Block(block, **known, fill_missing=True)
