"""Nothing that anyone types, touches or clicks breaks a table, in either game."""

from typing import get_args
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge.commands import dispatch, runner
from bridge.commands.request import NEAR_MISSES
from bridge.games.registry import GAMES
from bridge.sim.plain import Visitor
from bridge.sim.players import choose
from bridge.tables.settings import Roller
from tests.fuzz.fuzzing import fuzz, texts
from trials.party import PEOPLE

SHOWS = [game.show for game in GAMES.values()]
RUNNER_WORDS = [*runner.COMMANDS, *(word for show in SHOWS for word in show.runner_words)]
WORDS = [*dispatch.COMMANDS, *(word for show in SHOWS for word in show.words), *NEAR_MISSES]
DIE = Visitor.named("Die").key
ARGUMENTS = [
    *(who.name for who in PEOPLE),
    *(f"#{who.key}" for who in PEOPLE[:2]),
    *(option.name for game in GAMES.values() for option in game.options),
    *GAMES,
    *RUNNER_WORDS,
    *("on", "off", "yes", "no", "me", "only", "done", "unnamed", "pose", "Bot 1", "Amber", "99"),
    *("wait", "all", "now", "anew", "sudden", "away", "venue", "none", "relaxed", "de", "named"),
    *("#1", "#2", "#b1", "3", "-", "space", "new"),
]

# The owner, who runs the table and plays; players; bystanders; and one with an awkward name.
people = st.sampled_from([PEOPLE[0], *PEOPLE, Visitor.named("Ada |{0}%🦊")])
lines = st.builds(
    lambda word, rest: " ".join([word, *rest]),
    st.sampled_from(WORDS) | st.sampled_from([f"gr {word}" for word in RUNNER_WORDS]) | texts,
    st.lists(st.sampled_from(ARGUMENTS) | texts, max_size=3),
)
runners = st.sampled_from(RUNNER_WORDS).map("gr {}".format)
numbers = st.integers(0, 30)


async def say(party, clock, who, line):
    party.say(who, line[:300])


async def forge_click(party, clock, who, line):
    party.queue(f"click|{who.fields}|0|{quote(line[:300], safe='')}")


async def use_hud(party, clock, who, line):
    party.queue(f"hud|{who.fields}|{quote(line[:300], safe='')}")


async def touch(party, clock, who, link):
    party.touch(who, link)


async def click(party, clock, who, number):
    if menu := party.menus.get(who.key):
        party.click(who, list(menu.actions)[number % len(menu.actions)])


async def open_and_click(party, clock, line, number):
    party.say(party.owner, line)
    await party.settle()
    await click(party, clock, party.owner, number)


async def walk_off(party, clock, gone):
    party.miss(*gone)


async def answer_all(party, clock, line):
    for who in PEOPLE:
        party.say(who, line)


async def roll_their_die(party, clock, who, text):
    party.say(party.owner, "gr die")
    party.queue(f"found|{DIE}|Die")
    party.say(party.owner, f"gr die {DIE}")
    await party.settle()
    party.queue(f"dice|{DIE}|Die|{quote(f'{who.name} rolls {text}'[:120], safe='')}")


async def wait(party, clock, seconds):
    for _ in range(seconds):
        clock.time += 5
        await party.settle()


async def play_on(party, clock, times):
    for _ in range(times):
        for who in PEOPLE:
            menu = party.menus.get(who.key)
            if menu and (label := choose(list(menu.actions), party.chance)):
                party.click(who, label)
        clock.time += 1
        await party.settle()


steps = st.one_of(
    st.tuples(st.sampled_from([say, forge_click, use_hud]), people, lines),
    st.tuples(st.just(say), people, st.sampled_from(WORDS)),
    st.tuples(st.just(say), st.just(PEOPLE[0]), lines),
    st.tuples(st.sampled_from([touch, click]), people, numbers),
    st.tuples(st.just(open_and_click), runners, numbers),
    st.tuples(st.just(answer_all), st.sampled_from(["start", "ready", "poll sudden", "poll yes"])),
    st.tuples(st.just(roll_their_die), people, numbers.map(str) | texts),
    st.tuples(st.just(walk_off), st.lists(people, max_size=4)),
    st.tuples(st.sampled_from([play_on, play_on, wait]), st.integers(1, 15)),
)


@pytest.mark.parametrize("game", GAMES)
@fuzz(15)
@given(st.integers(2, 6), st.sampled_from(get_args(Roller)), st.lists(steps, min_size=25))
def test_any_evening(here, game, players, dice, script):
    async def example():
        party, clock = (
            await here.table(game, players, dice=dice, players_run=True),
            here.bridge.clock,
        )
        for step, *arguments in script:
            await step(party, clock, *arguments)
            clock.time += 1
            await party.settle()
        party.chat.clear()
        party.say(Visitor.named("Newcomer"), "help")
        await party.settle()
        assert any("Touch the board" in text for _, text in party.chat)

    here.run(example())
