"""The board editor in Chromium: by mouse, finger and keyboard, and in more than one tab."""

import re
from contextlib import asynccontextmanager
from random import Random

import pytest
from playwright.async_api import expect

from bridge import isolated
from bridge.games.registry import GAMES
from bridge.games.snl import balance
from tests.browser import DESKTOP, PHONE, chromium, faults_of

pytestmark = pytest.mark.browser

TABLET = {"width": 820, "height": 1100}
CARDS = ["What did you build first?", "Which region do you miss?"]


@pytest.fixture(autouse=True)
def quick_trials(monkeypatch):
    expect.set_options(timeout=30_000)
    monkeypatch.setattr(balance, "BRIEF_ROLLS", 300)
    monkeypatch.setattr(isolated, "run", lambda call, **limits: call())


class Editor:
    def __init__(self, page):
        self.page = page

    def space(self, number):
        return self.page.get_by_role("gridcell", name=re.compile(f"^{number}:"))

    async def shows(self, *spaces):
        for words in spaces:
            await expect(self.space(words.partition(":")[0])).to_have_accessible_name(words)

    async def press(self, name):
        await self.page.get_by_role("button", name=name, exact=True).click()

    async def pick(self, group, name):
        await self.page.get_by_role("radiogroup", name=group).get_by_text(name, exact=True).click()

    async def put(self, kind, *spaces):
        for space in spaces:
            await self.space(space).click()
            await self.pick("What it does", kind)

    async def drag(self, start, end):
        await self.space(start).drag_to(self.space(end))

    async def keys(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)

    async def says(self, words):
        await expect(self.page.locator("#said")).to_contain_text(words)

    async def another_tab(self):
        page = await self.page.context.new_page()
        await page.goto(self.page.url)
        return Editor(page)


@asynccontextmanager
async def editor_of(host, **device):
    """The editor, reached as a host would. Any error in its scripts fails the test."""
    async with chromium() as browser:
        page = await (await browser.new_context(**{"viewport": DESKTOP} | device)).new_page()
        faults = faults_of(page)
        await page.goto(await host.invite())
        await page.get_by_role("button", name="Open my page").click()
        await page.get_by_role("link", name="Game", exact=True).click()
        await page.get_by_role("link", name="Make your own in the editor").click()
        yield Editor(page)
        assert faults == []


async def board_of(host):
    return (await host.settings()).setup(GAMES["snl"], {}).board


async def test_dragging_faults_undo_and_practice(guest):
    async with editor_of(guest) as editor:
        page = editor.page
        await editor.shows("4: Ladder, to 25")
        await editor.press("Blank")
        await editor.drag(3, 24)
        await editor.drag(57, 16)
        await editor.shows("4: plain", "3: Ladder, to 24", "57: Slide, to 16")
        await editor.drag(24, 44)
        await editor.drag(3, 62)
        await editor.shows("3: plain", "62: Slide, to 44")

        await editor.put("Goomba", 95)
        await editor.shows("95: Goomba, fault")
        await expect(page.locator("#remarks")).to_contain_text("nor in the top row")
        await editor.press("Save and use it")
        await editor.says("Nothing was saved")
        await editor.drag(95, 75)
        await editor.shows("95: plain", "75: Goomba")
        await expect(page.locator("#balance")).to_have_attribute("aria-busy", "false")
        await expect(page.locator("[data-figure=minutes]")).to_have_text(re.compile(r"^\d+$"))

        await editor.press("Deluxe")
        await page.reload()
        await editor.press("Undo")
        await editor.shows("75: Goomba")
        await editor.press("Undo")
        await editor.shows("95: Goomba, fault")
        await editor.press("Redo")

        async with page.expect_popup() as opened:
            await editor.press("Practise")
        table = await opened.value
        await expect(table.locator("main")).to_contain_text("Tockbot")
        await table.close()
        await editor.pick("What to edit", "Board")
        async with page.expect_popup() as opened:
            await editor.press("See this draft's picture and text")
        text = (await opened.value).get_by_label("Change it here")
        await expect(text).to_have_value(re.compile("62 = 44"))
        assert (await guest.settings()).files == {}


