"""Games in Chromium, played only by what the pages show."""

import random
import time

import pytest
from playwright.async_api import expect

from bridge.games.registry import GAMES
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue
from bridge.web.host.logins import new_invite
from bridge.web.play import practice_link
from bridge.web.server import serving
from tests.browser import DESKTOP, PHONE, chromium, faults_of
from tests.web.play.stairs import LIT, play_on_board
from tests.web.play.tabs import SetClock, link_for
from tests.web.public.club import NAMES, opened

pytestmark = pytest.mark.browser

PATIENCE = 30_000
ANSWERS = "#step .choices button, .now:not(:has(#step > *)) #question button"
NO_HOLDS = {"snl": {"pose_seconds": 0}}

# A page ignores a click within 400 ms of a question. Here its own clock runs fast.
HURRY = """{
    const now = performance.now.bind(performance), later = setTimeout;
    performance.now = () => now() * 400;
    window.setTimeout = (work, ms) => later(work, /story.js/.test(Error().stack) ? ms / 400 : ms);
}"""

# The page notes it itself, since on a busy machine a move could be over between two looks.
WATCH_FOR_TRAVEL = """() => new MutationObserver(() => {
    window.travelled ||= [...document.querySelectorAll(".token")]
        .some((it) => it.getAnimations().some((way) => way.effect.getKeyframes().length > 2))
        && document.querySelector("#effects .die") !== null;
}).observe(document.body, { subtree: true, attributes: true })"""


async def new_page(browser, size, **options):
    context = await browser.new_context(viewport=size, **options)
    context.set_default_timeout(PATIENCE)
    await context.add_init_script(HURRY)
    return await context.new_page()


async def answer(page, chance):
    """By the keyboard, or else on the staircase. Returns once the page has taken that."""
    labels = await page.locator(ANSWERS).all_inner_texts()
    keys = [str(n) for n, label in enumerate(labels[:9], 1) if label != "Back"]
    if keys:
        await page.keyboard.press(chance.choice(keys))
    return bool(keys) or await play_on_board(page, chance)


async def fits(page):
    return await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def test_a_practice_table_opens_from_the_hosts_page_and_is_played(game):
    async with serving(clock=SetClock(skips=9)) as server, chromium() as browser:
        db, chance = server.bridge.db, random.Random(1)
        venue = await create_venue(db, "The Lounge", 0, Settings(options=NO_HOLDS))
        size = PHONE if game == "snl" else DESKTOP
        home = await new_page(browser, size, reduced_motion="reduce")
        await home.goto(await new_invite(db, venue, server.url, server.bridge.clock.now()))
        await home.locator("main button").first.click()
        async with home.expect_popup() as opening:
            await home.get_by_role("button", name=f"Practise {GAMES[game].title}").click()
        page = await opening.value
        faults, asked = faults_of(page), set()
        await home.close()
        while len(asked) < 6:
            await page.locator(f"{ANSWERS}, {LIT}").first.wait_for()
            asked.add(await page.evaluate("window.question?.dataset.key"))
            await answer(page, chance)
        assert await fits(page) and not faults


async def test_a_token_travels_and_the_controls_work_by_hand():
    async with serving(clock=SetClock(skips=9)) as server, chromium() as browser:
        venue = await create_venue(server.bridge.db, "The Lounge", 0, Settings(options=NO_HOLDS))
        host, friend = await new_page(browser, DESKTOP), await new_page(browser, PHONE)
        faults = [faults_of(host), faults_of(friend)]
        await host.goto(server.url + await practice_link(server.bridge, venue, "snl"))
        await host.keyboard.press("p")
        await expect(host.locator("h1")).to_have_text("Paused by Host.")
        await friend.goto(await host.locator("#invite").input_value())
        await friend.get_by_label("What shall we call you?").fill("Zoë")
        await friend.keyboard.press("Enter")
        await expect(friend.locator("h1")).to_have_text("Paused by Host.")

        await host.get_by_role("button", name="Run the table").click()
        space = host.get_by_label("Space for Zoë")
        await space.fill("4")
        await friend.get_by_role("button", name="Pause").click()
        await expect(host.locator("h1")).to_have_text("Paused by Host, Zoë.")
        await space.press("1")
        await space.press("Enter")
        await expect(friend.locator(".players li", has_text="Zoë")).to_contain_text("41")
        await space.fill("500")
        await space.press("Enter")
        await expect(host.locator("#refusal")).to_be_visible()
        await host.get_by_label("Hearts for Zoë").select_option(label="2")
        await expect(friend.locator(".players li", has_text="Zoë")).to_contain_text("2 hearts")
        await expect(space).to_have_value("41")

        await host.get_by_text("End the game, or remove someone").click()
        await host.get_by_role("button", name="Remove", exact=True).click()
        await host.locator("#sheet").get_by_role("button", name="Zoë").click()
        await expect(friend.locator("h1")).to_have_text("This page is closed")
        await host.evaluate(WATCH_FOR_TRAVEL)
        await host.get_by_role("button", name="Resume").first.click()
        while not await host.evaluate("window.travelled"):
            await answer(host, random.Random(1))
        assert faults == [[], []] and await fits(friend)


