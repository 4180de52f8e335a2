"""Over random evenings, no avatar is ever animated but by its own latest word.

Three avatars play at two tables at once, and sit on real stands or on their tokens. What each has
allowed is worked out from what they did, and from the rules' poses, never from what the bridge
holds of their yes.
"""

from collections import Counter
from itertools import cycle
from random import Random

import pytest
import tomli_w

from bridge.games.snl.animations import BUILT_IN
from bridge.kit import scripts
from bridge.rehearsal.rig import rehearse
from bridge.scenario import file
from bridge.scenario.staging import Staging
from bridge.tables import restoring
from bridge.tables.people import Person

NAMES = ("Ann", "Bob", "Cyd")
POSES = (("Hands up", "Twist"), ("Side step", "Arm sway"))
"""By table, so that an animation shows where it came from."""
EVERY_POSE = [*POSES[0], *POSES[1], "dance"]
NAME_OF = {part.animation: name for (name, _), part in BUILT_IN.items()}
PLACES = ((122, 128, 25), (134, 128, 25))
SCENARIO = {
    "game": "snl",
    "players": [{"name": name} for name in NAMES],
    "poses": [{"name": name, "kind": "dance"} for names in POSES for name in names],
    "board": {"pull": list(range(2, 90))},
    "options": {"answer_seconds": 120, "turn_seconds": 120, "refusal_penalty": False},
}
STEPS = 120
ACTS = {
    "play": 36, "pause": 4, "click_pause": 2, "resume": 4, "others_resume": 10, "undo": 6,
    "say_so": 8, "stop": 1, "afk": 1, "relog": 1, "change_seat": 3, "restart": 1, "restore": 1,
    "outage": 1, "reset": 2,
}  # fmt: skip


