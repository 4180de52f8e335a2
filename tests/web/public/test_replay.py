import io
import json
import re
import tomllib
from datetime import UTC, datetime

import pytest
from PIL import Image

from bridge.sim.clock import VirtualClock
from bridge.store import fame
from bridge.store.database import Statement
from bridge.tables.dice import Proof
from bridge.text.dates import SECOND_LIFE_TIME
from bridge.web.public import replay
from tests import postgres
from tests.web.public.club import NAMES, opened


async def test_each_move_replays_as_it_was_seen_live(game):
    async with opened(game=game) as club:
        await club.join(*NAMES)
        await club.start()
        seen = {}
        for _ in range(12):
            seen[club.table.match.log[-1].number] = await club.state()
            await club.play(1)
        for number, live in seen.items():
            step = json.loads(await club.text(f"{club.g}/move.json?move={number}"))
            assert (step["headline"], step["players"]) == (live["headline"], live["players"])
            assert step["picture"]["alt"] == live["picture"]["alt"]


async def test_an_undone_move_is_gone_and_the_steps_pass_over_it():
    async with opened() as club:
        await club.join(*NAMES)
        await club.start()
        await club.play(2)
        await club.say(club.owner, "gr undo")
        await club.play(1)
        await club.get(f"{club.g}/board.png?move=2", 404)
        page = await club.text(f"{club.g}?move=1")
        assert 'href="?move=3" aria-label="Next move"' in page
        for move in ("-1", "x", "", "1.0", "²", "9" * 30):
            await club.get(f"{club.g}/board.png?move={move}", 400)
        await club.get(f"{club.g}?move=99", 404)
        await club.get(f"{club.g}/sheet.png", 404)
        await club.get(f"{club.g}/winner.png", 404)


@pytest.mark.parametrize("undone", [False, True])
async def test_only_the_last_move_that_stands_says_that_a_game_was_stopped(undone):
    async with opened() as club:
        await club.join(*NAMES)
        await club.start()
        await club.play(2 + undone)
        if undone:
            await club.say(club.owner, "gr undo")
        path, numbers = club.g, [row.number for row in club.table.match.log]
        await club.bridge.switchboard.unpair(club.venue, club.board.table)
        steps = [json.loads(await club.text(f"{path}/move.json?move={n}")) for n in numbers]
        assert [step["move"] for step in steps] == numbers
        stopped = [step["headline"] == "Stopped before anyone won" for step in steps]
        assert stopped == [False] * (len(numbers) - 1) + [True]


async def test_a_move_after_the_win_shows_the_win_and_the_one_before_does_not():
    async with opened() as club:
        await club.join(*NAMES)
        await club.start()
        await club.play()
        for who in club.people[:2]:
            await club.say(who, "leave")
        end, last = await club.text(f"{club.g}/move.json"), club.table.match.log[-1].number
        won = json.loads(end)["move"]
        assert last > won + 1 and "wins!" in end
        for number in range(won - 1, last + 1):
            step = json.loads(await club.text(f"{club.g}/move.json?move={number}"))
            assert step["move"] == min(number, won)
            assert (f"{club.g}]" in step["snippets"]["bbcode"]) == (number >= won)


async def test_an_ended_game_gives_its_proof_scenario_card_and_recap(game, monkeypatch):
    monkeypatch.setattr(replay, "MAX_FRAMES", 3)
    async with opened(game=game) as club:
        await club.join(*NAMES)
        await club.start()
        announced = (await club.state())["dice"]["seal"]
        await club.play()
        proof = Proof.model_validate_json(await club.text(f"{club.g}/proof.json"))
        assert proof.dice and proof.faults(announced) == []
        winners = (await club.state())["winners"]
        assert ("scenario.toml" in await club.text(club.g)) is (game == "levelup")
        text = await club.text(f"{club.g}/scenario.toml", 200 if game == "levelup" else 403)
        if game == "levelup":
            assert tomllib.loads(text)["expect"]["winners"] == [who["name"] for who in winners]
        card = await club.get(f"{club.g}/winner.png?seat={winners[0]['seat']}")
        assert card.body == (await club.get(f"{club.t}/winner.png")).body
        await club.get(f"{club.g}/winner.png?seat=9", 404)
        await club.get(f"{club.g}/winner.png?size=texture1024", 400)
        assert Image.open(io.BytesIO((await club.get(f"{club.g}/recap.gif")).body)).n_frames == 3


