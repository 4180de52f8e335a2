"""Random checks and votes, with pauses, crashes, relogs and restarts.

The test keeps its own note of who said what, and judges each result by that.
"""

from collections import Counter
from copy import deepcopy
from random import Random

from bridge.tables.evening import read_standings
from tests.desk import RUNNER
from tests.rounds.party import PEOPLE, open_party

ANSWERS = {True: ["ready"] * 6 + ["ready no", "ready wait"], False: ["poll yes"] * 4 + ["poll no"]}
OTHERS = ["leave", "join", "join", "join", "afk", "back", "back", "roll", "ready", "poll yes"]
RUNNERS = ["gr poll", "gr poll off", "gr undo", "gr ready", "gr ready now", "gr ready anew"]


class Walk:
    def __init__(self, party, chance, seen):
        self.party, self.chance, self.seen = party, chance, seen
        self.yes, self.crashed_at = set(), {}

    async def step(self):
        party = self.party
        table, lines = party.table, len(party.public)
        poll, match_id, members = deepcopy(table.poll), self.match_id, set(table.party)
        polls, was_paused = table.polls.proposal("").number, bool(table.pause.holders)
        voters = self.present()
        who, command = await self.act()
        table, said = party.table, " ".join(party.public[lines:])

        if table.polls.proposal("").number != polls:
            assert not was_paused
            self.seen["opened"] += 1
            self.yes = {who} if who != RUNNER and command.startswith("poll") else set()
        elif command in ("ready", "poll yes") and not was_paused and poll and who.key in members:
            self.yes |= {who} if poll.is_check or command == "poll yes" else set()
        elif command in ("ready no", "ready wait", "poll no", "leave", "crash"):
            is_refused = command == "ready wait" and poll and who.key in poll.extended
            self.yes -= set() if is_refused else {who}
        if was_paused and command != "resume":
            assert table.pause.holders and "No game yet" not in said and "vote fails" not in said
            assert self.match_id == match_id and "vote passes" not in said
            self.seen["held"] += table.poll is not None
        if "vote passes" in said:
            voters = voters - {who} if command in ("crash", "leave", "afk") else voters
            assert poll.binding and len(self.yes & voters) > len(voters) / 2
            self.seen["carried"] += 1
        if self.match_id and self.match_id != match_id:
            assert poll.is_check and party.seated == {who.name for who in self.yes}
            self.seen["started"] += 1
        for gone in (p for p in PEOPLE if p.key in members - set(table.party)):
            waited = party.clock.time - self.crashed_at.get(gone, party.clock.time)
            assert (who, command) == (gone, "leave") or waited >= 600
        if command == "restart":
            assert (table.poll and table.poll.votes) == (poll and poll.votes)
            self.seen["restarted"] += poll is not None
        is_voting = table.poll is not None and not table.poll.is_check
        assert table.status != "playing" or (table.deadline is None) is is_voting

    @property
    def match_id(self):
        return self.party.match and self.party.match.id

    def present(self):
        match = self.party.match
        seats = {who: match.seat_of(who.key) for who in PEOPLE} if match else {}
        playing = {who for who, s in seats.items() if s in match.order and not match.is_away(s)}
        return playing - self.party.gone

    async def act(self):
        party, chance, table = self.party, self.chance, self.party.table
        who, pick = chance.choice(PEOPLE), chance.random()
        if who in party.gone and pick < 0.5:
            await party.relog(who)
            return who, "relog"
        if who in party.gone or pick < 0.1 or (table.pause.holders and pick > 0.85):
            await party.wait(chance.choice([3, 3, 10, 25, 50, 130]))
            return None, "wait"
        if pick < 0.14:
            await party.restart()
            return None, "restart"
        if pick < 0.18:
            self.crashed_at[who] = party.clock.time
            await party.crash(who)
            return who, "crash"
        if pick < 0.22:
            command = "pause"
        elif pick < 0.26:
            who, command = RUNNER, chance.choice(RUNNERS)
        elif pick < 0.36:
            command = chance.choice(OTHERS)
        elif table.paused and pick < 0.55:
            who, command = RUNNER, "resume"
        elif table.poll:
            command = chance.choice(ANSWERS[table.poll.is_check])
        elif table.running:
            command = chance.choice(["poll sudden", f"poll away {chance.choice(PEOPLE).name}"])
        else:
            command = "start"
        table.next.choose_seed(str(pick))
        await party.do(who, command)
        return who, command


async def test_checks_and_votes_keep_their_promises(game):
    seen = Counter()
    for seed in range(3):
        async with open_party(game=game) as party:
            walk = Walk(party, Random(seed), seen)
            for _ in range(220):
                await walk.step()
            db, evening = party.switchboard.db, party.table.evening.standings
            won = await db.fetch("SELECT DISTINCT game FROM seats WHERE serial IS NOT NULL")
            assert {game for (game,) in won} <= set(evening.games)
            assert len(await db.fetch("SELECT game FROM evenings")) == len(evening.games)
            if evening.games:
                stored = await read_standings(db, evening.games[-1])
                assert stored == evening
    assert all(seen[kind] >= 1 for kind in ("opened", "held", "carried", "started", "restarted"))
