"""What Firestorm's Import Linkset makes of a file, with Upload ticked.

It follows the viewer's `fsfloaterimport.cpp`, and the `fromLLSD` methods that this calls. As
there, a key that is missing reads as zero or nothing. The bytes are read here, not by the library
that wrote them.
"""

import io
import struct
import uuid
import zlib
from typing import NamedTuple

BUILD_OFFSET = (5, 0, 2)
"""From the middle of an avatar who faces east."""
BOX = {"PathCurve": 16, "ProfileCurve": 1, "PathScaleX": 100, "PathScaleY": 100} | dict.fromkeys(
    ("PathBegin", "PathEnd", "PathRevolutions", "ProfileBegin", "ProfileEnd", "ProfileHollow"), 0
)
_FACE = {"imageid", "colors", "scales", "scalet", "offsets", "offsett", "imagerot"}
_FACE |= {"bump", "fullbright", "media_flags"}


class Item(NamedTuple):
    name: str
    kind: str
    data: bytes


class Prim(NamedTuple):
    name: str
    description: str
    at: tuple
    size: tuple
    shape: dict
    """As the message ObjectAdd has it."""
    faces: int
    """How many are given a look."""
    next_owner: int
    contents: list
    """In the order of dropping, which is before the next prim is made."""


def read(file, avatar=(0, 0, 0)):
    """Each linkset's prims in the order of making. The first is the root."""
    manifest = _value(io.BytesIO(zlib.decompress(file)))
    assert manifest["format_version"] <= 2
    linksets = [[manifest["prim"][str(key)] for key in keys] for keys in manifest["linkset"]]
    origin = _sum(avatar, BUILD_OFFSET, [-part for part in linksets[0][0]["position"]])
    made = []
    for root, *children in linksets:
        assert len(children) < 256 and root["rotation"] == [0, 0, 0, 1]
        at = _sum(origin, root["position"])
        others = (_prim(manifest, child, _sum(at, child["position"])) for child in children)
        made.append([_prim(manifest, root, at), *others])
    return made


def _sum(*vectors):
    return tuple(map(sum, zip(*vectors, strict=True)))


def _prim(manifest, prim, at):
    path, profile = prim["volume"]["path"], prim["volume"]["profile"]
    shape = {
        "PathCurve": path.get("curve", 0),
        "PathBegin": round(path.get("begin", 0) * 50000),
        "PathEnd": 50000 - round(path.get("end", 0) * 50000),
        "PathScaleX": 200 - round(path.get("scale_x", 0) * 100),
        "PathScaleY": 200 - round(path.get("scale_y", 0) * 100),
        "PathRevolutions": round((path.get("revolutions", 0) - 1) / 0.015),
        "ProfileCurve": profile.get("curve", 0),
        "ProfileBegin": round(profile.get("begin", 0) * 50000),
        "ProfileEnd": 50000 - round(profile.get("end", 0) * 50000),
        "ProfileHollow": round(profile.get("hollow", 0) * 50000),
    }
    # An item's name is its asset's, and not the one in the file's inventory.
    entries = (manifest["inventory"][str(key)] for key in reversed(prim.get("content", [])))
    assets = (manifest["asset"][str(entry["asset_id"])] for entry in entries)
    return Prim(
        prim.get("name", "Object"),
        prim.get("description", ""),
        at,
        tuple(prim["scale"]),
        shape,
        sum(face.keys() >= _FACE for face in prim.get("texture", [])),
        int.from_bytes(prim["next_owner_mask"][:4], "big") & 0xE000,
        [Item(asset["name"], asset["type"], asset["data"]) for asset in assets],
    )


def _value(stream):
    def number(form):
        return struct.unpack(form, stream.read(struct.calcsize(form)))[0]

    match stream.read(1):
        case b"{":
            value = {_value(stream): _value(stream) for _ in range(number(">I"))}
            assert stream.read(1) == b"}"
        case b"[":
            value = [_value(stream) for _ in range(number(">I"))]
            assert stream.read(1) == b"]"
        case b"k" | b"s":
            value = stream.read(number(">I")).decode()
        case b"b":
            value = stream.read(number(">I"))
        case b"i":
            value = number(">i")
        case b"r":
            value = number(">d")
        case b"u":
            value = uuid.UUID(bytes=stream.read(16))
        case other:
            raise AssertionError(f"{other} starts no value")
    return value
