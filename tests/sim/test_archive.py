import io
import tarfile
import xml.etree.ElementTree as ET

import pytest
from PIL import Image

from bridge.kit.archive import KitObject, write_oar

ART = Image.new("RGBA", (256, 128), (200, 30, 90, 255))
KIT = KitObject("A <b> & é", prims=3, scripts={"main": "// é"}, textures={"art": ART})


def test_an_archive_holds_the_linkset_and_every_asset_that_it_names(tmp_path):
    write_oar(tmp_path / "a.oar", [KIT])
    with tarfile.open(tmp_path / "a.oar") as archive:
        files = {each.name: archive.extractfile(each).read() for each in archive}
    assert next(iter(files)) == "archive.xml"
    [group] = [ET.fromstring(data) for name, data in files.items() if name.startswith("objects/")]
    prims = [(p.findtext("LinkNum"), p.findtext("Name")) for p in group.iter("SceneObjectPart")]
    assert prims == [("1", KIT.name), ("2", "Object"), ("3", "Object")]
    ids = {i.findtext("Name"): i.findtext("AssetID/UUID") for i in group.iter("TaskInventoryItem")}
    assert files[f"assets/{ids['main']}_script.lsl"].decode() == "// é"
    texture = files[f"assets/{ids['art']}_texture.jp2"]
    assert texture.startswith(b"\xff\x4f\xff\x51")  # a bare codestream, without the JP2 wrapper
    assert Image.open(io.BytesIO(texture)).getpixel((9, 9)) == pytest.approx((200, 30, 90), abs=3)


def test_the_same_objects_give_the_same_bytes(tmp_path):
    for name in "ab":
        write_oar(tmp_path / name, [KIT])
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


@pytest.mark.parametrize(
    ("fields", "words"),
    [({"prims": 257}, "257 prims"), ({"textures": {"art": ART.resize((300, 256))}}, "powers of 2")],
)
def test_what_a_region_could_not_show_is_refused(tmp_path, fields, words):
    with pytest.raises(ValueError, match=words):
        write_oar(tmp_path / "a.oar", [KitObject("Board", **fields)])
    assert not (tmp_path / "a.oar").exists()
