"""The gamerunner's console."""

import asyncio
import html
import re

import aiohttp
import pytest

from bridge.clock import Clock
from bridge.commands import runner
from bridge.inworld.switchboard import Switchboard
from bridge.sim.plain import PlainBoard, Visitor
from bridge.store.connect import open_database
from bridge.tables.venue import create_venue
from bridge.web.context import Bridge, Config
from bridge.web.play import practice_link
from tests.web.play.tabs import link_for
from tests.web.public.club import NAMES, opened
from trials import cluster


async def console_of(club, tab, who):
    return await tab().open(await link_for(club.board, who, "gr console"))


def log_of(page):
    log = page.state["html"].partition('id="log"')[2]
    return [html.unescape(line) for line in re.findall(r"<li [^>]*>(.*?)</li>", log, re.DOTALL)]


async def test_it_needs_no_seat_and_corrects_in_place(tab):
    async with opened() as club:
        await club.join(*NAMES)
        page = await console_of(club, tab, club.owner)
        await page.answer("gr start")
        await page.look()
        assert 'data-before="gr move #2"' in page.text
        for line in ("gr move #2 41", "gr clothes #2 1", "gr egg #2 on", "gr pace relaxed"):
            assert line in await page.look() or "move" in line
            assert not (await page.do(line))["refusal"]
        bobbie = club.table.match.state.players["2"]
        assert (bobbie.space, bobbie.clothes, bobbie.egg) == (41, 1, True)
        assert '"gr pace relaxed" selected' in await page.look()
        await page.answer("gr undo")
        assert "gr egg #2 on" in await page.look()
        assert "gamerunner's commands" in (await page.do("join"))["refusal"]


async def test_it_offers_all_that_the_gamerunners_menu_does(tab, game):
    async with opened(game=game) as club:
        await club.join(*NAMES)
        await club.start()
        page = await console_of(club, tab, club.owner)
        [board] = club.bridge.switchboard.tables.loaded()
        reader = board.context(0)
        offered = {it.action for it in [*runner.buttons(reader), *runner.rare_buttons(reader)]}
        assert offered - page.buttons.keys() <= {*("gr console", "gr correct", "gr options")}
        assert "gr correct #1" in page.buttons


async def test_skip_is_for_the_question_that_the_page_showed(tab):
    async with opened() as club:
        await club.join(*NAMES)
        await club.start()
        page = await console_of(club, tab, club.owner)
        await club.play(1)
        asked = club.table.asked
        assert (await page.answer("gr skip"))["refusal"]
        assert club.table.asked == asked


async def test_it_shows_open_chat_and_not_even_its_own_gamerunners_secrets(tab):
    async with opened(game="levelup") as club:
        await club.join("Gamerunner", *NAMES)
        page = await console_of(club, tab, club.owner)
        replies = [await page.answer("gr start")]
        for _ in range(8):
            await club.settle()
            await club.play(9)
            await page.look()
            replies.append(await page.answer("gr undo"))
            await club.settle()
            seen = await page.look() + str(replies)
            assert not re.search(r"Your (Line Up|hand|secret)|character own|data-ways", seen)
        said = [text.removeprefix("» ") for to, text in club.board.chat if not to]
        assert len(log_of(page)) > 30
        assert log_of(page) == said[::-1][: len(log_of(page))]


@pytest.mark.parametrize("how", ["handed", "listed"])
async def test_it_ends_when_they_stop_being_a_gamerunner(tab, how):
    async with opened(runners=["annabel"] * (how == "listed")) as club:
        await club.join(*NAMES)
        ann, bob = club.people[:2]
        if how == "handed":
            await club.say(club.owner, "gr hand Annabel")
        page = await console_of(club, tab, ann)
        if how == "handed":
            await page.do(f"gr hand #{bob.key}")
        else:
            await club.change(runners=[])
        assert await page.is_dead()
        await club.settle()
        await club.change(runners=["annabel"])
        assert await page.is_dead()


@pytest.mark.postgres
@pytest.mark.nginx
async def test_pages_work_through_nginx_and_outlive_their_bridge(tmp_path, tab):
    async with cluster.running(tmp_path) as running, aiohttp.ClientSession() as web:
        address, db = (
            f"http://127.0.0.1:{running.proxy.port}",
            await open_database(running.database),
        )
        bridge = Bridge(db, Clock(), Config(), Switchboard(db, Clock()))
        venue, owner = await create_venue(db, "Club", 0), Visitor.named("Runner")
        board = PlainBoard(web, address, owner)
        await board.pair(await bridge.switchboard.new_code(venue))
        practices = [await practice_link(bridge, venue, "snl") for _ in range(3)]
        await db.close()
        for path in practices:
            host = tab()
            await host.visit(address + path)
            assert "Tockbot" in await host.look()

        page = await tab().open(await link_for(board, owner, "gr console"))
        held = asyncio.create_task(page.wait())
        for name in NAMES:
            board.say(Visitor.named(name), "join")
        await board.settle()
        assert "Annabel" in await held
        await page.answer("gr start")
        await page.look()
        port = int(re.findall(r"127\.0\.0\.1:(\d+)", running.proxy.logs())[-1])
        await next(each for each in running.bridges if each.port == port).stop()
        assert not (await page.do("gr move #1 41"))["refusal"]
        assert 'value="41"' in await page.look()
