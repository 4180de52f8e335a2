import asyncio
import logging
from contextlib import suppress

import pytest
from aiohttp import web

from bridge.publish import client
from bridge.publish import outbox as module
from bridge.publish.outbox import Outbox, SettingsError
from bridge.store import posts
from bridge.store.connect import open_database
from bridge.store.database import StoreError
from tests.publish.sites import NOW, SECRET, compose, queue, statuses


@pytest.fixture
async def hook(outbox, site):
    return await outbox.add_site("v", "discord", site.discord(), automatic=True)


def titles(site):
    return [call.fields["content"].split("\n")[0].strip("*") for call in site.calls]


async def until(db, wanted):
    async with asyncio.timeout(20):
        while sorted(await statuses(db)) != wanted:
            await asyncio.sleep(0.01)


async def test_two_processes_send_each_post_once_and_in_order(outbox, db, site, hook, tmp_path):
    other = await open_database(str(tmp_path / "bridge.db"))
    await queue(db, *range(6))
    rival = Outbox(other, compose, allow_private=True)
    await asyncio.gather(outbox.send_due(NOW), rival.send_due(NOW))
    await other.close()
    assert titles(site) == [f"Move {move}" for move in range(6)]
    assert await statuses(db) == ["sent"] * 6


@pytest.mark.parametrize(
    ("kind", "body", "headers", "wait"),
    [
        ("discord", {"retry_after": 464.5}, {}, 464.5),
        ("discord", None, {"Retry-After": "300"}, 300),
        ("discord", {"retry_after": float("nan")}, {"Retry-After": "soon"}, client.USUAL_WAIT),
        ("discord", {"retry_after": 1e300}, {}, client.LONGEST_WAIT),
        ("discourse", {"extras": {"wait_seconds": 200}}, {}, 200),
        ("discourse", {"extras": 7}, {"Retry-After": "120"}, 120),
    ],
)
async def test_a_429_holds_all_of_that_sites_posts(outbox, db, site, kind, body, headers, wait):
    added = await outbox.add_site("v", kind, getattr(site, kind)(), automatic=True)
    site.answer(429, body, headers)
    await queue(db, 1, 2)
    await outbox.send_due(NOW)
    await posts.queue_test(db, "v", added, "", NOW + 1)
    await outbox.send_due(NOW + wait - 1)
    assert len(site.calls) == 1
    await outbox.send_due(NOW + wait + 20)
    assert await statuses(db) == ["sent"] * 3


async def test_it_backs_off_and_gives_up_after_a_day(outbox, db, site, hook):
    await queue(db, 1)
    for _ in range(20):
        site.answer(503)
    for number in range(1, 11):
        [(resume,)] = await db.fetch("SELECT resume FROM sites")
        now = max(resume, NOW)
        await outbox.send_due(now + 0.01)
        [(resume,)] = await db.fetch("SELECT resume FROM sites")
        assert len(site.calls) == number
        assert resume - now >= min(5 * 2**number, 1800)
    await outbox.send_due(NOW + 25 * 3600)
    [post] = await posts.recent_posts(db, "v")
    assert post.words == "Not sent. The site is having trouble (error 503)."
    assert await posts.live_sites(db, "v") == 1


@pytest.mark.parametrize("status", [401, 403, 404, 301, 307])
async def test_a_dead_hook_is_left_alone_until_the_host_revives_it(outbox, db, site, hook, status):
    site.answer(status, {}, {"Location": "/elsewhere"})
    await queue(db, 1, 2)
    await outbox.send_due(NOW)
    await queue(db, 3)
    await outbox.send_due(NOW + 9999)
    [shown] = await posts.list_sites(db, "v")
    assert (len(site.calls), await statuses(db), shown.dead) == (
        1,
        ["failed", "failed", "stopped"],
        True,
    )
    assert shown.trouble in (await posts.recent_posts(db, "v"))[1].words
    site.answer(500)
    assert "500" in (await outbox.send_test("v", hook)).note
    assert await posts.live_sites(db, "v") == 0
    assert (await outbox.send_test("v", hook)).status == "sent"
    assert site.calls[-1].files["files[0]"][2].startswith(b"\x89PNG")
    assert await posts.list_sites(db, "v") == [shown._replace(dead=False, trouble="", worked=True)]