@pytest.mark.parametrize("store", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
async def test_the_hall_counts_wins_and_leads_to_no_live_table(store):
    async with opened(database=postgres.fresh_url() if store == "postgres" else None) as club:
        await club.join("Annabel", "Bobbie")
        wins, ended = {}, []
        for _ in range(3):
            await club.start()
            await club.play()
            name = (await club.state())["winners"][0]["name"]
            wins[name] = wins.get(name, 0) + 1
            ended.append(club.g)
        await club.start()
        champions = await fame.champions(club.bridge.db, club.venue)
        assert [(c.name, c.wins) for c in champions] == sorted(wins.items(), key=lambda w: -w[1])
        hall = await club.text(club.v)
        assert all(path in hall for path in ended) and club.g not in hall
        for page in (hall, await club.text(ended[0]), await club.text(club.g)):
            assert club.board.table not in page
        front = await club.text("/")
        assert club.venue not in front and club.name not in front


async def test_a_serial_is_confirmed_however_it_is_typed_until_the_win_is_undone():
    async with opened() as club:
        await club.join(*NAMES)
        await club.start()
        await club.play()
        ((serial, name),) = await club.bridge.db.fetch(
            "SELECT serial, name FROM seats WHERE serial IS NOT NULL"
        )
        spaced, wide = (
            serial.lower().replace("-", " "),
            "".join(chr(ord(c) + 0xFEE0) for c in serial),
        )
        typed = (
            f" {spaced} ",
            f"No. {serial}",
            f"Nr. {spaced}",
            f"{wide}番",
            f"No. {serial} Check it",
        )
        for path in (f"/card/{serial}", *(f"/card?serial={text}" for text in typed)):
            page = await club.text(path)
            assert f"<bdi>{name}</bdi> won Mario SNL" in page
            assert club.g not in page and club.venue not in page
        assert "confirm that serial" in await club.text("/card/2222-2222-2222", 404)
        await club.get("/card/" + "A" * 201, 400)
        await club.say(club.owner, "gr undo")
        await club.get(f"/card/{serial}", 404)
        await club.get(f"{club.g}/proof.json", 403)


async def test_a_pairing_link_in_a_browser_says_what_to_do_and_still_works():
    async with opened() as club:
        code = await club.bridge.switchboard.new_code(club.venue)
        assert "Paste this address into the board" in await club.text(f"/pair/{code}")
        second = type(club.board)(club.web, club.server.url, club.owner)
        await second.pair(code)
        assert second.table != club.board.table


async def test_snippets_and_previews_follow_the_move_and_the_venues_address():
    async with opened(address="https://games.example.com") as club:
        await club.join(*NAMES)
        await club.start()
        await club.play(3)
        path, url = club.g, f"https://games.example.com{club.g}"
        await club.bridge.switchboard.unpair(club.venue, club.board.table)
        step, page = (
            json.loads(await club.text(f"{path}/move.json?move=1")),
            await club.text(f"{path}?move=1"),
        )
        assert f"{step['headline']}\n" in step["snippets"]["bbcode"]
        for text in (step["snippets"]["bbcode"], page):
            assert f"[img]{url}/board.png?move=1[/img]\n[url={url}?move=1]" in text
        assert f'content="{url}/board.png?size=preview&amp;move=1&amp;' in page
        assert f"[url={url}]" in await club.text(path) and "127.0.0.1" not in page


async def test_a_replay_links_to_its_boards_address_whether_the_table_is_in_memory_or_not():
    async with opened() as club:
        await club.join(*NAMES)
        await club.start()
        await club.board_knows("https://board.example.com")
        path, tables = f"{club.g}/move.json", club.bridge.switchboard.tables
        in_memory = await club.text(path)
        tables.drop(tables.peek(club.board.table))
        assert "https://board.example.com/g/" in in_memory == await club.text(path)


async def test_a_replay_takes_up_the_address_that_a_board_has_given_another_process():
    async with opened() as club:
        await club.join(*NAMES)
        await club.start()
        await club.board_knows("https://old.example.com")
        moved = Statement("UPDATE boards SET link = replace(link, 'old.example', 'new.example')")
        await club.bridge.db.commit([moved])
        club.bridge.clock.time += 60
        assert "https://new.example.com/g/" in await club.text(f"{club.g}/move.json")


async def test_replay_and_recap_show_how_each_round_ended(monkeypatch, drawn):
    monkeypatch.setattr(replay, "MAX_FRAMES", 12)
    async with opened(game="levelup") as club:
        await club.join(*NAMES)
        await club.start()
        while club.table.match.state.round == 1:
            await club.play(1)
        page = await club.text(f"{club.g}?move={club.table.match.log[-1].number}")
        assert '<p class="notice">Round 1 is over' in page
        await club.play()
        await club.get(f"{club.g}/recap.gif")
        captions = [scene.caption for scene in drawn[0].subject]
        assert (len(captions), captions[-1]) == (12, (await club.state())["headline"])
        assert re.findall(r"Round (\d) is over", " ".join(captions)) == ["1", "2"]


@pytest.mark.parametrize(
    ("zone", "day"), [(SECOND_LIFE_TIME, "14 January 2027"), ("Asia/Tokyo", "15 January 2027")]
)
async def test_a_game_across_midnight_has_one_date_by_the_venues_clock(zone, day, drawn):
    almost = datetime(2027, 1, 14, 23, 59, 50, tzinfo=UTC).timestamp()
    async with opened(clock=VirtualClock(almost), time_zone=zone) as club:
        await club.join(*NAMES)
        await club.start()
        club.bridge.clock.time += 9 * 3600
        await club.play()
        ((serial,),) = await club.bridge.db.fetch("SELECT MAX(serial) FROM seats")
        await club.get(f"{club.g}/winner.png")
        texts = [await club.text(path) for path in (club.g, club.v, f"/card/{serial}")]
        for text in (*texts, drawn[0].subject.date):
            assert set(re.findall(r"\d+ January 2027", text)) == {day}


@pytest.mark.parametrize(
    ("stored", "why"),
    [
        ({}, ""),
        ({"board_dice": True}, "The board rolled"),
        ({"venue_dice": True}, "The venue rolled"),
        ({"restored": True}, "from a backup"),
    ],
)
async def test_card_and_page_say_where_to_check_and_when_the_dice_cannot_be(stored, why, drawn):
    async with opened(address="https://games.example.com") as club:
        await club.join("Annabel", "Bobbie")
        await club.start()
        await club.play()
        db = club.bridge.db
        ((record, serial),) = await db.fetch(
            "SELECT record, serial FROM games, seats WHERE serial IS NOT NULL"
        )
        changed = json.dumps(json.loads(record) | stored)
        await db.commit([Statement("UPDATE games SET record = ?", (changed,))])
        await club.get(f"{club.g}/winner.png")
        page, (where, *dice) = await club.text(club.g), drawn[0].subject.notes
        assert where == "Check this card at games.example.com/card"
        assert f'href="/card/{serial}"' in page and ("proof.json" in page) is not bool(why)
        for text in (page, await club.text(f"/card/{serial}"), "".join(dice)):
            assert why in text and ("t be checked" in text) is bool(why)
