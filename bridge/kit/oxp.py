"""A file for Firestorm's Import Linkset (.oxp, format 2): binary LLSD, deflated.

The importer is `fsfloaterimport.cpp` in Firestorm's source. It can't put one object into another.
"""

import uuid
import zlib
from collections.abc import Sequence

import llsd

from bridge.kit.archive import (
    BLANK_TEXTURE,
    FULL_PERMISSIONS,
    SCRIPT,
    SOUND,
    TEXTURE,
    KitObject,
    uploads,
)

_TYPES = {TEXTURE: "texture", SOUND: "sound", SCRIPT: "lsltext"}
_BOX = {
    "path": {"curve": 16, "begin": 0.0, "end": 1.0, "scale_x": 1.0, "scale_y": 1.0}
    | {"revolutions": 1.0},
    "profile": {"curve": 1, "begin": 0.0, "end": 1.0, "hollow": 0.0},
}
# A face that lacks any of these is left as plywood.
_FACE = {"imageid": BLANK_TEXTURE, "colors": [1.0] * 4, "scales": 1.0, "scalet": 1.0}
_FACE |= dict.fromkeys(("offsets", "offsett", "imagerot", "bump", "fullbright", "media_flags"), 0)


def oxp(objects: Sequence[KitObject]) -> bytes:
    """The first object appears before the avatar, and the others keep their offsets from it."""
    linksets, prims, inventory, assets = [], {}, {}, {}
    for thing in objects:
        key = uuid.uuid5(uuid.NAMESPACE_OID, thing.name)
        keys = [uuid.uuid5(key, str(link)) for link in range(thing.prims)]
        content = []
        for item in uploads(thing):
            # An upload is named after its asset, so each copy of a script needs its own.
            asset = uuid.uuid5(item.asset, item.name)
            about = {"name": item.name, "type": _TYPES[item.kind]}
            assets[str(asset)] = about | {"description": "", "data": item.data}
            content.append(uuid.uuid5(key, item.name))
            inventory[str(content[-1])] = about | {"asset_id": asset}
        prims[str(keys[0])] = _prim(thing.name, thing.position, thing.root_size) | {
            "description": thing.description,
            "content": content,
        }
        prims |= {str(child): _prim("Object", (0, 0, 0), thing.child_size) for child in keys[1:]}
        linksets.append(keys)
    manifest = {"format_version": 2, "client": "snl-bridge", "linkset": linksets, "prim": prims}
    data = llsd.format_binary(manifest | {"inventory": inventory, "asset": assets})
    return zlib.compress(data.partition(b"\n")[2])  # The viewer does not know llsd's first line.


def _prim(name: str, position: Sequence[float], size: Sequence[float]) -> dict[str, object]:
    return {
        "name": name,
        "position": [*map(float, position)],
        "scale": [*map(float, size)],
        "rotation": [0.0, 0.0, 0.0, 1.0],
        "material": 3,
        "flags": bytes(4),
        "volume": _BOX,
        "texture": [_FACE] * 6,
        "next_owner_mask": FULL_PERMISSIONS.to_bytes(4, "big"),
    }