async def test_by_keyboard_alone(guest):
    async with editor_of(guest) as editor:
        page = editor.page

        async def tab_to(control):
            for _ in range(40):
                await editor.keys("Tab")
                if await control.evaluate("it => it === document.activeElement"):
                    return
            pytest.fail(f"Tab never reaches {control}")

        await tab_to(page.get_by_role("button", name="Blank"))
        await editor.keys("Enter")
        await tab_to(editor.space(1))
        await editor.keys("Shift+ArrowUp", "Shift+ArrowUp", "Shift+ArrowRight", "ArrowRight")
        await editor.keys("Enter", *["ArrowRight"] * 4, "Escape")
        await editor.keys("Control+c", "ArrowUp", "Control+v", "ArrowLeft", "Control+v", "Delete")
        await editor.shows("1: Ladder, to 22", "2: Egg", "19: Egg", "20: plain")

        await tab_to(page.get_by_role("button", name="Make a new kind"))
        await editor.keys("Enter")
        await page.keyboard.type("Mud")
        await tab_to(page.get_by_label("Turns skipped"))
        await editor.keys("ArrowDown", "Control+z", "Control+z")
        await editor.shows("20: Kind 1, warning")
        await editor.keys("Control+y", "Control+Shift+z", "Escape")
        await expect(editor.space(20)).to_be_focused()
        await editor.keys("Control+s")
        await editor.says("Saved.")
        board = await board_of(guest)
        assert board.kinds == {1: "ladder", 2: "egg", 19: "egg", 20: "Mud"}
        assert board.own["Mud"].skips == 1


async def test_by_finger(guest):
    async with editor_of(guest, viewport=TABLET, has_touch=True, is_mobile=True) as editor:
        page = editor.page
        await page.get_by_role("button", name="Blank").tap()
        screen = await page.context.new_cdp_session(page)

        async def stroke(*points):
            for number, (space, across) in enumerate(points):
                box = await editor.space(space).bounding_box()
                at = {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] / 2}
                touch = {"type": "touchMove" if number else "touchStart", "touchPoints": [at]}
                await screen.send("Input.dispatchTouchEvent", touch)
            await screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        await stroke((5, 0.5), (16, 0.5), (45, 0.5))
        await stroke((7, 0.95), (8, 0.05))  # A tap that slips.
        await page.locator("#kinds").get_by_text("Pull").tap()
        await editor.shows("5: Ladder, to 45", "7: Pull", "8: plain")
        await editor.press("Make a new kind of space here")
        for size in (TABLET, PHONE):
            await page.set_viewport_size(size)
            assert await page.evaluate("document.documentElement.scrollWidth") == size["width"]


async def test_no_tab_outage_or_co_host_loses_a_draft(host):
    async with editor_of(host) as editor:
        other = await editor.another_tab()
        await editor.put("Egg", 2)
        await other.shows("2: Egg")
        await other.put("Warp", 5)
        await other.page.close()

        await editor.page.route("**/editor", lambda route: route.abort())
        await editor.space(7).click()
        await editor.page.get_by_label("Words on the space").fill("<b>Bar</b>")
        await editor.press("Save and use it")
        await editor.says("Your draft is still here")
        await editor.page.unroute("**/editor")

        await host.post("/host/game/snl/board", "save", text='name = "Theirs"')
        await editor.page.reload()
        await editor.shows("2: Egg", "5: Warp", "7: <b>Bar</b>")
        await editor.page.get_by_role("button", name="Save and use it").dblclick()
        await editor.says("someone has changed")
        assert (await board_of(host)).name == "Theirs"
        await editor.press("Save and use it")
        await editor.says("Saved.")
        assert (await board_of(host)).labels == {7: "<b>Bar</b>"}
        await editor.press("Blank")
        await editor.press("Your saved board")
        await editor.shows("7: <b>Bar</b>")

        # With nothing unsaved, the editor opens on what is in use.
        await host.post("/host/game/snl/board", "save", text="pull = [2]")
        await editor.page.reload()
        await editor.shows("2: Pull")
        await expect(editor.page.locator("#state")).to_have_text("In use")


