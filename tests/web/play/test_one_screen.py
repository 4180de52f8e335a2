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


async def sit(server, page, game):
    settings = Settings(options={"snl": {"pose_seconds": 0}})
    venue = await create_venue(server.bridge.db, "The Lounge", 0, settings)
    await page.add_init_script(f"{{{WATCHER.read_text()}}}")
    await page.goto(server.url + await practice_link(server.bridge, venue, game))


@pytest.mark.parametrize(
    ("launch", "game", "size"),
    [
        *[(chromium_page, game, size) for game in ("snl", "levelup") for size in SIZES],
        (firefox_page, "snl", "sideways"),
        (firefox_page, "levelup", "upright"),
    ],
)
async def test_every_line_and_question_is_on_the_screen(launch, game, size, said, tab, tmp_path):
    async with serving(clock=SetClock(skips=9)) as server, launch(SIZES[size]) as page:
        await sit(server, page, game)
        # There is a clock only in company.
        friend, invitation = tab(), await page.evaluate("invite.value")
        await friend.visit(invitation)
        await friend.visit(invitation, {"name": "Maximiliane Featherstonehaugh"})
        await friend.do("afk")
        await page.evaluate("play()")
        try:
            async with asyncio.timeout(120):
                while not await page.evaluate("seen.ended"):
                    await asyncio.sleep(0.3)
        finally:
            await page.screenshot(path=tmp_path / "end.png")
        seen = await page.evaluate("seen")
    assert seen["faults"] == []
    assert [text for _, text in seen["lines"]] == said
    assert seen["clocks"] == seen["questions"] > 5
    assert set(seen["cues"]) >= ({"die", "box", "slide"} if game == "snl" else {"moment"})
