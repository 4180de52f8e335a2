"""An OpenSimulator archive (OAR, version 0.8) of ready-built objects, for `load oar --merge`."""

import base64
import gzip
import hashlib
import io
import struct
import tarfile
import uuid
import xml.etree.ElementTree as ET
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

Point = tuple[float, float, float]

MAX_PRIMS = 256
TEXTURE_SIDES = [2**power for power in range(3, 12)]
FULL_PERMISSIONS = 0x7FFFFFFF
BLANK_TEXTURE = uuid.UUID("5748decc-f629-461c-9a36-a35a221fe21f")
TEXTURE, SOUND, OBJECT, SCRIPT = 0, 1, 6, 10
_SUFFIXES = {OBJECT: "object.xml", TEXTURE: "texture.jp2", SOUND: "sound.ogg", SCRIPT: "script.lsl"}
_NOBODY = uuid.UUID(int=0)

# The reader takes the declaration's word only loosely, and this is what OpenSimulator writes.
_CONTROL = (
    b'<?xml version="1.0" encoding="utf-16"?>\n<archive major_version="0" minor_version="8">'
    b"<assets_included>True</assets_included></archive>\n"
)
_BOX = {
    "ProfileCurve": 1,
    "PathCurve": 16,
    "PathScaleX": 100,
    "PathScaleY": 100,
    "PCode": 9,
    "ProfileShape": "Square",
    "HollowShape": "Same",
}


@dataclass(frozen=True)
class KitObject:
    """A linkset of plain boxes. The root holds the scripts and textures, and shows the first."""

    name: str
    description: str = ""
    position: Point = (128.0, 128.0, 22.0)
    prims: int = 1
    scripts: Mapping[str, str] = field(default_factory=dict)
    textures: Mapping[str, Image.Image] = field(default_factory=dict)
    root_size: Point = (0.5, 0.5, 0.5)
    child_size: Point = (0.1, 0.1, 0.1)
    sounds: Mapping[str, bytes] = field(default_factory=dict)
    """Ogg Vorbis files."""
    objects: Sequence["KitObject"] = ()


@dataclass(frozen=True)
class Item:
    name: str
    kind: int
    data: bytes

    @property
    def asset(self) -> uuid.UUID:
        # A grid keeps the first asset that it sees under an id, so the id must follow the content.
        return uuid.UUID(bytes=hashlib.sha256(self.data).digest()[:16], version=4)


def write_oar(path: Path | str, objects: Sequence[KitObject]) -> None:
    """Write the archive; the same objects give the same bytes. Whoever loads it owns them."""
    assets: dict[str, bytes] = {}
    linksets: dict[str, bytes] = {}
    for number, thing in enumerate(objects):
        key = uuid.uuid5(uuid.NAMESPACE_OID, f"{number} {thing.name}")
        linksets[f"objects/{key}.xml"] = _linkset(thing, key, _contents(thing, assets))
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, data in ({"archive.xml": _CONTROL} | assets | linksets).items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    Path(path).write_bytes(gzip.compress(packed.getvalue(), mtime=0))


def uploads(thing: KitObject) -> list[Item]:
    """The root prim's pictures, sounds and scripts, as a grid stores them."""
    if not 1 <= thing.prims <= MAX_PRIMS:
        raise ValueError(f"{thing.name} has {thing.prims} prims, not 1 to {MAX_PRIMS}")
    items = [Item(name, TEXTURE, _encode(name, art)) for name, art in thing.textures.items()]
    items += [Item(name, SOUND, data) for name, data in thing.sounds.items()]
    return items + [Item(name, SCRIPT, text.encode()) for name, text in thing.scripts.items()]


def _contents(thing: KitObject, assets: dict[str, bytes]) -> list[Item]:
    """What the root prim holds. Adds its files, and those of any object inside, to `assets`."""
    items = uploads(thing)
    for inner in thing.objects:
        key = uuid.uuid5(uuid.NAMESPACE_OID, f"inner {inner.name}")
        data = _linkset(inner, key, _contents(inner, assets), held=True)
        items.append(Item(inner.name, OBJECT, data))
    assets |= {f"assets/{item.asset}_{_SUFFIXES[item.kind]}": item.data for item in items}
    return items


