"""What a host's change does to a live table, and what a result keeps once the game is won."""

import json
from contextlib import asynccontextmanager

from bridge.sim.plain import Visitor
from tests.web.host.hosting import Host
from tests.web.public.club import NAMES, opened


@asynccontextmanager
async def hosted(**choices):
    async with opened(**choices) as club:
        host = Host(club.server, club.venue)
        async with host.session:
            await host.log_in()
            yield club, host


async def test_the_hosts_choice_of_game_holds_and_a_departure_is_shown():
    async with hosted() as (club, host):
        await club.join(*NAMES)
        before = (await host.get("/host/game")).text.count("Level Up!")
        await club.say(club.owner, "gr game levelup")
        assert (await host.get("/host/game")).text.count("Level Up!") == before + 1
        await host.post("/host/game", "save", game="snl")
        assert (await host.get("/host/game")).text.count("Level Up!") == before
        await club.start()
        assert club.table.game.key == "snl"


async def test_a_result_stays_until_the_next_start():
    async with hosted() as (club, host):
        await club.join(*NAMES)
        await club.start()
        await host.post("/host/game", "save", game="levelup")
        await club.play()
        assert (club.table.status, club.table.game.key) == ("over", "snl")
        await club.get(f"{club.t}/winner.png")
        await club.say(club.owner, "gr undo")
        assert club.table.status == "playing"
        await club.play()
        await club.start()
        assert club.table.game.key == "levelup"


async def test_a_result_is_fixed_at_the_win(game):
    async with opened(game=game) as club:
        await club.join(*NAMES)
        await club.start()
        await club.play()

        async def shown():
            move = json.loads(await club.text(f"{club.g}/move.json"))
            return move, (await club.state())["players"], await club.text(club.g)

        at_the_win = await shown()
        await club.say(club.people[0], "leave")
        club.board.miss(*club.people)
        await club.settle()
        for who in club.people[1:]:
            await club.say(who, "leave")
        assert not club.table.party
        assert await shown() == at_the_win
        assert {player["name"] for player in at_the_win[1]} == set(NAMES)


async def test_the_host_sees_a_handed_gamerunner_and_can_remove_them():
    async with hosted() as (club, host):
        bo = Visitor.named("Bonaventure")
        await club.join(*NAMES)
        await club.say(bo, "help")
        await club.say(club.owner, "gr hand Bona")
        await host.post("/host/people", "runners", runners="")
        assert 'value="dismiss"' in (await host.get("/host/people")).text
        await host.post("/host/people", "dismiss", board=club.board.table, avatar=bo.key)
        await club.say(bo, f"gr ban {NAMES[0]}")
        assert not club.table.venue.banned()
        assert 'value="dismiss"' not in (await host.get("/host/people")).text
