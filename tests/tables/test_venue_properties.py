"""Two tables of one venue, through crashes, relogs, restarts and what people do after a win."""

from random import Random

import pytest

from bridge.sim.plain import Visitor
from bridge.sim.players import choose
from bridge.store import games
from tests.desk import RUNNER, open_desk

PEOPLE = [Visitor.named(name) for name in ("Annabel", "Bobbie", "Cydney", "Deirdre")]
OWN = [
    *("join", "join", "join", "join unnamed", "leave", "afk", "back", "unnamed", "named"),
    *("pause", "resume", "stop", "victory", "kinds no dance", "kinds yes dance", "forget me"),
]
RUNNERS = [
    *["gr start"] * 3,
    *["gr resume"] * 4,
    "gr undo",
    "gr skip",
    "gr move {} 98",
    "gr sudden",
]
QUICK = {"snl": {"own_rolls": False, "step_seconds": 0, "pose_seconds": 0}}


def is_question(menu):
    return menu.tag != "0"


class Evening:
    def __init__(self, desks, chance):
        self.desks, self.chance = desks, chance
        self.unnamed, self.no_dance, self.offline, self.forgotten = set(), set(), set(), set()
        self.hidden_seats, self.wins = set(), set()

    async def step(self):
        chance, pick = self.chance, self.chance.random()
        desk, who = chance.choice(self.desks), chance.choice(PEOPLE)
        desk.clock.time += 1
        await self.settle()
        table, command = desk.board.table, ""
        match, was_paused = table.match, bool(table.pause.holders)
        result, rolled = match and match.winning_move, match and match.dice.rolled
        spaces = {seat: p.space for seat, p in match.state.players.items()} if match else {}
        if pick < 0.03:
            desk.restart()
            for each in self.desks:
                each.switchboard = desk.switchboard
        elif pick < 0.1:
            self.offline ^= {who}
            for each in self.desks:
                each.miss(*self.offline)
            await self.settle()
            if match and match.plays(who.key) and who in self.offline:
                seat = match.seat_of(who.key)
                assert match.state.players[seat].space == spaces[seat]  # A crash is no refusal.
        elif pick < 0.3:
            command = chance.choice(RUNNERS).format(who.name)
            await desk.do(RUNNER, command)
        elif who in self.offline:
            return
        elif pick < 0.6:
            command = chance.choice(OWN)
            await desk.do(who, command)
            self.note(who, command)
        elif table.is_asked(who.key) and (menu := desk.menus.get(who.key)):
            label = is_question(menu) and choose(list(menu.actions), chance)
            if label:
                desk.click(who, label)
        await self.settle()
        now = desk.match
        if match and now and now.id == match.id and command != "gr undo":
            assert not result or now.winning_move == result
            if was_paused and desk.board.table.paused and command != "gr sudden":
                assert now.dice.rolled == rolled
        await self.check()

    async def settle(self):
        for desk in self.desks * 2:
            await desk.settle()

    def note(self, who, command):
        self.forgotten.discard(who)
        if command.endswith("unnamed"):
            self.unnamed.add(who)
        elif command == "kinds no dance":
            self.no_dance.add(who)
        if command in ("named", "forget me"):
            self.unnamed.discard(who)
        if command in ("kinds yes dance", "forget me"):
            self.no_dance.discard(who)
        if command == "forget me":
            self.forgotten.add(who)

    async def check(self):
        db = self.desks[0].switchboard.db
        for desk in self.desks:
            table, match = desk.board.table, desk.match
            for who in PEOPLE:
                if who.key in table.party:
                    assert table.party[who.key].unnamed == (who in self.unnamed)
                if match and match.plays(who.key):
                    held = match.game.poses.accepted(
                        match.setup, match.state, match.seat_of(who.key)
                    )
                    assert ("dance" not in held) == (who in self.no_dance)
            for row in await games.seats(db, match.id) if match else ():
                if row.unnamed:
                    self.hidden_seats.add((row.game, row.seat))
                else:
                    assert match.winners or row.avatar not in {who.key for who in self.unnamed}
                    assert (row.game, row.seat) not in self.hidden_seats
            if match and match.winners:
                self.wins.add(match.id)
        if self.forgotten:
            kept = [await db.fetch(f"SELECT * FROM {t}") for t in ("boards", "seats", "members")]
            assert not [who for who in self.forgotten if who.name in str(kept)]


@pytest.mark.parametrize("seed", range(1, 7))
async def test_choices_follow_people_pauses_hold_and_results_stay(seed):
    async with open_desk(options=QUICK) as desk:
        evening = Evening([desk, await desk.another()], Random(seed))
        for each in evening.desks:
            await each.start(*PEOPLE, seed=str(seed))
        for _ in range(350):
            await evening.step()
        assert evening.wins and evening.hidden_seats
