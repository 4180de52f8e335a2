"""Keep a database written by today's code, for later releases to prove.

Run `python -m tests.released.keep NUMBER` for a release that changes what is stored.
Never edit the result.
"""

import asyncio
import json
import sys
from pathlib import Path
from random import Random

from bridge.publish.outbox import Outbox
from bridge.sim.plain import Visitor
from bridge.sim.players import choose
from bridge.store.packing import pack_ended
from tests.desk import ANN, BOB, RUNNER, open_desk

PEOPLE = [ANN, BOB, Visitor.named("さくら")]
SHY = Visitor.named("Shy")
SETTINGS = {
    "runners": ["ann"],
    "options": {"snl": {"roll_slides": True}},
    "files": {"snl": {"board": "deluxe", "poses": "name,kind\nWaltz,dance\nTree,yoga\n"}},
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


async def write_database(path):
    """Of each game, one that was won and one that is paused half way."""
    facts = {"won": [], "on": []}
    async with open_desk(str(path), **SETTINGS) as first:
        await first.do(BOB, "kinds yes yoga")
        await first.do(BOB, "lang de")
        await first.do(SHY, "unnamed")
        await first.do(RUNNER, "gr pace relaxed")
        await first.do(Visitor.named("Pest"), "help")
        await first.do(RUNNER, "gr ban Pest")
        for game, desk in (("snl", first), ("levelup", await first.another())):
            chance = Random(game)
            await desk.do(RUNNER, f"gr game {game}")
            await desk.start(*PEOPLE, seed=game)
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
        site = {"webhook": "https://discord.example/api/webhooks/1/not-a-real-token"}
        outbox = Outbox(first.switchboard.db, None, allow_private=True)
        await outbox.add_site(first.venue, "discord", site, automatic=False)
        await pack_ended(first.switchboard.db)
        facts["choices"] = {"language": {BOB.key: "de"}, "unnamed": {SHY.key: True}}
        members = first.board.table.venue.members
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