async def test_a_refused_post_blocks_no_other_and_leaks_no_key(outbox, db, site, hook, caplog):
    caplog.set_level(logging.DEBUG, "bridge")
    site.answer(400, {"message": f"Bad {SECRET}\0\ud800" + "!" * 999})
    await queue(db, 1, 2)
    await outbox.send_due(NOW)
    assert await statuses(db) == ["failed", "sent"]
    words = (await posts.recent_posts(db, "v"))[1].words
    assert "refused the post: Bad" in words
    assert len(words) < 300
    assert SECRET not in words + "".join(
        r.getMessage() for r in caplog.records if "bridge" in r.name
    )


@pytest.mark.logs_error("could not be drawn")
async def test_a_moot_or_undrawable_post_blocks_no_other(db, site, hook):
    async def fussy(game, move):
        return {1: None, 3: await compose(game, move)}[move]

    outbox = Outbox(db, fussy, allow_private=True)
    await queue(db, 1, 2, 3)
    for minute in range(module.DRAW_ATTEMPTS + 1):
        await outbox.send_due(NOW + 60 * minute)
    assert await statuses(db) == ["dropped", "failed", "sent"]


async def test_a_slow_site_delays_no_other_and_a_stop_leaves_its_post_in_doubt(
    outbox, db, site, hook, monkeypatch
):
    monkeypatch.setattr(module, "POLL_SECONDS", 0.01)
    finish = asyncio.Event()

    async def stall(request):
        await finish.wait()
        return web.Response(status=502)

    site.script.append(stall)
    await outbox.add_site("v", "discord", site.discord(hook=2), automatic=True)
    running = asyncio.create_task(outbox.run())
    await queue(db, 1)
    await until(db, ["sending", "sent"])
    await queue(db, 2)
    await until(db, ["sending", "sent", "sent", "waiting"])
    running.cancel()
    await asyncio.wait([running])
    finish.set()
    await Outbox(db, compose, allow_private=True).send_due(NOW + 1)
    assert (sorted(await statuses(db)), len(site.calls)) == (["sent"] * 3 + ["unconfirmed"], 4)


async def test_a_database_fault_neither_stops_it_nor_doubles_a_post(
    outbox, db, site, hook, monkeypatch
):
    def fail_once(name):
        real = getattr(db, name)

        async def fail(*_):
            monkeypatch.setattr(db, name, real)
            raise StoreError("The disk is full.")

        monkeypatch.setattr(db, name, fail)

    async def accept(request):
        fail_once("commit")
        return web.Response(status=204)

    monkeypatch.setattr(module, "POLL_SECONDS", 0.01)
    site.script.append(accept)
    await queue(db, 1)
    fail_once("fetch")
    running = asyncio.create_task(outbox.run())
    await asyncio.sleep(0)
    await until(db, ["sent"])
    running.cancel()
    assert len(site.calls) == 1


async def endless(request):
    response = web.StreamResponse(status=500)
    await response.prepare(request)
    with suppress(ConnectionError):
        while True:
            await response.write(b"[" * 65536)
            await asyncio.sleep(0)
    return response


async def silent(request):
    await asyncio.Event().wait()


async def garbled(request):
    request.transport.write(f"NOT HTTP {SECRET}\r\n\r\n".encode())
    request.transport.close()
    return web.Response()


@pytest.mark.parametrize(
    ("handler", "why"), [(endless, "error 500"), (silent, "in time"), (garbled, "was lost")]
)
async def test_a_misbehaving_site_is_cut_off(outbox, site, hook, monkeypatch, handler, why):
    if handler is silent:
        monkeypatch.setattr(client, "CALL_SECONDS", 0.2)
    site.script.append(handler)
    assert why in (await outbox.send_test("v", hook)).note


async def test_sites_are_limited_and_private_to_their_venue(outbox, site, hook):
    with pytest.raises(SettingsError, match="already"):
        await outbox.add_site("v", "discord", site.discord(), automatic=False)
    for number in range(2, posts.MAX_SITES + 1):
        await outbox.add_site("v", "discord", site.discord(number), automatic=False)
    with pytest.raises(SettingsError, match="at most 10"):
        await outbox.add_site("v", "discord", site.discord(99), automatic=False)
    assert await outbox.send_test("another venue", hook) is None
    assert site.calls == []


async def hang_up(request):
    request.transport.close()
    return web.Response()


async def proxy_gives_up(request):
    return web.Response(status=504)


async def upload(request):
    return web.json_response({"short_url": "upload://a.png"})


