import asyncio

from bridge.store import posts


async def add(database, venue, label, automatic=True):
    return await posts.add_site(database, venue, "kind", label, f"key {label}", automatic=automatic)


async def queue(database, move, automatic=False):
    await database.commit([posts.queue_post("v", "game", move, 100.0 + move, automatic=automatic)])


async def test_a_post_is_queued_once_for_each_site_that_wants_it(database):
    await queue(database, 0)
    await add(database, "v", "auto")
    await add(database, "v", "by hand", automatic=False)
    await add(database, "other venue", "theirs")
    await database.commit(posts.note_health(await add(database, "v", "dead"), "Gone.", dead=True))
    await queue(database, 1, automatic=True)
    await queue(database, 2)
    await queue(database, 2)
    recent = await posts.recent_posts(database, "v")
    queued = [(post.site, post.made) for post in recent if post.status == "waiting"]
    assert queued == [("auto", 102), ("by hand", 102), ("auto", 101)]
    missed = {(post.status, post.made) for post in recent if post.site == "dead"}
    assert missed == {("stopped", 101), ("stopped", 102)}
    assert await posts.live_sites(database, "v") == 2


async def test_a_full_queue_says_so_and_history_is_bounded(database):
    await add(database, "v", "site")
    moves = range(posts.MAX_WAITING + posts.KEPT + 5)
    queued = [posts.queue_post("v", "game", move, move, automatic=False) for move in moves]
    await database.commit([*queued, posts.forget_old("v", 1)])
    recent = await posts.recent_posts(database, "v", 1000)
    assert [p.status for p in recent] == ["overflow"] * posts.KEPT + ["waiting"] * posts.MAX_WAITING
    assert "already waiting" in recent[0].words


async def test_one_venue_cannot_touch_anothers_site(database):
    site = await add(database, "v", "site")
    await queue(database, 1)
    before = await posts.list_sites(database, "v")
    assert "key" not in repr(before)
    assert not await posts.remove_site(database, "w", site)
    assert not await posts.queue_test(database, "w", site, "", 0)
    assert not await posts.set_automatic(database, "w", site, False)
    assert await posts.list_sites(database, "w") == await posts.recent_posts(database, "w") == []
    assert await posts.list_sites(database, "v") == before
    assert await posts.set_automatic(database, "v", site, False)
    assert not (await posts.list_sites(database, "v"))[0].automatic
    assert await posts.remove_site(database, "v", site)
    assert await database.fetch("SELECT id FROM posts") == []


async def test_a_site_has_one_holder_until_the_lease_lapses(database):
    site = await add(database, "v", "site")
    await queue(database, 1)
    assert await posts.due_sites(database, 10) == [site]
    [first] = filter(
        None, await asyncio.gather(*(posts.claim(database, site, 10, 20) for _ in "abc"))
    )
    assert "key" not in repr(first)
    assert await posts.due_sites(database, 19) == []
    assert await posts.claim(database, site, 19, 29) is None
    assert await posts.claim(database, site, 20, 30)
    await database.commit([posts.release(first)])
    assert await posts.queue_test(database, "v", site, "", 21)
    assert await posts.claim(database, site, 21, 31) is None


async def test_clicks_at_once_queue_one_test_which_goes_first(database):
    site = await add(database, "v", "site")
    await queue(database, 1)
    [test] = set(
        await asyncio.gather(*(posts.queue_test(database, "v", site, "", 200) for _ in "abc"))
    )
    assert (await posts.next_post(database, site)).id == test
    post = await posts.get_post(database, "v", test)
    await database.commit([posts.note_attempt(post, "failed")])
    await posts.send_again(database, "v", post._replace(attempts=1))
    assert (await posts.get_post(database, "v", test)).status == "waiting"