def _encode(name: str, picture: Image.Image) -> bytes:
    if any(side not in TEXTURE_SIDES for side in picture.size):
        raise ValueError(f"{name} is {picture.size}; a texture's sides are powers of 2, 8 to 2048")
    stream = io.BytesIO()
    # Viewers fetch a bare codestream from its start, coarse layers first.
    picture.convert("RGB").save(
        stream,
        "JPEG2000",
        no_jp2=True,
        irreversible=True,
        mct=1,
        num_resolutions=min(6, min(picture.size).bit_length()),
        quality_mode="rates",
        quality_layers=[1920, 480, 120, 30, 8],
    )
    return stream.getvalue()


def _linkset(
    thing: KitObject, key: uuid.UUID, items: Sequence[Item], *, held: bool = False
) -> bytes:
    """An object that is `held` in another has an older format, with a tag round each prim."""
    group = ET.Element("SceneObjectGroup")
    top = next((item.asset for item in items if item.kind == TEXTURE), BLANK_TEXTURE)
    root = _prim(thing, key, 1, top)
    root["FolderID"] = key
    root["InventorySerial"] = len(items)
    first = ET.SubElement(group, "RootPart") if held else group
    inventory = ET.SubElement(_add(first, "SceneObjectPart", root), "TaskInventory")
    for item in items:
        _add(inventory, "TaskInventoryItem", _inventory_item(item, key))
    others = ET.SubElement(group, "OtherParts")
    for link in range(2, thing.prims + 1):
        part = ET.SubElement(others, "Part") if held else others
        _add(part, "SceneObjectPart", _prim(thing, uuid.uuid5(key, str(link)), link))
    return ET.tostring(group, encoding="unicode").encode()


def _prim(
    thing: KitObject, key: uuid.UUID, link: int, top: uuid.UUID = BLANK_TEXTURE
) -> dict[str, object]:
    root = link == 1
    return {
        "CreatorID": _NOBODY,
        "UUID": key,
        "Name": thing.name if root else "Object",
        "Description": thing.description if root else "",
        "Material": 3,
        "GroupPosition": thing.position,
        "OffsetPosition": (0, 0, 0),
        "RotationOffset": (0, 0, 0, 1),
        "LinkNum": link if thing.prims > 1 else 0,
        "Shape": _BOX | {"TextureEntry": _faces(top)},
        "Scale": thing.root_size if root else thing.child_size,
        "OwnerID": _NOBODY,
    } | dict.fromkeys(("BaseMask", "OwnerMask", "NextOwnerMask"), FULL_PERMISSIONS)


def _inventory_item(item: Item, prim: uuid.UUID) -> dict[str, object]:
    return {
        "AssetID": item.asset,
        "ItemID": uuid.uuid5(prim, item.name),
        "Name": item.name,
        "Type": item.kind,
        "InvType": item.kind,
        "ParentID": prim,
        "ParentPartID": prim,
    } | dict.fromkeys(
        ("BasePermissions", "CurrentPermissions", "NextPermissions"), FULL_PERMISSIONS
    )


def _faces(top: uuid.UUID) -> str:
    """Each property is a default, then (face bits, value) pairs, then a zero byte."""
    textures = BLANK_TEXTURE.bytes + (b"\x01" + top.bytes if top != BLANK_TEXTURE else b"")
    white, once, none = bytes(4), struct.pack("<f", 1), bytes(2)
    # Texture, colour (inverted), repeats, offsets, rotation, shine, media, glow and material.
    fields = [textures, white, once, once, none, none, none, b"\0", b"\0", b"\0", bytes(16)]
    return base64.b64encode(b"\0".join(fields)).decode()


def _add(parent: ET.Element, tag: str, value: object) -> ET.Element:
    element = ET.SubElement(parent, tag)
    if isinstance(value, uuid.UUID):
        value = {"UUID": str(value)}
    elif isinstance(value, tuple):
        value = dict(zip("XYZW", value, strict=False))
    if isinstance(value, dict):
        for name, inner in value.items():
            _add(element, name, inner)
    else:
        element.text = str(value)
    return element
