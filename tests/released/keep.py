"""Keep a database written by today's code, for later releases to prove.

Run `python -m tests.released.keep NUMBER` for a release that changes what is stored.
Never edit the result.
"""

import asyncio
import io
import json
import sys
from base64 import b64encode
from datetime import time, timedelta
from pathlib import Path
from random import Random

from PIL import Image

from board_art.logo import read_logo
from bridge.games.snl import GAME as SNL
from bridge.games.snl.files import BOARD
from bridge.publish.outbox import Outbox
from bridge.sim.plain import Visitor
from bridge.sim.players import choose
from bridge.store.packing import pack_ended
from bridge.tables.schedule import Schedule, Season, Weekly
from bridge.tables.season import SeasonTable
from bridge.tables.settings import Night
from bridge.tables.venue import read_venue
from tests.desk import ANN, BOB, RUNNER, open_desk

PEOPLE = [ANN, BOB, Visitor.named("さくら")]
SHY = Visitor.named("Shy")
GONE = Visitor.named("Forgotten")
HOUSE = BOARD.shipped["masquerade"].replace("Masquerade", "Our ball")
SETTINGS = {
    "runners": ["ann"],
    "options": {"snl": {"roll_slides": True}},
    "files": {"snl": {"board": HOUSE, "poses": "name,kind\nWaltz,dance\nTree,yoga\n"}},
    "palette": "velvet",
    "titles": {"snl": "The Climb"},
    "nights": {"Gala": Night(game="levelup", palette="neon", neutral=True)},
    "animations": {"Tango lead": "dance", "Tango follow": "dance"},
    "time_zone": "Asia/Tokyo",
}


async def answer(desk, chance, most):
    """Click through dialogs until the game is won, or `most` times round the table."""
    for _ in range(most):
        if not desk.board.table.running:
            return
        await desk.wait(1)
        for who in PEOPLE:
            menu = desk.menus.get(who.key)
            if menu and (label := choose(list(menu.actions), chance)):
                desk.click(who, label)
                await desk.settle()


def logo():
    Image.radial_gradient("L").save(file := io.BytesIO(), "PNG")
    return b64encode(read_logo(file.getvalue())).decode()


def schedule(today):
    """Its weekly night is three days off, so that it changes no game of today."""
    season = Season(today - timedelta(7), today + timedelta(60), "Opening season", 2)
    week = {(today.weekday() + 3) % 7: Weekly(time(19, 30), "Gala")}
    return Schedule(week=week, seasons=[season], map_link="https://maps.example/lounge")


def season_of(venue):
    table = SeasonTable.latest(venue)
    rows = [[t.who.name, t.points, t.wins, t.who.unnamed] for t in table.standings.tallies]
    return {"name": table.season.name, "best": table.season.best, "rows": rows}


def programme_of(venue, now):
    """A venue's look, house board, themed nights and schedule, as they take effect."""
    settings, fixture = venue.settings, venue.settings.next_fixture(now)
    board, night = settings.setup(SNL, {}).board, settings.nights[fixture.night]
    return {
        "look": look_of(settings.look(SNL)),
        "board": house_of(board),
        "animations": settings.animations,
        "next": [fixture.starts, night.game, night.palette, night.neutral],
        "map": settings.schedule.map_link,
    }


def look_of(look):
    return [look.title, look.palette, look.logo]


def house_of(board):
    return [board.name, sorted(board.own), {name: [*deck] for name, deck in board.decks.items()}]


async def write_database(path):
    """Of each game, one that was won and one that is paused half way."""
    facts = {"won": [], "on": []}
    async with open_desk(str(path), logo=logo(), **SETTINGS) as first:
        today = first.board.table.venue.settings.date_at(first.clock.now())
        await first.host_saves(schedule=schedule(today))
        await first.do(BOB, "season yes")
        await first.do(BOB, "kinds yes yoga")
        await first.do(BOB, "lang de")
        await first.do(SHY, "unnamed")
        await first.do(RUNNER, "gr pace relaxed")
        await first.do(Visitor.named("Pest"), "help")
        await first.do(RUNNER, "gr ban Pest")
        for game, desk in (("snl", first), ("levelup", await first.another())):
            chance = Random(game)
            await desk.do(RUNNER, f"gr game {game}")
            guests = [GONE] if desk is first else []
            await desk.start(*PEOPLE, *guests, seed=game)
            for guest in guests:
                await desk.do(guest, "forget me")
            await answer(desk, chance, 10_000)
            history = await desk.history()
            won = {"id": history.row.id, "moves": len(history.rows), "serials": history.serials}
            facts["won"].append(won | {"seal": history.record.seal})
            await desk.do(RUNNER, "gr again")
            await answer(desk, chance, 12)
            await desk.do(RUNNER, "gr undo")
            await desk.do(BOB, "pause")
            line = ("key", "table", "secret", "boot", "epoch", "cursor", "acked")
            facts["on"].append(
                {
                    "line": {name: getattr(desk, name) for name in line},
                    "order": desk.context.order(),
                }
            )
        await first.do(RUNNER, "gr token Bob")
        site = {"webhook": "https://discord.example/api/webhooks/1/not-a-real-token"}
        outbox = Outbox(first.switchboard.db, None, allow_private=True)
        await outbox.add_site(first.venue, "discord", site, automatic=False)
        await pack_ended(first.switchboard.db)
        facts["choices"] = {"language": {BOB.key: "de"}, "unnamed": {SHY.key: True}}
        members = first.board.table.venue.members
        venue = await read_venue(first.switchboard.db, first.venue)
        facts["season"], facts["now"] = season_of(venue), first.clock.now()
        facts["programme"] = programme_of(venue, facts["now"])
        facts["forgotten"] = GONE.key
        facts["venue"] = first.venue
        facts["tokens"] = {avatar: member.tokens for avatar, member in members.items()}
    return facts


def keep(number):
    folder = Path(__file__).parent / number
    folder.mkdir()
    facts = asyncio.run(write_database(folder / "bridge.sqlite3"))
    (folder / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    keep(sys.argv[1])
