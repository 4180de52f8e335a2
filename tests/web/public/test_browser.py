import re

import pytest
from playwright.async_api import expect

from bridge.web.public import live
from tests.browser import DESKTOP, PHONE, chromium, faults_of
from tests.web.public.club import HOSTILE, opened

pytestmark = pytest.mark.browser

PATIENCE = 30_000


async def shows(page, state):
    await expect(page.locator("#headline")).to_have_text(state["headline"], timeout=PATIENCE)
    board = page.locator("#board")
    await expect(board).to_have_attribute("alt", state["picture"]["alt"], timeout=PATIENCE)
    await expect(board).to_have_js_property("naturalWidth", 1170, timeout=PATIENCE)
    await expect(page.locator(".recent li").first).to_have_text(state["recent"][0])
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def test_a_game_moves_on_the_live_page_and_replays():
    async with opened() as club, chromium() as browser:
        phone, desktop = [await browser.new_page(viewport=size) for size in (PHONE, DESKTOP)]
        faults = [faults_of(phone), faults_of(desktop)]
        for page in (phone, desktop):
            await page.goto(club.server.url + club.t)
        await club.join(*HOSTILE)
        await expect(phone.locator(".party li")).to_have_text(list(HOSTILE), timeout=PATIENCE)
        await club.start()
        states = [await club.state()]
        for _ in range(2):
            await club.play(1)
            states.append(await club.state())
        for page in (phone, desktop):
            await shows(page, states[-1])
        await expect(phone.locator("#board")).to_have_attribute("src", states[-1]["picture"]["url"])
        sooner = str(states[-1]["question"]["seconds"] - 2)
        await phone.wait_for_function(f"() => seconds.textContent <= {sooner}")

        await desktop.goto(club.server.url + club.g)
        await desktop.keyboard.press("Home")
        await shows(desktop, states[0])
        await desktop.keyboard.press("ArrowRight")
        await shows(desktop, states[1])
        await desktop.get_by_role("button", name="Play").click()
        await shows(desktop, states[2])

        shared = desktop.locator("#picture")
        await expect(shared).to_have_attribute("href", re.compile(r"board\.png\?move=2$"))
        await desktop.route("**/board.webp?move=1", lambda route: route.fulfill(status=503))
        await desktop.evaluate("Math.random = () => 0")
        await desktop.keyboard.press("ArrowLeft")
        await expect(desktop.locator("#late")).to_be_visible()
        await desktop.unroute("**/board.webp?move=1")
        await shows(desktop, states[1])
        await expect(desktop.locator("#late")).to_be_hidden()
        assert "board.png?move=1[/img]" in await desktop.locator("#bbcode").input_value()

        await club.change(pages=False)
        await club.say(club.people[0], "pause")
        await expect(phone.locator("h1")).to_have_text("Nothing here", timeout=PATIENCE)
        assert faults == [[], []]


async def test_live_is_said_only_while_the_stream_and_the_board_are(monkeypatch, drawn):
    async with opened() as club, chromium() as browser:
        page = await browser.new_page(viewport=PHONE)
        await page.clock.install()
        await page.goto(club.server.url + club.t)
        badge = page.locator("#line")
        await expect(badge).to_have_text("Live", timeout=PATIENCE)

        # The stream stays open, but nothing comes through it.
        monkeypatch.setattr(live, "GATHER_SECONDS", 1000)
        await club.join("Annabel")
        await page.clock.fast_forward(12_500)
        await expect(badge).to_have_text("Reconnecting")
        await page.clock.fast_forward(7_000)
        await expect(badge).to_have_text("Live", timeout=PATIENCE)
        await expect(page.locator(".party li")).to_have_text(["Annabel"])

        club.bridge.clock.time += 61
        await page.reload()
        await expect(badge).to_have_text("Board silent", timeout=PATIENCE)
        await expect(page.locator("#silent")).to_be_visible()
