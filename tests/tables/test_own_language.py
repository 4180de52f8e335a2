"""What one reads at an English table in another language."""

import re

import pytest

from bridge.games.snl.rules.state import Ask, Posing
from bridge.games.snl.show import prompts
from bridge.text.fit import size
from bridge.text.wording import wording
from tests.desk import ANN, BOB, CYD, RUNNER, open_desk
from tests.games.snl.playing import SHOW, Game

LANGUAGES = ["de", "es", "fr", "pt", "ja"]
BETWEEN = "menu,choices,help,kinds,gr,gr options,gr pace,gr dice,gr bots,gr set answer_seconds x"
IN_PLAY = (
    "menu,where,effects,order,gr,gr correct #1,gr time #1,gr confirm end,gr skips #1 2,gr undo"
)


@pytest.mark.parametrize("code", LANGUAGES)
async def test_no_menu_is_cut_or_left_in_english(game, code):
    async def give(commands):
        for command in commands.split(","):
            await desk.do(RUNNER, command)
            desk.clock.time += 2
            await desk.settle()
            if menu := desk.menus.pop(RUNNER.key, None):
                assert "…" not in menu.text, command
                assert not [label for label in menu.actions if re.match(r"\d+ \D\D", label)]
                read.extend([menu.text, *menu.actions])

    async with open_desk(game=game) as desk:
        await desk.do(RUNNER, f"lang {code}")
        desk.chat.clear()
        read = []
        await give(BETWEEN)
        await desk.start(RUNNER, ANN, BOB)
        await give(IN_PLAY)
        read += desk.told(RUNNER)
        assert len(read) > 100
        assert not [text for text in read if re.search(r"\b(the|you|is|to|off|seconds)\b", text)]


async def test_one_who_is_removed_is_told_in_their_own_language():
    async with open_desk() as desk:
        for command in ("join", "lang de"):
            await desk.do(ANN, command)
        await desk.do(RUNNER, "gr remove Ann")
        assert desk.told(ANN)[-1] == "− Runner hat Ann vom Tisch entfernt."
        await desk.start(ANN, BOB, CYD)
        await desk.do(RUNNER, "gr remove Ann")
        assert "Ann wird aus dieser Runde entfernt." in desk.told(ANN)[-1]


@pytest.mark.parametrize("code", ["en", *LANGUAGES])
def test_an_invitation_into_a_crowd_keeps_its_terms_and_counts_everyone(code):
    game = Game(*[9] * 20, names=[f"{n:02}{'名' * 38}" for n in range(20)])
    game.stage.language, seats = code, [str(seat) for seat in range(1, 20)]
    game.state.poses = [Posing(seats, 9, "p" * 60, "k" * 20)]
    game.state.ask = Ask("pose", "20", "offer", "1", "p" * 60, "k" * 20)
    text = prompts.prompt(game.stage, "20", "").text
    assert size(text) <= 511 and wording(code)("snl.ask.stop_any_time") in text
    named = text.splitlines()[-1].count("…")
    assert named and wording(code)("snl.ask.more", count=19 - named) in text


def test_a_pose_can_be_typed_as_it_is_read():
    game = Game(0, 0, poses=[{"name": "Waltz", "kind": "dance"}])
    game.stage.language = "de"
    assert SHOW.read(game.stage, "1", "pick", "Bob, walzer").args == ("2", "Waltz")
