import asyncio
from types import SimpleNamespace

import pytest

from bridge.store import tickets, venues
from bridge.tables.venue import create_venue
from bridge.web import pages
from bridge.web.host import first_invite, login, logins
from bridge.web.server import serving
from tests import postgres


async def test_each_start_prints_a_link_until_someone_logs_in(server, browser_for):
    bridge = server.bridge
    first, second = [await first_invite(bridge, server.url) for _ in range(2)]
    [venue] = await venues.every(bridge.db)
    host = browser_for(server, venue.id)
    await host.log_in(second)
    assert (await browser_for(server, venue.id).get(first)).status == 200
    await host.post("/host/more", "logout_all")
    assert (await browser_for(server, venue.id).get(first)).status == 403
    bridge.clock.time += 10 * logins.LOGIN_SECONDS
    await host.invite()  # This sweeps out all that has expired.
    assert await first_invite(bridge, server.url) is None


async def test_no_link_is_printed_among_several_venues(server):
    for name in "AB":
        await create_venue(server.bridge.db, name, 0)
    assert await first_invite(server.bridge, server.url) is None


@pytest.mark.parametrize("kind", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
async def test_two_that_start_at_once_make_one_venue(tmp_path, browser_for, kind):
    path = str(tmp_path / "bridge.db") if kind == "sqlite" else postgres.fresh_url()
    async with serving(path) as one, serving(path) as two:
        links = await asyncio.gather(*(first_invite(s.bridge, s.url) for s in (one, two) * 3))
        assert all(links)
        [venue] = await venues.every(one.bridge.db)
        host = browser_for(two, venue.id)
        await host.log_in(links[0])
        await host.post("/host/people", "runners", runners="ann")
        assert (await host.settings()).runners == ["ann"]
        assert await first_invite(one.bridge, one.url) is None


async def test_only_the_button_uses_a_link_up(server, guest, browser_for):
    link, preview = await guest.invite(), browser_for(server, "")
    for method in ("GET", "HEAD", "POST"):
        await preview.ask(method, link)
    assert (await preview.get("/host")).status == 403
    await guest.log_in(link)
    server.bridge.clock.time += logins.SECOND_CLICK_SECONDS + 1
    assert (await guest.get(link)).response.url.path == "/host"
    assert "used up" in (await preview.get(link)).text


async def test_of_two_who_press_at_once_one_gets_in(server, guest, browser_for):
    link, both = await guest.invite(), (guest, browser_for(server, ""))
    forms = [{"csrf": (await each.get(link)).csrf} for each in both]
    replies = await asyncio.gather(
        *(each.ask("POST", link, data=form) for each, form in zip(both, forms, strict=True))
    )
    assert sorted(reply.status for reply in replies) == [200, 403]


async def test_links_and_logins_expire(server, host, browser_for):
    link = await host.invite()
    server.bridge.clock.time += logins.INVITE_SECONDS + 1
    assert (await browser_for(server, "").get(link)).status == 403
    assert (await host.get("/host")).status == 200
    server.bridge.clock.time += logins.LOGIN_SECONDS
    assert (await host.get("/host")).status == 403


async def test_what_marks_a_venue_as_opened_is_no_link(server, host, browser_for):
    reply = await browser_for(server, "").get(f"/host/login/opened%20{host.venue}")
    assert reply.status == 403


@pytest.mark.parametrize("scheme", ["http", "https"])
async def test_the_cookie_is_guarded(guest, scheme):
    link = await guest.invite()
    reply = await guest.ask(
        "POST",
        link,
        data={"csrf": (await guest.get(link)).csrf},
        headers={"X-Forwarded-Proto": scheme},
        allow_redirects=False,
    )
    cookie = reply.response.cookies["snl_login"]
    assert (cookie["httponly"], cookie["samesite"], cookie["path"]) == (True, "Lax", "/host")
    assert bool(cookie["secure"]) == (scheme == "https")


async def test_wrong_links_are_limited(server, guest):
    replies = [await guest.get(f"/host/login/{n:032}") for n in range(11)]
    assert [reply.status for reply in replies] == [403] * 10 + [429]
    assert replies[-1].response.headers["Retry-After"] == "10"
    link = await guest.invite()
    assert (await guest.get(link)).status == 429
    server.bridge.clock.time += 10
    await guest.log_in(link)


async def test_logging_out_ends_the_login_itself(server, host, browser_for):
    other = browser_for(server, host.venue)
    await other.log_in()
    kept = {cookie.key: cookie.value for cookie in host.session.cookie_jar}
    await host.post("/host/more", "logout")
    assert (await host.get("/host", cookies=kept)).status == 403
    assert (await other.get("/host")).status == 200
    await host.log_in()
    link, code = await host.invite(), await server.bridge.switchboard.new_code(host.venue)
    await host.post("/host/more", "logout_all")
    assert await tickets.find(server.bridge.db, "pair", code, server.bridge.clock.now()) is None
    assert [(await other.get(path)).status for path in ("/host", link)] == [403, 403]


async def test_a_click_whose_answer_is_lost_does_not_burn_the_link(server, guest, browser_for):
    link = await guest.invite()
    form = {"csrf": (await guest.get(link)).csrf}
    await guest.ask("POST", link, data=form, allow_redirects=False)
    guest.session.cookie_jar.clear(lambda cookie: cookie.key == logins.COOKIE)
    assert (await browser_for(server, "").get(link)).status == 403
    assert "The Lounge" in (await guest.ask("POST", link, data=form)).text
    guest.csrf = (await guest.get("/host/more")).csrf
    await guest.post("/host/more", "logout")
    assert (await guest.get(link)).status == 403


async def test_a_second_venues_link_leaves_the_first_login_alone(server, host):
    lounge, old_token = host.venue, host.csrf
    host.venue = await create_venue(server.bridge.db, "Moon Bar", 0)
    await host.log_in()
    stale = await host.post("/host/more", "save", name="Meant for the lounge", csrf=old_token)
    assert (stale.status, (await host.row()).name) == (403, "Moon Bar")
    assert "page of The Lounge" in (await host.post("/host/more", "switch", venue=lounge)).text
    assert "page of Moon Bar" in (await host.post("/host/more", "logout", csrf=old_token)).text


@pytest.mark.parametrize(
    ("beside", "platform", "typed"),
    [
        ("run.py", "darwin", "python3 run.py"),
        ("run.py", "win32", "py run.py"),
        ("other.py", "linux", "snl-bridge"),
    ],
)
async def test_the_front_page_leads_to_the_way_back_in(
    guest, tmp_path, monkeypatch, beside, platform, typed
):
    (tmp_path / beside).touch()
    monkeypatch.setattr(pages, "sys", SimpleNamespace(prefix=tmp_path / ".venv", platform=platform))
    assert 'href="/host"' in (await guest.get("/")).text
    assert f"<pre>{typed} invite" in (await guest.get("/host")).text


async def test_a_half_sent_form_is_given_up(server, host, monkeypatch):
    monkeypatch.setattr(login, "FORM_SECONDS", 0.05)
    reader, writer = await asyncio.open_connection(*server.url.removeprefix("http://").split(":"))
    cookies = "; ".join(f"{cookie.key}={cookie.value}" for cookie in host.session.cookie_jar)
    writer.write(
        f"POST /host/more HTTP/1.1\r\nHost: x\r\nCookie: {cookies}\r\nContent-Length: 2000000\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n\r\nname=".encode()
    )
    head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 20)
    assert b" 408 " in head and b"Connection: close" in head
    writer.close()
