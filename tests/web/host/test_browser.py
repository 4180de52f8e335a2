"""A new host's first evening: the real `serve`, the real scripts, and Chromium."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from bridge.clock import Clock
from bridge.kit.scripts import BOARD_PRIMS, DIALOG_COPIES
from tests.browser import DESKTOP, PHONE, chromium, faults_of
from tests.publish.sites import SECRET

pytestmark = [pytest.mark.browser, pytest.mark.lsl]

PATIENCE = 60
ROLLED = re.compile(r"rolls \d+ and lands on \d+")


@asynccontextmanager
async def printed_link(data):
    serve = ("-m", "bridge", "serve", "--port", "0", "--data", data, "--allow-private-posts")
    process = await asyncio.create_subprocess_exec(
        sys.executable, *serve, stdout=asyncio.subprocess.PIPE
    )
    try:
        async with asyncio.timeout(PATIENCE):
            while not (
                link := re.search(rb"http\S+/host/login/\S+", await process.stdout.readline())
            ):
                assert not process.stdout.at_eof(), "serve printed no link"
        yield link[0].decode()
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


async def press(page, name):
    await (
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()
    )


async def copied(page, button):
    await press(page, button)
    await expect(page.get_by_text(button.replace("Copy", "Copied").split(":")[0])).to_be_visible()
    return await page.evaluate("navigator.clipboard.readText()")


async def touch(region, avatar, board, label=""):
    before = len(avatar.dialogs)
    avatar.touch(board)
    assert await region.until(lambda: len(avatar.dialogs) > before, PATIENCE)
    if label:
        avatar.click(label)


async def fits(page):
    return await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def test_from_the_printed_link_to_a_post(tmp_path, site):
    expect.set_options(timeout=PATIENCE * 1000)
    from bridge.rehearsal.rig import WHOLE_KIT, title_of
    from bridge.sim.region import Region

    async with printed_link(tmp_path) as link, chromium() as browser, Region(Clock()) as region:
        desk = await browser.new_context(
            viewport=DESKTOP, permissions=["clipboard-read", "clipboard-write"]
        )
        page = await desk.new_page()
        faults = faults_of(page)
        await page.goto(link)
        await press(page, "Open my page")

        # The board is built from what the page's own buttons copy.
        await press(page, "Show me how")
        names = ["link", "ears", "people", "show", "pieces", "poses", "setup", "dialog"]
        sources = {
            f"New Script {number}": await copied(page, f"Copy snl-{name}")
            for number, name in enumerate(names)
        }
        sources |= {
            f"Copy {n}": sources[f"New Script {len(names) - 1}"] for n in range(1, DIALOG_COPIES)
        }
        owner, ann = region.add_avatar("Runner"), region.add_avatar("Ann Vale")
        board = region.rez(owner, sources, BOARD_PRIMS, inventory=WHOLE_KIT)

        await press(page, "Get a pairing link")
        await press(page, "Get a pairing link")
        pairing = await copied(page, "Copy: Pairing link")
        await region.run(1)
        await touch(region, owner, board)
        owner.type(pairing)
        assert await region.until(lambda: "touch to join" in title_of(board), PATIENCE)
        await expect(page.get_by_role("heading", name="Your boards")).to_be_visible()
        await expect(page.get_by_text("Connected", exact=True)).to_be_visible()
        await expect(page.locator("#boards .notice")).to_have_count(0)
        live = await page.get_by_role("link", name="Live page").evaluate("link => link.href")

        await press(page, "choose the game")
        await page.get_by_label("Seconds to roll").fill("600")
        await page.get_by_label("Own final rolls").uncheck()
        await press(page, "Save")
        await expect(page.get_by_role("status")).to_contain_text("Saved")

        await press(page, "Posting")
        await page.get_by_label("Webhook address").fill(site.discord()["webhook"])
        await press(page, "Add the site")
        await press(page, "Send a test")
        await expect(page.get_by_text("The test arrived")).to_be_visible()

        for avatar in (ann, owner):
            await touch(region, avatar, board, "Join")
        await region.run(1)
        await touch(region, owner, board, "Start game")

        def roller():
            return next((a for a in (ann, owner) if a.dialog and "Roll" in a.dialog.buttons), None)

        viewers = [await browser.new_page(viewport=size) for size in (PHONE, DESKTOP)]
        assert await region.until(roller, PATIENCE)
        for viewer in viewers:
            await viewer.goto(live)
            await expect(viewer.locator("main")).to_contain_text("Ann Vale")
            await expect(viewer.locator("main")).not_to_contain_text(ROLLED)
        first = await viewers[0].locator("main img").first.get_attribute("src")
        assert await region.until(roller, PATIENCE)
        roller().click("Roll")
        await region.run(2)
        for viewer in viewers:
            await expect(viewer.locator("main")).to_contain_text(ROLLED)
            await expect(viewer.locator("main img").first).not_to_have_attribute("src", first)
            assert await fits(viewer)

        await page.reload()
        await press(page, "Post its picture")
        assert await region.until(lambda: len(site.calls) == 2, PATIENCE)
        post = site.calls[1]
        assert "Ann Vale" in post.fields["content"]
        assert post.files["files[0]"][2].startswith(b"\x89PNG")
        assert "/board.png" in await page.get_by_label("BBCode, for").first.input_value()
        assert SECRET not in await page.content()

        # A win is posted without anyone asking.
        owner.say("/gr sudden")
        assert await region.until(lambda: len(site.calls) == 3, PATIENCE)
        card, _, picture = site.calls[2].files["files[0]"]
        assert card.startswith("winner-") and picture.startswith(b"\x89PNG")
        for viewer in viewers:
            await expect(viewer.locator("#headline")).to_contain_text("wins Sudden Death")
        assert await viewers[0].locator("#headline").inner_text() in site.calls[2].fields["content"]

        win = page.locator("#recent .post", has_text=re.compile("Mario SNL: .* wins"))
        await expect(win).to_contain_text("Sent.")
        page.once("dialog", lambda dialog: dialog.accept())
        await win.get_by_role("button", name="Send again").click()
        await expect(page.get_by_text("The post arrived")).to_be_visible()
        assert len(site.calls) == 4

        await page.set_viewport_size(PHONE)
        for name in ("Boards", "Kit", "Game", "People", "Posting", "More"):
            await page.get_by_role("link", name=name, exact=True).first.click()
            await page.wait_for_load_state()
            assert await fits(page), name
        assert faults == []
