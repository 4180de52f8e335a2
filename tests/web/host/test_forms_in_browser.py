"""What only a real browser shows: nothing typed is lost, and a page does not outlive its news."""

import pytest
from playwright.async_api import expect

from bridge.inworld.switchboard import CODE_SECONDS
from tests.browser import chromium, faults_of
from tests.publish.sites import SECRET
from tests.web.host.hosting import add_board

pytestmark = pytest.mark.browser


async def test_typing_outlives_buttons_mistakes_and_back(server, guest, site):
    expect.set_options(timeout=20_000)
    async with chromium() as browser:
        page = await browser.new_page()
        faults = faults_of(page)
        page.on("dialog", lambda dialog: dialog.accept())

        async def press(name):
            await page.get_by_role("button", name=name, exact=True).last.click()
            await expect(page.locator("form[inert]")).to_have_count(0)

        await page.goto(await guest.invite())
        await page.get_by_role("button", name="Open my page").dblclick()
        await expect(page.locator("main.host")).to_be_visible()

        await page.goto(f"{server.url}/host/people")
        await page.get_by_label("Usernames").fill("ann.smith")
        await page.get_by_label("Name or username").fill("Zara")
        await press("Find")
        await expect(page.get_by_text("Nobody of that name")).to_be_visible()
        await press("Save")
        assert (await guest.settings()).runners == ["ann.smith"]

        await page.goto(f"{server.url}/host/more")
        await page.get_by_label("Your venue's name").fill("Moon Bar")
        await press("Make a link for a co-host or a phone")
        await expect(page.get_by_label("Login link", exact=True)).to_be_visible()
        await press("Save")
        assert (await guest.row()).name == "Moon Bar"

        await page.goto(f"{server.url}/host/posting")
        await page.get_by_text("Add Discourse").click()
        await page.get_by_label("Address of a topic").fill(site.discourse()["address"])
        await page.get_by_label("Username to post as").fill("a b")
        await page.get_by_label("API key").fill(SECRET)
        await press("Add the site")
        await expect(page.get_by_role("alert")).to_be_visible()
        await expect(page.get_by_label("API key")).to_have_value(SECRET)

        await add_board(server.bridge.db, guest.venue, server.bridge.clock.now())
        await page.goto(f"{server.url}/host")
        await page.go_back()
        await expect(page.get_by_role("heading", name="Posting")).to_be_visible()

        await page.goto(f"{server.url}/host#step3")
        await press("Get a pairing link")
        await expect(page.get_by_text("Connected", exact=True)).to_be_visible()
        await page.route("**/host/boards", lambda route: route.abort())
        server.bridge.clock.time += CODE_SECONDS + 1
        await expect(page.get_by_text("This link has expired")).to_be_visible()
        await expect(page.get_by_text("The bridge is not answering")).to_be_visible()
        await expect(page.locator("#boards .badge")).to_have_text("Unknown")
        assert faults == []
