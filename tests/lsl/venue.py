"""Short ways to act at a board and to read what it shows."""

import pytest
import tomli_w

from bridge.rehearsal.rig import title_of
from bridge.scenario import file
from tests.desk import change_settings

FURNITURE = 7655100

one_flavour = pytest.mark.parametrize("venue", ["sl"], indirect=True)
"""For a test of something in which the two platforms don't differ."""


def last_heard(avatar):
    return avatar.heard[-1].text


def told(avatar):
    return [said.text for said in avatar.heard if said.to]


class Venue:
    def __init__(self, rig, thing):
        self.rig, self.thing, self.region, self.owner = rig, thing, rig.region, rig.owner

    @property
    def table(self):
        return self.rig.board(self.thing).table

    @property
    def title(self):
        return title_of(self.thing)

    @property
    def public(self):
        chat = self.region.chat
        return [s.text for s in chat if s.key == self.thing.key and not s.channel and not s.to]

    @property
    def signals(self):
        return [text for number, text, _ in self.thing.link_messages if number == FURNITURE]

    def prim(self, label):
        return next(p for p in self.thing.prims[1:] if p.alpha and p.text.startswith(label))

    def player(self, name):
        return self.staging.outcome()["players"][name]

    async def stage(self, players=("Ann", "Bob", "Cyd"), game="snl", **document):
        """Put a scenario on the table. Returns the players' avatars."""
        from bridge.rehearsal.scenario import play_at

        entries = [{"name": p} if isinstance(p, str) else p for p in players]
        scenario = file.parse(tomli_w.dumps({"game": game, "players": entries, **document}))
        self.staging, avatars = await play_at(self.rig, self.thing, scenario)
        return [avatars[entry["name"]] for entry in entries]

    async def host_saves(self, **changes):
        await change_settings(self.rig.server.bridge.switchboard, self.rig.venue, **changes)

    async def after(self, act, *arguments, seconds=2.5):
        act(*arguments)
        await self.region.run(seconds)

    async def say(self, avatar, text):
        await self.after(avatar.say, text)

    async def touch(self, avatar, link=1):
        await self.after(avatar.touch, self.thing, link)

    async def click(self, avatar, *labels):
        for label in labels:
            await self.after(avatar.click, label)