async def test_only_the_host_can_call_their_own_words_gentle(guest):
    async with editor_of(guest) as editor:
        gentle, cards = map(editor.page.get_by_label, ("words are gentle", "one to a line"))
        await editor.press("Masquerade")
        await editor.pick("What to edit", "Cards")
        await expect(gentle).to_be_checked()
        await cards.fill("Ours")
        await expect(gentle).not_to_be_checked()
        await gentle.check()
        await cards.fill("Ours\nAnd more")
        await expect(gentle).to_be_checked()


async def build_from_nothing(editor):
    field = editor.page.get_by_label
    await editor.press("Blank")
    await editor.drag(4, 36)
    await editor.drag(77, 55)

    await editor.space(8).click()
    await editor.press("Make a new kind of space here")
    await field("Name of the kind").fill("Curse")
    await field("It happens to").select_option("The leader")
    await field("Move", exact=True).select_option("Back")
    await field("How many spaces").fill("3")
    await field("Your own words in chat").fill("{player} casts a curse!")
    await editor.page.get_by_title("skull", exact=True).click()
    await editor.put("Curse", 18, 28, 38, 48, 58, 68)

    await editor.pick("What to edit", "Cards")
    await editor.press("New deck")
    await field("Name of the deck").fill("Truths")
    await field("Cards, one to a line").fill("\n".join(CARDS))
    await field("All my cards and words are gentle").check()
    await editor.press("Make one that does")
    await field("Name of the kind").fill("Truth or dare")
    await editor.put("Truth or dare", 11, 21, 31, 41, 51, 61)

    await editor.put("Box", 6, 16, 26, 46, 56, 66)
    await editor.pick("What to edit", "Box")
    await editor.pick("Which box", "Your own, with 6 prizes")
    for face, prize in enumerate(["Curse", "Truth or dare"] * 3, 1):
        await field(f"Prize {face}", exact=True).select_option(prize)

    await editor.pick("What to edit", "Board")
    await field("Name of the board").fill("Witching Hour")
    await field("Pieces of clothing at the start").select_option("6")
    await editor.press("Save and use it")
    await editor.says("needs the new picture snl-witching-hour_")


@pytest.mark.lsl
async def test_a_night_made_from_nothing_is_played_to_a_win_through_the_scripts(browser_for):
    from bridge.rehearsal.rig import rehearse
    from bridge.sim.players import Player
    from tests.lsl.venue import Venue, told

    async with rehearse() as rig:
        async with editor_of(browser_for(rig.server, rig.venue)) as editor:
            await build_from_nothing(editor)
            page = editor.page
            await page.get_by_role("link", name="Game", exact=True).click()
            await page.get_by_label("new themed night").fill("Halloween")
            await editor.press("Save")
            await expect(page.get_by_role("status")).to_contain_text("“Halloween” is saved")
            picture = await page.locator("#nights a[href$='.png']").inner_text()
            await page.get_by_label("Board", exact=True).select_option("Classic")
            await editor.press("Save")
            await expect(page.get_by_role("status")).to_contain_text("snl-classic.png")

        held = dict.fromkeys(("snl-classic", picture.removesuffix(".png")), "texture")
        v = Venue(rig, await rig.add_board(inventory=held))
        await v.say(v.owner, "/gr night Halloween")
        avatars = await rig.seat(v.thing, "Ann", "Bob", "Cyd")
        for avatar in avatars:
            Player(avatar, Random(avatar.name))
        v.table.next.choose_seed("witching hour")
        await v.say(v.owner, "/gr start")
        await rig.wait(lambda: v.table.match.winners, "a winner", 3600)
        await v.region.run(5)

        board, chat = v.table.match.setup.board, "\n".join(v.public)
        assert (board.name, board.clothes, board.targets) == ("Witching Hour", 6, {4: 36, 77: 55})
        assert (board.own["Curse"].who, board.own["Curse"].move) == ("leader", -3)
        for words in ("casts a curse!", "Inside: Curse!", "Inside: Truth or dare!", " wins"):
            assert words in chat
        private = "\n".join(line for avatar in avatars for line in told(avatar))
        assert all(card in private and card not in chat for card in CARDS)
