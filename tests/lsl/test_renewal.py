"""The owner of a board with older scripts hears once what renewing mends."""

import pytest

from bridge.inworld import wire
from tests.lsl.venue import one_flavour


def mentions(v):
    return sum("Renew an older board" in said.text for said in v.owner.heard)


@pytest.mark.parametrize("behind", [0, 1])
@one_flavour
async def test_at_pairing(venue, monkeypatch, behind):
    monkeypatch.setattr(wire, "SCRIPTS_RELEASE", wire.SCRIPTS_RELEASE + behind)
    v = await venue()
    await v.region.run(3)
    assert mentions(v) == behind
    await v.touch(v.owner)
    assert mentions(v) == behind


@one_flavour
async def test_after_an_upgrade_it_waits_until_they_are_there(venue, monkeypatch):
    v = await venue()
    v.owner.leave()
    monkeypatch.setattr(wire, "SCRIPTS_RELEASE", wire.SCRIPTS_RELEASE + 1)
    await v.touch(v.region.add_avatar("Ann"))
    v.owner.arrive()
    for _ in range(2):
        await v.touch(v.owner)
        assert mentions(v) == 1
        v.thing.scripts["snl-link"].reset()
        await v.region.run(8)
