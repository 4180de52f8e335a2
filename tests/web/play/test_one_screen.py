"""What a player sees without scrolling, through whole games. `watcher.js` plays and looks."""

import asyncio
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
from tests.browser import chromium, faults_of, firefox
from tests.web.play.tabs import SetClock

pytestmark = pytest.mark.browser

SIZES = {"upright": (390, 720), "sideways": (780, 360), "laptop": (1280, 800)}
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


async def sit(server, browser, game, size, **options):
    settings = Settings(options={"snl": {"pose_seconds": 0}})
    venue = await create_venue(server.bridge.db, "The Lounge", 0, settings)
    viewport = dict(zip(("width", "height"), SIZES[size], strict=True))
    page = await browser.new_page(viewport=viewport, **options)
    await page.add_init_script(f"{{{WATCHER.read_text()}}}")
    await page.goto(server.url + await practice_link(server.bridge, venue, game))
    return page


@pytest.mark.parametrize(
    ("launch", "game", "size"),
    [
        *[(chromium, game, size) for game in ("snl", "levelup") for size in SIZES],
        (firefox, "snl", "sideways"),
        (firefox, "levelup", "upright"),
    ],
)
async def test_every_line_and_question_is_on_the_screen(launch, game, size, said, tab, tmp_path):
    async with serving(clock=SetClock(skips=9)) as server, launch() as browser:
        page = await sit(server, browser, game, size)
        faults = faults_of(page)
        # There is a clock only in company.
        friend, invitation = tab(), await page.locator("#invite").input_value()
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
    assert seen["faults"] == faults == []
    assert [text for _, text in seen["lines"]] == said
    assert seen["clocks"] == seen["questions"] > 5
    assert set(seen["cues"]) >= ({"die", "box", "slide"} if game == "snl" else {"moment"})