@pytest.mark.parametrize("kind", ["discord", "discourse"])
@pytest.mark.parametrize("handler", [silent, hang_up, proxy_gives_up])
async def test_a_post_whose_answer_is_lost_is_sent_again_only_by_the_host(
    outbox, db, site, monkeypatch, kind, handler
):
    await outbox.add_site("v", kind, getattr(site, kind)(), automatic=True)
    site.script += [upload, handler] if kind == "discourse" else [handler]
    await queue(db, 1)
    with monkeypatch.context() as patch:
        if handler is silent:
            patch.setattr(client, "CALL_SECONDS", 1)
        for hour in range(3):
            await outbox.send_due(NOW + 3600 * hour)
    [post] = await posts.recent_posts(db, "v")
    assert (post.status, len(site.posts)) == ("unconfirmed", 1)
    for _ in range(2):
        await posts.send_again(db, "v", post)
        await outbox.send_due(NOW)
    assert (await statuses(db), len(site.posts)) == (["sent"], 2)


async def test_a_lost_upload_is_simply_tried_again(outbox, db, site):
    await outbox.add_site("v", "discourse", site.discourse(), automatic=True)
    site.script.append(hang_up)
    await queue(db, 1)
    await outbox.send_due(NOW)
    await outbox.send_due(NOW + 60)
    assert (await statuses(db), len(site.posts)) == (["sent"], 1)


async def test_a_slow_post_keeps_its_lease(outbox, db, site, hook, monkeypatch):
    async def slow(request):
        lapses = await db.fetch("SELECT resume FROM sites")
        while await db.fetch("SELECT resume FROM sites") == lapses:
            await asyncio.sleep(0.01)
        return web.json_response({"id": 1})

    monkeypatch.setattr(module, "RENEW_SECONDS", 0.01)
    site.script.append(slow)
    await queue(db, 1)
    await asyncio.wait_for(outbox.send_due(NOW), 20)
    assert await statuses(db) == ["sent"]


async def test_a_double_click_sends_one_test_and_both_halves_hear_of_it(outbox, site, hook):
    tests = await asyncio.gather(outbox.send_test("v", hook), outbox.send_test("v", hook))
    assert ([test.status for test in tests], len(site.calls)) == (["sent"] * 2, 1)
    assert ((await outbox.send_test("v", hook)).status, len(site.calls)) == ("sent", 2)


@pytest.mark.parametrize("kind", ["discord", "discourse"])
@pytest.mark.parametrize("text", ["<html>For sale</html>", '{"ok": true}', ""])
async def test_any_other_page_is_not_an_arrival(outbox, db, site, kind, text):
    added = await outbox.add_site("v", kind, getattr(site, kind)(), automatic=True)
    site.script += [upload] * 3 * (kind == "discourse") + [web.Response(text=text)]
    test = await outbox.send_test("v", added)
    assert (test.status, "did not answer as" in test.note) == ("failed", True)
    assert not (await posts.list_sites(db, "v"))[0].worked


async def test_a_post_that_waits_for_a_moderator_says_so_and_is_not_repeated(outbox, db, site):
    await outbox.add_site("v", "discourse", site.discourse(), automatic=True)
    site.script.append(upload)
    site.answer(200, {"action": "enqueued", "success": True, "pending_count": 1})
    await queue(db, 1)
    await outbox.send_due(NOW)
    await outbox.send_due(NOW + 3600)
    assert (await statuses(db), len(site.posts)) == (["held"], 1)
    assert "moderator" in (await posts.list_sites(db, "v"))[0].trouble


@pytest.mark.parametrize(
    ("kind", "field", "first", "second"),
    [
        ("discourse", "address", "forum.test/t/nights/42", "https://WWW.forum.test/t/renamed/42/7"),
        ("discourse", "address", "forum.test/c/games/5", "forum.test/c/5/l/latest"),
        (
            "discord",
            "webhook",
            f"discord.com/api/webhooks/1/{SECRET}",
            f"ptb.discordapp.com/api/v10/webhooks/1/{SECRET}",
        ),
    ],
)
async def test_one_place_is_added_once_but_can_get_a_new_key(
    outbox, db, kind, field, first, second
):
    """Nothing is sent, so these addresses are never called."""
    login = {"username": "table", "key": SECRET}
    added = await outbox.add_site("v", kind, {field: first, **login}, automatic=True)
    again = {field: second, "username": "other", "key": "n" * 32}
    with pytest.raises(SettingsError, match="already"):
        await outbox.add_site("v", kind, again, automatic=True)
    before = await posts.site_settings(db, "v", kind)
    await db.commit(posts.note_health(added, "The key is revoked.", dead=True))
    assert await outbox.add_site("v", kind, again, automatic=True) == added
    [shown] = await posts.list_sites(db, "v")
    assert (shown.dead, shown.worked) == (False, False)
    assert await posts.site_settings(db, "v", kind) != before