@pytest.mark.lsl
async def test_a_mixed_game_goes_on_through_a_restart(tmp_path, game):
    from bridge.rehearsal.rig import Rig
    from bridge.sim.clock import VirtualClock
    from bridge.sim.players import Player, choose
    from bridge.sim.region import Region

    clock, chance = VirtualClock(time.time() // 3 * 3), random.Random(2)
    database, settings = str(tmp_path / "bridge.sqlite3"), Settings(game=game, options=NO_HOLDS)
    async with Region(clock, "opensim" if game == "snl" else "sl") as region, chromium() as browser:
        page = await new_page(browser, PHONE, reduced_motion="reduce")
        faults, by = faults_of(page), {"page": 0, "dialog": 0}

        async def play(rig, questions):
            """Ann answers in-world. Bob answers on his page, and now and then in his dialog."""
            for _ in range(questions):
                table = rig.board(thing).table
                await rig.wait(lambda t=table: not t.running or t.is_asked(bob.key), "Bob's turn")
                if not table.running:
                    return
                moves = table.match.stored.moves
                if chance.random() < 0.25:
                    await region.run(2)
                    if label := bob.dialog and choose(bob.dialog.buttons, chance):
                        bob.click(label)
                        await region.run(2)
                        by["dialog"] += 1
                        continue
                shown = f'#question[data-key^="question {table.asked} "]'
                await page.locator(shown).wait_for(state="attached")
                while table.match.stored.moves == moves:
                    await answer(page, chance)
                by["page"] += 1

        async with serving(database, clock=clock) as server:
            venue = await create_venue(server.bridge.db, "The Lounge", clock.now(), settings)
            rig = Rig(server, region, venue, region.add_avatar("Runner"))
            thing = await rig.add_board()
            ann, bob = await rig.seat(thing, "Ann", "Bob")
            Player(ann, random.Random(3))
            bob.say("/seat")
            await rig.wait(lambda: bob.urls, "Bob's link")
            await page.goto(bob.urls[0])
            await page.get_by_role("button", name="Open it here").click()
            await rig.start(thing)
            await play(rig, 4)
            before = dict(by)
            await page.wait_for_load_state("load")
        await expect(page.locator("#offline")).to_be_visible(timeout=PATIENCE)

        port = int(server.url.rpartition(":")[2])
        async with serving(database, clock=clock, port=port) as rig.server:
            await expect(page.locator("#offline")).to_be_hidden(timeout=PATIENCE)
            await region.run(10)
            await play(rig, 500)
            match = rig.board(thing).table.match
            winner = match.names.name(match.winners[0])
            await expect(page.locator(".players .won").first).to_contain_text(winner)
        assert by["page"] > before["page"] > 0 and by["dialog"]
        assert not ann.urls[1:] and not faults


async def test_a_press_that_was_meant_for_something_else_answers_nothing():
    async with opened() as club, chromium() as browser:
        await club.join(*NAMES)
        page = await browser.new_page()
        await page.add_init_script("window.time = 0; performance.now = () => window.time")
        await page.goto(await link_for(club.board, club.people[0], "seat"))
        await expect(page.locator("button[autofocus]")).to_be_focused()
        await page.keyboard.press("Enter")
        await page.locator("#now").wait_for()
        await club.start()
        while not club.table.is_asked(club.people[0].key):
            await club.play(1)
        await page.locator("#question").wait_for()
        sent = []
        page.on("request", lambda it: it.url.endswith("/do") and sent.append(it.post_data_json))
        for key in ("1", "Enter", "1", "Space", "1"):
            await page.evaluate("window.time += 150")
            await page.keyboard.press(key)
        await page.keyboard.press("p")
        await page.locator(".paused").wait_for()
        assert [body["line"] for body in sent] == ["pause"]