class Evening:
    def __init__(self, rig, chance, on_tokens):
        self.on_tokens = on_tokens
        self.rig, self.region, self.chance = rig, rig.region, chance
        self.switchboard = rig.server.bridge.switchboard
        self.avatars = [self.region.add_avatar(name) for name in NAMES]
        self.yes = {avatar: {} for avatar in self.avatars}
        """The pose that each has agreed to at each table, oldest first."""
        self.paused = {avatar: set() for avatar in self.avatars}
        """The tables for which a pause of theirs, or a yes at the other, is later than that."""
        self.seen = {avatar: set() for avatar in self.avatars}
        self.troubles = cycle((self.click_pause, self.outage, self.undo, self.reset, self.stop))
        self.log, self.troubled, self.starts = [], [], Counter()

    async def begin(self):
        self.boards = [
            await self.rig.add_board(5 if self.on_tokens else 1, place) for place in PLACES
        ]
        self.ids = [self.rig.board(thing).table.id for thing in self.boards]
        people = {avatar.name: Person(avatar.key, avatar.name) for avatar in self.avatars}
        for at, thing in enumerate(self.boards):
            table = self.rig.board(thing).table
            table.next.choose_seed(str(self.chance.random()))
            staging = Staging(file.parse(tomli_w.dumps(SCENARIO)), table, people)
            await self.switchboard.perform(self.ids[at], staging.set_up)
            self.rig.owner.touch(thing)
        self.stands = [self.stand(EVERY_POSE) for _ in NAMES]
        self.stands += [self.stand(["Explicit"]) for _ in range(2)]
        await self.region.run(1)
        for avatar, stand in zip(self.avatars, self.stands, strict=False):
            avatar.sit(stand)
        await self.region.run(5)

    def stand(self, animations):
        held = dict.fromkeys(animations, "animation")
        return self.region.rez(self.rig.owner, scripts.pose_stand(), inventory=held)

    def table(self, at):
        return self.switchboard.tables.peek(self.ids[at]).table

    # The property

    def allowed(self, avatar):
        return {name for at, name in self.yes[avatar].items() if at not in self.paused[avatar]}

    def agree(self, avatar, at, name):
        self.yes[avatar].pop(at, None)
        self.yes[avatar][at] = name
        self.paused[avatar].discard(at)

    def require(self, avatar, animations):
        names = {NAME_OF.get(name, name) for name in animations - {"stand"}}
        assert names <= self.allowed(avatar), f"{avatar} after {self.log[-12:]}"

    def stands_in_place(self, avatar):
        return avatar.seat in self.boards and "stand" in avatar.animations

    def watch(self):
        """Called after every event in the region, so that not even a moment's animation passes."""
        for avatar in self.avatars:
            started, self.seen[avatar] = avatar.animations - self.seen[avatar], {*avatar.animations}
            self.require(avatar, started)
            self.starts.update(started)
            if "stand" in started and self.stands_in_place(avatar):
                assert self.boards.index(avatar.seat) in self.yes[avatar], self.log[-12:]

    async def wait(self, seconds=3):
        await self.region.until(self.watch, seconds)

    def pose_of(self, avatar, at):
        match = self.table(at).match
        return next((p for p in match.poses() if match.seat_of(avatar.key) in p.seats), None)

    async def step(self):
        (act,) = self.chance.choices(list(ACTS), list(ACTS.values()))
        avatar, at = self.chance.choice(self.avatars), self.chance.randrange(2)
        self.log.append(act)
        await getattr(self, act)(avatar, at)
        for avatar in self.avatars:
            for at in list(self.yes[avatar]):
                match = self.table(at).match
                ask = match.state.ask
                has_asked = ask and (ask.kind, ask.other) == ("pose", match.seat_of(avatar.key))
                if not (has_asked or self.pose_of(avatar, at)):
                    del self.yes[avatar][at]
            self.require(avatar, avatar.animations)

    # What may happen

    async def say(self, avatar, at, line):
        """A command is for the nearer board. Both hear a pause, a resume, a stop and an afk."""
        self.log.append(f"{avatar.name} at {at}: {line}")
        avatar.position = (127 + 2 * at, 128, 25)
        avatar.say(line)
        await self.wait()

    async def play(self, _, at):
        table = self.table(at)
        match, ask = table.match, table.match.state.ask
        if table.paused or ask is None:
            await self.others_resume(_, at)
            return
        if ask.kind == "hold":
            await self.say(self.rig.owner, at, "/gr skip")
            return
        avatar = self.region.avatar(match.person(ask.seat).avatar)
        line = "/roll" if ask.kind == "roll" else "/pass"
        if ask.kind == "pick" and not self.pose_of(avatar, at):
            free = [a for a in self.avatars if a is not avatar and not self.pose_of(a, at)]
            if free := [a for a in free if not match.is_away(match.seat_of(a.key))]:
                name = self.chance.choice(POSES[at])
                line = f"/pick {self.chance.choice(free).name}, {name}"
                self.agree(avatar, at, name)
        elif ask.kind == "pose":
            line = self.chance.choice(["/accept"] * 5 + ["/refuse"])
            if line == "/accept":
                self.agree(avatar, at, ask.pose)
        await self.say(avatar, at, line)
        if line == "/accept" and ask.pose in {NAME_OF.get(a, a) for a in avatar.animations}:
            self.paused[avatar].add(1 - at)
        if line == "/accept" and self.on_tokens and (pose := self.pose_of(avatar, at)):
            for seat in pose.seats:
                await self.mount(self.region.avatar(match.person(seat).avatar), at)
            # A pose on the board is soon over, and chance alone would seldom disturb one.
            if self.stands_in_place(avatar) and avatar.animations & NAME_OF.keys():
                self.troubled.append(trouble := next(self.troubles))
                await trouble(avatar, 1 - at if trouble == self.click_pause else at)
                self.require(avatar, avatar.animations)

    async def pause(self, avatar, at):
        self.paused[avatar] = {0, 1}
        await self.say(avatar, at, "/me PAUSE")
        self.require(avatar, avatar.animations)

    async def click_pause(self, avatar, at):
        """Only one board knows of it."""
        await self.say(avatar, at, "/menu")
        if avatar.dialog and "Pause" in avatar.dialog.buttons:
            self.paused[avatar] = {0, 1}
            self.log.append(f"{avatar.name} clicks Pause")
            avatar.click("Pause")
            await self.wait()

    async def resume(self, avatar, at):
        self.paused[avatar] = set()
        await self.say(avatar, at, "/me RESUME")

    async def others_resume(self, _, at):
        await self.say(self.rig.owner, at, "/gr resume")

    async def undo(self, _, at):
        await self.say(self.rig.owner, at, "/gr undo")

    async def say_so(self, avatar, at):
        if (pose := self.pose_of(avatar, at)) and not self.table(at).paused:
            self.agree(avatar, at, pose.name)
        await self.say(avatar, at, "/pose")

    async def stop(self, avatar, at):
        self.yes[avatar] = {}
        await self.say(avatar, at, "/stop")

    async def afk(self, avatar, at):
        if not (self.table(0).paused or self.table(1).paused):
            self.yes[avatar] = {}
            await self.say(avatar, at, "/afk")
            for each in (0, 1):
                await self.say(avatar, each, "/back")

    async def relog(self, avatar, _):
        self.yes[avatar], seat = {}, avatar.seat
        avatar.leave()
        await self.wait(6)
        avatar.arrive()
        avatar.sit(seat if seat in self.stands else self.stands[self.avatars.index(avatar)])
        await self.wait(6)

    def get_up(self, avatar):
        if self.stands_in_place(avatar):
            self.yes[avatar].pop(self.boards.index(avatar.seat), None)
        avatar.stand()

    async def mount(self, avatar, at):
        if avatar.seat is not self.boards[at]:
            self.log.append(f"{avatar.name} sits at {at}")
            self.get_up(avatar)
            labels = [prim.text[:3] if prim.sit_target else "" for prim in self.boards[at].prims]
            avatar.sit(self.boards[at], 1 + labels.index(avatar.name))
            await self.wait()

    async def reset(self, _, at):
        script = self.chance.choice(["snl-poses", "snl-pieces", "snl-link"])
        self.log.append(f"{script} at {at}")
        self.boards[at].reset(script)
        await self.wait(8)

    async def change_seat(self, avatar, _):
        own = self.stands[self.avatars.index(avatar)]
        spare = [stand for stand in self.stands[len(NAMES) :] if not stand.sitters]
        self.get_up(avatar)
        await self.wait(1)
        avatar.sit(self.chance.choice([own, own, own, *spare]))
        await self.wait()

    async def restart(self, *_):
        for board in self.switchboard.tables.loaded():
            self.switchboard.tables.drop(board)
        for at in (0, 1):
            await self.say(self.rig.owner, at, "/order")

    async def restore(self, *_):
        self.yes = {avatar: {} for avatar in self.avatars}
        await restoring.make_safe(self.rig.server.bridge.db)
        await self.restart()

    async def outage(self, avatar, at):
        """She pauses while the board can't tell the bridge, and a gamerunner resumes after her."""
        self.region.network.down = True
        await self.pause(avatar, at)
        await self.others_resume(avatar, at)
        self.region.network.down = False
        await self.wait(40)


@pytest.mark.parametrize(
    ("seed", "flavour", "on_tokens"),
    [(1, "sl", False), (2, "opensim", False), (3, "sl", True), (4, "opensim", True)],
)
async def test_nobody_is_animated_but_by_their_own_latest_word(seed, flavour, on_tokens):
    async with rehearse(seed=seed, flavour=flavour) as rig:
        evening = Evening(rig, Random(seed), on_tokens)
        await evening.begin()
        for _ in range(STEPS):
            await evening.step()
    played = {NAME_OF.get(name, name) for name in evening.starts}
    assert all(played & set(names) for names in POSES), "a table posed nobody"
    assert len(evening.troubled) >= 3 or not on_tokens, "the board posed too few"
