"""An evening of three games for ten, one of whom is slow and one of whom crashes."""

from functools import partial
from random import Random

from bridge.sim.players import Player

NAMES = ["Ann", "Bob", "Cyd", "Dee", "Eve", "Finn", "Gus", "Hal", "Ivy", "Jo"]


class Guest(Player):
    """Says yes to a vote, and takes a while to dress."""

    dressing = 15

    def see(self, dialog):
        if "Ready" in dialog.buttons:
            self._later(self.chance.uniform(0.5, 1) * self.dressing, dialog, "Ready")
            if self.dressing > 120 and "Wait for me" in dialog.buttons:
                self._later(60, dialog, "Wait for me")
        elif "Silence counts as no" in dialog.text:
            self._later(self.chance.uniform(*self.think), dialog, "Yes")
        elif "Leave" not in dialog.buttons and "I'm here" not in dialog.buttons:
            super().see(dialog)

    def _later(self, seconds, dialog, label):
        self.avatar.region.at(seconds, partial(self._click, dialog, label))

    def _click(self, dialog, label):
        if self.avatar.present and dialog is self.avatar.dialog:
            self.avatar.click(label)
            if label == "Wait for me":
                self.dressing = 100


class Evening:
    def __init__(self, v, *, with_runner, play_seconds):
        self.v, self.with_runner, self.play_seconds = v, with_runner, play_seconds
        self.seated = []
        """Who began each game."""

    async def play(self):
        v = self.v
        self.avatars = await v.rig.seat(v.thing, *NAMES)
        self.ann, self.slow, self.crasher = self.avatars[0], *self.avatars[-2:]
        guests = [Guest(avatar, Random(avatar.name)) for avatar in self.avatars]
        guests[-2].think = 9, 13
        if not self.with_runner:
            v.owner.leave()
        for number in range(3):
            guests[-2].dressing = 260 if number == 1 else 15
            v.table.next.choose_seed(f"evening {number}")
            await self._start(number)
            if number == 0:
                await v.region.run(self.play_seconds / 2)
                self.crasher.leave()
            if number == 2 and not self.with_runner:
                await self._vote_away(self.avatars[7])
            await v.region.run(self.play_seconds)
            await self._finish()
            if number == 0:
                v.region.at(40, self.crasher.arrive)
            await v.region.run(20)

    async def _start(self, number):
        v, caller = self.v, self.v.owner if self.with_runner else self.ann
        await v.touch(caller)
        first = "Ready check" if self.with_runner else "Start game"
        await v.click(caller, "New round" if number else first)
        await v.rig.wait(lambda: v.table.running, "everyone to be ready")
        self.seated.append(len(v.table.match.order))

    async def _vote_away(self, idler):
        v, habits = self.v, list(idler.on_dialog)
        idler.on_dialog.clear()
        await v.say(self.ann, f"/poll away {idler.name}")
        await v.rig.wait(lambda: v.table.poll, "the vote to open")
        await v.rig.wait(lambda: not v.table.poll, "the vote to close")
        await v.region.run(self.play_seconds)
        idler.on_dialog += habits
        await v.touch(idler)

    async def _finish(self):
        v = self.v
        if v.table.running and self.with_runner:
            await v.say(v.owner, "/gr poll")
            await v.rig.wait(lambda: v.table.poll is None, "the poll")
            await v.region.run(3)
            await v.click(v.owner, "Sudden end")
        elif v.table.running:
            await v.say(self.ann, "/poll sudden")
        await v.rig.wait(lambda: not v.table.running, "a winner")
