"""What a player sees without scrolling, through whole games. `watcher.js` plays and looks."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import expect

from bridge.commands.narration import MARK
from bridge.commands.outputs import Say
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue
from bridge.web.play import practice_link
from bridge.web.play.sessions import Journal
from bridge.web.server import serving
from tests.browser import chromium
from tests.firefox import firefox_page
from tests.web.play.tabs import SetClock

pytestmark = pytest.mark.browser

SIZES = {
    "upright": {"width": 390, "height": 720},
    "sideways": {"width": 780, "height": 360},
    "laptop": {"width": 1280, "height": 800},
}
WATCHER = Path(__file__).with_name("watcher.js")


@pytest.fixture
def said(monkeypatch):
    """Every public line, as the table says it."""
    lines, add = [], Journal.add

    def noting(journal, output):
        if isinstance(output, Say):
            lines.append(output.text.removeprefix(MARK))
        add(journal, output)

    monkeypatch.setattr(Journal, "add", noting)
    return lines


@asynccontextmanager
async def chromium_page(viewport):
    async with chromium() as browser:
        yield await browser.new_page(viewport=viewport)


async def sit(server, page, game, friend=None):
    settings = Settings(options={"snl": {"pose_seconds": 0}})
    venue = await create_venue(server.bridge.db, "The Lounge", 0, settings)
    await page.add_init_script(f"{{{WATCHER.read_text()}}}")
    await page.goto(server.url + await practice_link(server.bridge, venue, game))
    if friend:  # They join while the bots wait, so that each run is the same game.
        invitation = await page.evaluate("invite.value")
        await friend.visit(invitation)
        await friend.visit(invitation, {"name": "Maximiliane Featherstonehaugh"})
        await friend.do("afk")
        while "Maximiliane" not in await page.evaluate("log.textContent"):
            await asyncio.sleep(0.05)
    await page.evaluate("intro.querySelector('.close').click()")


@pytest.mark.parametrize(
    ("launch", "game", "size"),
    [
        (chromium_page, "snl", "upright"),
        (firefox_page, "snl", "sideways"),
        (chromium_page, "snl", "laptop"),
        (firefox_page, "levelup", "upright"),
        (chromium_page, "levelup", "sideways"),
        (chromium_page, "levelup", "laptop"),
    ],
)
async def test_every_line_and_question_is_on_the_screen(launch, game, size, said, tab, tmp_path):
    async with serving(clock=SetClock(skips=9)) as server, launch(SIZES[size]) as page:
        await sit(server, page, game, friend=tab())  # There is a clock only in company.
        await page.evaluate("play()")
        try:
            async with asyncio.timeout(240):
                while not await page.evaluate("seen.ended"):
                    assert await page.evaluate("offline.hidden")
                    await asyncio.sleep(0.3)
                while not await page.evaluate("ending.querySelector('img').complete"):
                    await asyncio.sleep(0.1)
        finally:
            await page.screenshot(path=tmp_path / "end.png")
        seen = await page.evaluate("check(), seen")
        assert await page.evaluate("ending.querySelector('img').naturalWidth") == 1200
        assert await page.evaluate("now.querySelector('.offers').innerText") == "Play again"
    assert seen["faults"] == []
    assert [text for _, text in seen["lines"]] == said
    assert seen["questions"] > 5
    assert set(seen["cues"]) >= ({"die", "box", "slide"} if game == "snl" else {"moment"})


async def test_nothing_that_is_opened_hides_the_turn():
    async with serving(clock=SetClock(skips=9)) as server, chromium_page(SIZES["laptop"]) as page:
        await sit(server, page, "snl")
        await page.locator("#page:not(.stale) #question").wait_for()
        for size in SIZES.values():
            await page.set_viewport_size(size)
            for name in (
                "How to play",
                "Invite friends",
                "Run the table",
                "What has happened",
                "Menu",
            ):
                await page.get_by_role("button", name=name).first.click()
                await expect(page.locator(".panel:visible")).to_have_count(1)
                await page.evaluate("check()")
                await page.keyboard.press("Escape")
                await expect(page.locator(".panel:visible")).to_have_count(0)
        assert await page.evaluate("[seen.questions, seen.faults]") == [15, []]


async def test_a_roll_is_heard_until_it_is_muted_and_less_motion_moves_nothing():
    async def roll():
        """The sounds that were played before the next question."""
        await page.locator("#page:not(.stale) #question").wait_for()
        await page.evaluate("seen.sounds = 0")
        asked = await page.locator("#question").get_attribute("data-key")
        await page.evaluate("answer()")
        await page.locator(f'#page:not(.stale) #question:not([data-key="{asked}"])').wait_for()
        return await page.evaluate("seen.sounds")

    async with serving(clock=SetClock(skips=9)) as server, chromium_page(SIZES["upright"]) as page:
        await page.emulate_media(reduced_motion="reduce")
        await sit(server, page, "snl")
        await page.keyboard.press("x")  # A browser is silent until its reader presses something.
        while not await roll():
            pass
        await page.get_by_role("button", name="Mute").click()
        assert [await roll(), await roll()] == [0, 0]
        assert "die" in await page.evaluate("seen.cues")
        assert not await page.evaluate("seen.moved")
        await page.reload()
        await expect(page.get_by_role("button", name="Mute", pressed=True)).to_be_visible()


async def test_a_pause_is_shown_at_once_even_while_a_piece_walks():
    async with serving(clock=SetClock(skips=9)) as server, chromium_page(SIZES["upright"]) as page:
        await sit(server, page, "snl")
        await page.locator("#page:not(.stale) #question").wait_for()
        await page.evaluate("seen.frozen = true, answer()")
        await page.locator("#page.stale").wait_for()
        await page.keyboard.press("p")
        await expect(page.locator("#page:not(.stale) h1")).to_have_text("Paused by Host.")
