"""Level Up! played on the staircase, in Chromium."""

from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.browser import chromium, faults_of
from tests.web.play.tabs import link_for
from tests.web.play.test_browser import new_page
from tests.web.public.club import NAMES, opened

pytestmark = pytest.mark.browser

SIZES = [(390, 720), (780, 360), (1280, 800)]

HARD_TO_READ = """() => [...document.querySelectorAll(".character span")].filter((name) => {
    const box = name.getBoundingClientRect();
    const seen = document.elementFromPoint(box.x + box.width / 2, box.bottom - 2);
    return !name.parentNode.contains(seen) || name.scrollWidth > name.clientWidth
        || parseFloat(getComputedStyle(name).fontSize) < 11.5;
}).map((name) => name.textContent)"""

NOTE_MOMENTS = """() => {
    const moment = document.getElementById("moment");
    const titles = (row) => [...row.querySelectorAll("[title]")].map((cell) => cell.title);
    window.moments = [];
    new MutationObserver(() => moment.firstElementChild && moments.push(
        [moment.textContent, [...moment.querySelectorAll("tr")].map(titles)]
    )).observe(moment, { childList: true });
}"""


@asynccontextmanager
async def seated(levels=None, hand=()):
    """A club and the page of whoever starts. With `levels`, the characters stand there."""
    async with opened(game="levelup") as club, chromium() as browser:
        await club.join(*NAMES)
        await club.start()
        match = club.table.match
        if levels:
            match.state.levels, match.state.phase = list(levels), "move"
            match.state.mover.hand = list(hand)
            match._views.clear()
        who = next(who for who in club.people if club.table.is_asked(who.key))
        page = await new_page(browser, {"width": 390, "height": 720}, reduced_motion="reduce")
        faults = faults_of(page)
        await page.goto(await link_for(club.board, who, "seat"))
        await page.get_by_role("button", name="Open it here").click()
        await page.locator(".character.can").first.wait_for()
        await page.evaluate("document.fonts.ready")
        yield club, page
        assert not faults


def on_level(page, level):
    return page.get_by_role("group", name=f"Level {level}", exact=True)


def character(part, name):
    return part.get_by_role("button", name=name)


async def test_a_character_is_placed_by_the_keyboard_alone():
    async with seated() as (club, page):
        assert not await page.locator("#question button").count()
        await page.locator("#now").focus()
        for key in ("ArrowRight", "Enter", "Escape", "ArrowRight", "Enter"):
            await page.keyboard.press(key)
        await expect(page.locator("#guide")).to_have_text("Now click a lit spot for Luigi.")
        await expect(page.get_by_role("button", name="Free spot on level 4")).to_be_focused()
        await page.keyboard.press("ArrowDown")
        await page.keyboard.press("Enter")
        await expect(character(on_level(page, 3), "Luigi")).to_be_visible()
        assert [level for level in club.table.match.state.levels if level >= 0] == [3]


async def test_a_card_is_played_once_and_a_move_follows():
    levels = [5, 3, 3, 3, 3, 2, 1, 1, 0, 0, 0, -1, -1]
    async with seated(levels, ["warp_pipe", "green_shell", "green_shell"]) as (club, page):
        stairs = page.locator(".stairs")
        await expect(character(stairs, "Yoshi")).to_be_disabled()
        await page.get_by_role("button", name="Green Shell").click()
        await character(stairs, "Mario").click()
        await expect(character(on_level(page, 4), "Mario")).to_be_visible()
        await expect(page.locator(".picked")).to_have_count(0)
        await page.get_by_role("button", name="Warp Pipe").click()
        await character(stairs, "Mario").click()
        await character(stairs, "Yoshi").click()
        await expect(character(on_level(page, 4), "Yoshi")).to_be_visible()
        await character(stairs, "Yoshi").click()
        await page.get_by_role("button", name="Free spot on level 5").click()
        await expect(character(on_level(page, 5), "Yoshi")).to_be_visible()
        assert club.table.match.state.levels[:6] == [2, 3, 3, 3, 3, 5]


async def test_an_election_shows_the_votes_and_then_every_line_up():
    async with seated([5] + [1] * 4 + [2] * 4 + [0] * 4) as (club, page):
        lineups = [sorted(player.lineup) for player in club.table.match.state.players]
        await page.evaluate(NOTE_MOMENTS)
        await character(page, "Mario").click()
        await page.get_by_role("button", name="Free spot on level 10").click()
        await page.get_by_role("button", name="YES").click()
        await expect(page.locator(".stairs .face.yes")).to_have_count(1)
        for who in club.people:
            if club.table.is_asked(who.key):
                await page.locator(".stairs .face.awaited").first.wait_for()
                assert await page.evaluate("moments") == []
                await club.board.sync()
                club.board.say(who, "yes")
                await club.board.sync()
        await expect(page.locator(".sky")).to_contain_text("Round 2 of 3")
        (verdict, _), (end, shown) = await page.evaluate("moments")
        assert verdict.count("YES") == len(lineups) and "Mario is elected!" in verdict
        assert "Round 1 is over" in end
        names = club.table.match.setup.characters
        assert sorted(sorted(map(names.index, row)) for row in shown) == sorted(lineups)


@pytest.mark.parametrize(
    "levels", [None, [0] + [3] * 4 + [4] * 4 + [5] * 4, [0] * 13, [1] + [-1] * 12]
)
async def test_every_name_is_whole_and_in_view(levels):
    async with seated(levels, ["coin", "one_up", "goomba", "thwomp", "bob_omb"]) as (_, page):
        for width, height in SIZES:
            await page.set_viewport_size({"width": width, "height": height})
            await expect(page.locator(".character")).to_have_count(13)
            assert await page.evaluate(HARD_TO_READ) == [], (width, height)
