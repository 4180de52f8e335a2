"""Nothing is posted twice unless the host asks for it, and doubt is shown."""

import asyncio

import pytest
from aiohttp import web

from bridge.publish import outbox as module
from bridge.publish.outbox import Outbox
from bridge.store import posts
from bridge.tables.restoring import make_safe
from tests.publish.sites import NOW, compose, queue, statuses


@pytest.fixture(autouse=True)
async def hook(outbox, site):
    return await outbox.add_site("v", "discord", site.discord(), automatic=False)


def invitation(key="invitation:1", due=NOW - 60, until=NOW + 600):
    return posts.queue_once("v", key, due, until, NOW)


async def test_a_bridge_that_dies_mid_post_leaves_it_in_doubt(outbox, db, site, hook):
    await queue(db, 1, 2)
    lease = await posts.claim(db, hook, NOW, NOW + module.LEASE_SECONDS)
    first = await posts.next_post(db, hook)
    await db.commit([posts.note_sending(lease, first)])
    await outbox.send_due(NOW + module.LEASE_SECONDS + 1)
    assert (await statuses(db), len(site.calls)) == (["unconfirmed", "sent"], 1)
    await db.commit([posts.note_attempt(first, "waiting")])  # It had only frozen, and now wakes.
    assert await statuses(db) == ["unconfirmed", "sent"]


async def test_a_sender_that_lost_its_lease_while_drawing_sends_nothing(db, site, hook):
    async def slowly(game, move):
        await Outbox(db, compose, allow_private=True).send_due(NOW + module.LEASE_SECONDS + 60)
        return await compose(game, move)

    await queue(db, 1)
    await Outbox(db, slowly, allow_private=True).send_due(NOW)
    assert (await statuses(db), len(site.calls)) == (["sent"], 1)


async def test_of_two_rows_for_one_win_only_one_can_be_sent_again(outbox, db, site):
    for _ in range(2):
        site.answer(400)
        await queue(db, 1)
        await outbox.send_due(NOW)
    rows = await posts.recent_posts(db, "v")
    assert [row.can_go_again for row in rows] == [True, True]
    for row in (*rows, rows[1]):  # The second while the first waits, and again after it arrived.
        await posts.send_again(db, "v", row)
        if row is rows[1]:
            await outbox.send_due(NOW)
    assert (sorted(await statuses(db)), len(site.calls)) == (["failed", "sent"], 3)
    assert not (await posts.get_post(db, "v", rows[1].id)).can_go_again


async def test_a_hanging_site_shows_as_in_trouble_until_it_answers(outbox, db, site, monkeypatch):
    async def hang(request):
        while "slow" not in (await posts.list_sites(db, "v"))[0].trouble:
            await asyncio.sleep(0.01)
        return web.json_response({"id": 1})

    monkeypatch.setattr(module, "SLOW_SECONDS", 0.05)
    site.script.append(hang)
    await queue(db, 1)
    await asyncio.wait_for(outbox.send_due(NOW), 20)
    assert (await statuses(db), (await posts.list_sites(db, "v"))[0].trouble) == (["sent"], "")


async def test_a_key_goes_once_however_often_it_is_queued(outbox, db, site, monkeypatch):
    monkeypatch.setattr(posts, "KEPT", 0)
    for _ in range(3):
        await db.commit([invitation(), invitation()])
        await outbox.send_due(NOW)
    assert (await statuses(db), len(site.calls)) == (["sent"], 1)


async def test_it_never_goes_once_its_time_has_passed(outbox, db, site):
    site.answer(503)
    await db.commit([invitation()])
    await outbox.send_due(NOW)
    await outbox.send_due(NOW + 601)
    [post] = await posts.recent_posts(db, "v")
    assert (post.status, post.can_go_again, len(site.calls)) == ("late", False, 1)


async def test_a_restore_leaves_in_doubt_what_the_lost_database_may_have_sent(outbox, db, site):
    await queue(db, 1)
    await make_safe(db)
    await db.commit([invitation(due=1), invitation("invitation:2", due=9e9)])
    await outbox.send_due(NOW)
    assert (sorted(await statuses(db)), len(site.calls)) == (["sent", *["unconfirmed"] * 2], 1)
