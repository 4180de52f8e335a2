"""The public pages say what is so at the table."""

import json
import re

from bridge.sim.plain import PlainBoard
from tests.web.public.club import NAMES, opened

PUBLIC = "https://club.example.com"


async def test_the_live_page_shows_a_ready_check_and_a_vote():
    async with opened() as club:
        await club.join(*NAMES)
        await club.say(club.owner, "gr ready")
        await club.say(club.people[0], "ready yes")
        assert (await club.state())["headline"] == "Ready check: 1 of 3 ready."
        await club.start()
        await club.say(club.owner, "gr poll")
        state = await club.state()
        assert state["headline"].startswith("Vote: 0 of 3 answered.")
        assert state["question"]["seconds_left"] is None
        assert not any(player["asked"] for player in state["players"])


async def test_no_wait_shows_a_countdown_that_stands_still():
    async with opened(options={"snl": {"own_rolls": False}}) as club:
        await club.join(*NAMES)
        await club.start()
        await club.say(club.owner, "gr sudden")
        question = (await club.state())["question"]
        assert (question["who"], question["counting"]) == ([], True)


async def test_a_paused_games_page_asks_nobody_to_play():
    async with opened() as club:
        await club.join(*NAMES)
        await club.start()
        assert "To play" in await club.text(club.g)
        await club.say(club.people[0], "pause")
        assert "To play" not in await club.text(club.g)
        await club.say(club.people[0], "resume")
        assert "To play" in await club.text(club.g)


async def test_a_finished_game_links_to_its_evening():
    async with opened() as club:
        await club.join(*NAMES)
        await club.start()
        assert "evening.png" not in await club.text(club.g)
        await club.play()
        await club.get(re.search(r'href="([^"]+/evening.png)"', await club.text(club.g))[1])


async def test_text_to_paste_has_a_public_address_or_a_warning():
    async with opened() as club:
        await club.join(*NAMES)
        await club.start()
        assert "no public address" in await club.text(club.g)
        other = PlainBoard(club.web, club.server.url, club.owner)
        await other.pair(await club.bridge.switchboard.new_code(club.venue))
        own, club.board = club.board, other
        await club.board_knows(PUBLIC)
        club.board = own
        await club.play(2)  # The board with the local address is now the one heard last.
        assert "no public address" not in await club.text(club.g)
        assert PUBLIC in json.loads(await club.text(f"{club.g}/move.json"))["snippets"]["html"]
