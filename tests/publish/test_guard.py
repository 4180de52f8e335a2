"""Only this test's own loopback server is ever dialled; other addresses are just judged."""

import asyncio

import pytest

from bridge.publish import client
from bridge.publish.outbox import Outbox, read_site
from bridge.publish.post import SettingsError
from bridge.store import posts
from tests.publish.sites import NOW, compose, queue

PRIVATE = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 198.18.0.1
    192.0.0.9 224.0.0.1 255.255.255.255 [::1] [::] [fe80::1] [fd00::1] [fec0::1] [ff0e::1]
    [::ffff:10.0.0.1] [::ffff:8.8.8.8] [::10.0.0.1] [64:ff9b::a00:1] [64:ff9b:1::1] [2002:a00:1::]
    [2001::1] 127.1 2130706433 0x7f.1 0177.0.0.1 127.0.0.1. １２７.0.0.1 LocalHost. a.localhost"""


def hook(host):
    return {"webhook": f"https://{host}/api/webhooks/1/token"}


@pytest.mark.parametrize("host", PRIVATE.split())
def test_a_private_address_is_refused_when_it_is_added(host):
    with pytest.raises(SettingsError, match="own network"):
        read_site("discord", hook(host))
    assert not client.is_public(host.strip("[]"))


@pytest.mark.parametrize("host", ["8.8.8.8", "172.32.0.1", "[2606:4700::1]", "[64:ff9b::808:808]"])
def test_a_public_address_passes(host):
    assert read_site("discord", hook(host)).url.host == host.strip("[]")


@pytest.mark.parametrize("host", ["127.0.0.1", "[::ffff:127.0.0.1]", "0x7f.1", "rebound.test"])
async def test_the_socket_itself_is_guarded(db, outbox, site, monkeypatch, host):
    loop = asyncio.get_running_loop()
    resolve = loop.getaddrinfo
    monkeypatch.setattr(loop, "getaddrinfo", lambda _, *a, **k: resolve("127.0.0.1", *a, **k))
    monkeypatch.setattr(client, "objection", lambda url: "")
    added = await outbox.add_site("v", "discord", site.discord(host=host), automatic=True)
    guarded = Outbox(db, compose)
    assert (await guarded.send_test("v", added)).note == client.PRIVATE
    await guarded.send_due(NOW)  # Wait until it has stopped, or it could take the next test too.
    assert site.calls == []
    if ":" not in host:  # not every machine has IPv6
        assert (await outbox.send_test("v", added)).status == "sent"


async def test_a_site_added_while_it_was_allowed_is_refused_later(db, outbox, site):
    await outbox.add_site("v", "discord", site.discord(), automatic=True)
    await queue(db, 1)
    await Outbox(db, compose).send_due(NOW)
    [shown] = await posts.list_sites(db, "v")
    assert (shown.dead, shown.trouble, site.calls) == (True, client.PRIVATE, [])
