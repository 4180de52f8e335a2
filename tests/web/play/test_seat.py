"""A private link to a seat at a board's table."""

import asyncio
import re

import pytest

from bridge.store import boards
from bridge.tables.pages import LINK_SECONDS
from bridge.web.play.sessions import QUIET_SECONDS
from tests.web.play.tabs import link_for
from tests.web.public.club import HOSTILE, NAMES, opened


@pytest.fixture
async def club():
    async with opened() as club:
        await club.join(*NAMES)
        await club.start()
        yield club


def mover(club):
    return next(who for who in club.people if club.table.is_asked(who.key))


async def seat_of(club, tab, who):
    return await tab().open(await link_for(club.board, who, "seat"))


async def test_a_link_opens_in_one_browser_and_looking_does_not_use_it(club, tab):
    url, preview, phone = await link_for(club.board, club.people[0], "seat"), tab(), tab()
    assert "Your seat is ready" in (await preview.visit(url))[1]
    assert await preview.is_dead()
    await phone.open(url)
    for form in (None, {}):
        status, text = await preview.visit(url, form)
        assert (status, "another browser" in text) == (410, True)
    assert await preview.is_dead()
    assert "Annabel's seat" in (await phone.visit(url))[1]


async def test_a_link_is_never_said_nor_kept(club, tab):
    page = await seat_of(club, tab, club.people[0])
    secret = page.url.rpartition("/")[2]
    await club.say(club.people[0], "where")
    assert secret not in str(club.board.chat)
    assert secret not in str(await boards.get(club.bridge.db, club.table.id))


async def test_an_unopened_link_ends_in_ten_minutes_and_a_page_does_not(club, tab):
    page = await seat_of(club, tab, club.people[0])
    url = await link_for(club.board, club.people[1], "seat")
    club.bridge.clock.time += LINK_SECONDS - 1
    assert (await tab().visit(url))[0] == 200
    club.bridge.clock.time += 2
    assert (await tab().visit(url))[0] == 410
    assert "Annabel" in await page.look()


async def test_opening_a_new_link_closes_the_old_page(club, tab):
    old = await seat_of(club, tab, club.people[0])
    unused = await link_for(club.board, club.people[0], "seat")
    url = await link_for(club.board, club.people[0], "seat")
    assert (await tab().visit(unused))[0] == 410
    await old.look()
    await tab().open(url)
    assert await old.is_dead()


@pytest.mark.parametrize(
    "lines",
    [["leave"], ["forget me"], ["gr remove Ann", "gr undo"], ["gr ban Ann", "gr unban Ann"]],
    ids=str,
)
async def test_a_page_dies_with_its_place_and_stays_dead(club, tab, lines):
    ann = club.people[0]
    page = await seat_of(club, tab, ann)
    held = asyncio.create_task(page.post("poll", {"cursor": page.state["cursor"]}))
    for line in lines:
        await club.say(club.owner if line.startswith("gr") else ann, line)
        assert (await held)[0] == 410
    await club.say(ann, "join")
    assert ann.key in club.table.party
    assert await page.is_dead()
    assert not club.table.paused


async def test_a_venue_without_pages_has_no_private_ones(club, tab):
    page = await seat_of(club, tab, club.people[0])
    await club.change(pages=False)
    assert await page.is_dead()
    await club.say(club.people[0], "seat")
    assert "pages off" in club.board.chat[-1][1]


@pytest.mark.parametrize("page_first", [True, False])
async def test_an_answer_counts_once_from_page_or_dialog(club, tab, page_first):
    who = mover(club)
    page, moves = await seat_of(club, tab, who), club.table.match.stored.moves
    if page_first:
        assert not (await page.answer("roll"))["refusal"]
    await club.click(who, "Roll")
    assert (await page.answer("roll"))["refusal"]
    assert club.table.match.stored.moves == moves + 1


async def test_only_the_board_starts_a_clock_and_confirms_a_deadline(club, tab):
    page = await seat_of(club, tab, mover(club))
    await page.answer("roll")
    asked = club.table.asked
    for _ in range(3):
        await page.look()
    assert club.table.deadline.ends is None
    await club.settle()
    club.bridge.clock.time = club.table.deadline.ends + 3
    await page.look()
    assert (club.table.asked, page.state["clock"]["left"]) == (asked, 0)


async def test_no_yes_counts_while_the_board_does_not_vouch_for_the_avatar(club, tab):
    who = mover(club)
    page = await seat_of(club, tab, who)
    club.bridge.clock.time += QUIET_SECONDS + 1
    assert "has not called" in await page.look()
    assert "can't see your avatar" in (await page.answer("roll"))["refusal"]
    club.board.miss(who)
    await club.settle()
    assert "can't see your avatar" in await page.look()
    for line in ("accept", "yes", "pass", "back", "poll yes", "ready", "touch", "page 0 accept"):
        assert "can't see your avatar" in (await page.do(line))["refusal"], line
    await page.do("pause")
    assert club.table.paused


async def test_a_resume_does_not_end_a_pause_that_its_page_had_not_shown(club, tab):
    await club.join("Gamerunner")
    page = await seat_of(club, tab, club.owner)
    await club.say(club.people[0], "pause")
    assert (await page.do("resume"))["refusal"]
    await page.look()
    await page.answer("resume")
    assert not club.table.paused


async def test_menus_and_refusals_stay_on_the_page(club, tab):
    who = next(who for who in club.people if who != mover(club))
    page = await seat_of(club, tab, who)
    chat, dialog = len(club.board.chat), club.board.menus.get(who.key)
    assert 'data-do="leave"' in (await page.do("menu"))["html"]
    assert "hearts" in (await page.do("where"))["html"]
    assert (await page.do("roll"))["refusal"]
    await club.settle()
    assert (len(club.board.chat), club.board.menus.get(who.key)) == (chat, dialog)


async def test_a_seat_is_no_way_to_the_hosts_page(club, tab):
    club.table._snapshot.founder = True
    await club.say(club.owner, "gr end")
    await club.join("Gamerunner")
    page = await seat_of(club, tab, club.owner)
    assert 'data-do="host"' not in (await page.do("menu"))["html"]
    reply = await page.do("host")
    assert reply["refusal"] and not reply["html"]


async def test_a_flurry_of_clicks_leaves_room_for_a_pause(club, tab):
    page = await seat_of(club, tab, club.people[0])
    while (await page.post("do", {"line": "where"}))[0] == 200:
        pass
    await page.do("pause")
    assert club.table.paused


async def test_a_forgotten_name_leaves_the_log(club, tab):
    page = await seat_of(club, tab, club.people[0])
    await club.play(4)
    assert "Bobbie" in await page.look()
    await club.say(club.people[1], "forget me")
    assert "Bobbie" not in await page.look()


@pytest.mark.parametrize("body", [None, [], {"line": 5}, {"line": "x" * 201}, {"line": "é" * 9000}])
async def test_a_broken_request_is_refused(club, tab, body):
    page = await seat_of(club, tab, club.people[0])
    assert (await page.post("do", body))[0] == 400
    assert "Annabel" in await page.look(cursor=".²")


async def test_names_stay_text(tab, game):
    async with opened(game=game) as club:
        await club.join(*HOSTILE)
        await club.start()
        page = await seat_of(club, tab, club.people[0])
        await club.play(3)
        await page.look()
        raw = page.state["html"] + (await page.do("order"))["html"]
        assert "&lt;script&gt;" in raw
        assert "<script" not in raw and "<img src=x" not in raw


async def test_a_seat_shows_its_own_cards_and_no_others(tab):
    async with opened(game="levelup") as club:
        await club.join(*NAMES)
        await club.start()
        pages = [await seat_of(club, tab, who) for who in club.people]
        match = club.table.match
        for who, page in zip(club.people, pages, strict=True):
            shown = list(map(int, re.findall(r'character own" data-key="(\d+)', await page.look())))
            assert shown == sorted(match.state.player(match.seat_of(who.key)).lineup)
