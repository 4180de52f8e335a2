from itertools import combinations

import pytest

from bridge.games.levelup.rules.answers import legal
from bridge.games.levelup.rules.cards import CARDS
from bridge.games.rules import Command, Refused
from bridge.games.show import Cue, Trail
from bridge.text.wording import wording
from tests.games.levelup.playing import SHOW, Table, configure, wild_game

LONG_NAMES = "characters = {}\n[names]\n{}".format(
    [f"{number:02} " + "é" * 10 for number in range(13)],
    "\n".join(f"{card} = '{{{number:02}}} {'w' * 19}'" for number, card in enumerate(CARDS)),
)


def offered(table, seat):
    """Every command at the end of some path through a seat's dialog and menu."""
    stage = table.stage(seat)
    waiting = ["ask", *(choice.action for choice in SHOW.menu(stage, seat)[1:])]
    done, commands = set(), set()
    while waiting:
        action = waiting.pop()
        word, _, text = action.partition(" ")
        if action in done:
            continue
        done.add(action)
        if word != "ask":
            commands.add(SHOW.read(stage, seat, word, text))
        elif prompt := SHOW.prompt(stage, seat, text):
            labels = [choice.label for choice in prompt.choices]
            assert len(prompt.text.encode()) < 400
            assert labels and len(set(labels)) == len(labels)
            assert all(len(label.encode()) <= 24 for label in labels)
            waiting += [choice.action for choice in prompt.choices]
    return commands


@pytest.mark.parametrize(
    ("seed", "cards"), [(0, ""), (1, ""), (4, LONG_NAMES)], ids=["three", "four", "long names"]
)
def test_the_buttons_offer_exactly_what_is_legal(seed, cards):
    for table in wild_game(seed, configure(cards, power_ups="turn") if cards else None):
        for seat in table.seats:
            assert offered(table, seat) == set(legal(table.state, seat))
            assert len(SHOW.menu(table.stage(seat), seat)) <= 5
        for line in table.lines():
            assert len(line.text.encode()) < 1000
        if public := [line.text for line in table.lines() if not line.to]:
            is_news = bool(table.state.winners or table.state.halted)
            assert public[-1].endswith(SHOW.headline(table.stage())) == is_news


def overlap(one, other):
    sides = zip(one.at, other.at, one.size, other.size, strict=True)
    return all(abs(a - b) < (wide + other_wide) / 2 - 1e-9 for a, b, wide, other_wide in sides)


def test_pieces_never_overlap_and_trails_end_at_them():
    crowd = Table.at({0: list(configure().characters)})
    for table in (crowd, *(table.copy() for table in wild_game(2))):
        pieces = SHOW.pieces(table.stage())
        assert len(pieces) <= 25 and all(piece.label for piece in pieces)
        assert not any(overlap(*pair) for pair in combinations(pieces, 2))
        places = {piece.key: piece.at for piece in pieces}
        motion = SHOW.motion(table.stage(), table.events)
        ends = {step.key: step.points[-1] for step in motion if isinstance(step, Trail)}
        if not any(event.kind == "round" for event in table.events):
            assert all(places[key] == end for key, end in ends.items() if key != "bill")


def test_the_steps_cover_the_board_and_characters_stand_on_them():
    pieces = SHOW.pieces(Table.at({3: ["Luigi"]}, blocks={"3": ["coin", "coin"]}).stage())
    luigi, steps, pile = pieces[1], pieces[13:20], pieces[20]
    assert sum(step.size[0] * step.size[1] for step in steps) == pytest.approx(1)
    assert [step.label for step in steps] == [f"Level {n}" for n in (0, 1, 2, 3, 4, 5, 10)]
    assert (luigi.label, luigi.at[1], pile.label) == ("Luigi", steps[3].at[1], "2 ? Blocks")
    assert luigi.at[2] - luigi.size[2] / 2 == pytest.approx(steps[3].size[2])


def test_between_matches_the_staircase_stands_as_a_match_begins():
    table = Table.start()
    unlit = [piece._replace(glows=False) for piece in SHOW.pieces(table.stage())]
    assert SHOW.resting_pieces(table.setup, wording()) == unlit


def test_a_block_a_vote_and_the_win_are_cued():
    table = Table.at({5: ["Mario"], 1: ["Luigi"]}, blocks={"2": ["coin"]}, round=3)
    steps = (("1", "up", "1"), ("1", "open"), ("2", "up", "0"), ("", "timeout"))
    motions = [list(SHOW.motion(table.stage(), table.events)) for s in steps if table.do(*s)]
    cues = [[c[:2] for c in motion if isinstance(c, Cue) and c.key] for motion in motions]
    assert cues == [[], [("box", "character1")], [("vote", "character0")], []]
    assert Cue("win") in motions[-1]
    rows, drawn = SHOW.standings(table.stage()), SHOW.scene(table.stage(), []).scores
    assert [(row.number, row.score) for row in rows] == [(s.number + 1, s.total) for s in drawn]


def test_touches():
    table = Table.at({1: ["Bowser Jr."]}, blocks={"2": ["empty_block"]})
    assert SHOW.touch(table.stage("2"), "2", "character7") == ""
    assert SHOW.touch(table.stage("1"), "1", "") == ""
    for piece, action in (
        ("character7", "up Bowser Jr."),
        ("blocks2", "open"),
        ("step4", "pick 4"),
    ):
        assert SHOW.touch(table.stage("1"), "1", piece) == action
        table.say("1", action)
    table = Table.start()
    (seat,) = table.question.seats
    path = SHOW.touch(table.stage(seat), seat, "character2").removeprefix("ask ")
    assert SHOW.prompt(table.stage(seat), seat, path).choices[3] == ("Level 4", "place Peach 4")


@pytest.mark.parametrize(
    "path", ["card", "card coin", "card warp_pipe x", "card warp_pipe 99 1", "place 99", "place"]
)
def test_a_stale_or_odd_path_leads_back_to_the_question(path):
    stage = Table.at({1: ["Mario", "Toad"]}, [["coin", "warp_pipe"], [], []]).stage("1")
    actions = {choice.action for choice in SHOW.prompt(stage, "1", path).choices}
    assert actions & {"ask question", "up Mario"}


@pytest.mark.parametrize(
    ("typed", "args"),
    [
        ("up  BOWSER ", ("6",)),
        ("up bowser jr", ("7",)),
        ("up don", ("11",)),
        ("place Donkey Kong on level 3.", ("11", "3")),
        ("place toad, 2", ("4", "2")),
        ("pick Level 5", ("5",)),
        ("play 1-Up Mario", ("one_up", "0")),
        ("play 1-up mushroom Mario", ("life_mushroom", "0")),
        ("play Warp Pipe peach,diddy", ("warp_pipe", "2", "12")),
        ("play Bob-omb bob", ("bob_omb", "2")),
        ("play goomba #3", ("goomba", "3")),
    ],
)
def test_commands_as_people_type_them(typed, args):
    assert Table.start().read("1", typed) == Command("1", typed.split()[0], args)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("up wa", "Do you mean Wario or Waluigi?"),
        ("up", "Name one of the characters: Mario, Luigi"),
        ("place Mario", "/place Mario 3"),
        ("pick top", "/pick 3"),
        ("play warp_pipe Mario", "/play warp_pipe CHARACTER, CHARACTER"),
        ("play goomba", "/play goomba PLAYER"),
        ("play coin", "not a card that you play"),
        ("play {0}", "Name a card"),
    ],
)
def test_a_slip_is_told_how_to_mend(typed, answer):
    table = Table.start()
    with pytest.raises(Refused) as refusal:
        table.read("1", typed)
    assert answer in SHOW.phrase(refusal.value.reason, refusal.value.facts, table.stage("1"))


def test_the_staircase_is_given_in_words():
    table = Table.at({4: ["Mario"], 0: ["Toad"]}, blocks={"3": ["coin"]})
    table.say("1", "up Mario")
    told = "Level 5: Mario\nLevel 4: nobody\nLevel 3: nobody (1 ? Block)"
    assert told in SHOW.effects(table.stage())
    assert [line.to for line in table.lines()] == [""]
    assert told.replace("\n", " | ") in table.lines(referee=True)[1].text


def test_the_vote_steers_away_from_open_chat_and_undo_owns_up():
    table = Table.at({5: ["Mario"], 0: ["Toad"]})
    assert SHOW.undo_warning(wording(), table.say("1", "up Mario")) == ""
    assert "private channel" in SHOW.prompt(table.stage("2"), "2").text
    table.say("2", "no")
    assert SHOW.undo_warning(wording(), table.do("", "timeout")).endswith("seen: votes.")


def test_the_sheet_and_the_story_of_a_finished_game():
    table = Table.at({5: ["Mario"], 2: ["Luigi", "Wario"]}, [["two_coins"], [], []], round=3)
    table.say("1", "up Mario")
    table.do("", "timeout")
    stage = table.stage()
    ann = SHOW.sheet(stage).scores[0]
    assert (ann.columns, ann.total, ann.won) == (("", "", "12", "2"), 14, True)
    assert [figure.value for figure in SHOW.story(stage, "1")] == ["14", "12", "+2"]
    assert SHOW.headline(stage) == "Game over: Ann wins with 14 points!"
    mario, _, peach, *_ = SHOW.scene(stage, []).characters
    assert (mario.level, peach.level, peach.out) == (10, None, True)


def test_the_intro_fits_its_dialog():
    intro = SHOW.intro(wording())
    assert intro.count("\n") == 2 and len(intro.encode()) <= 260


def test_no_cards_are_counted_only_while_the_game_lasts():
    table = Table.start()
    table.state.players[0].no, table.state.players[1].no = 0, 1
    notes = [score.notes for score in SHOW.scene(table.stage(), []).scores]
    assert notes[:2] == ["out of NO cards", "1 NO card left"]
    table.state.phase, table.state.winners = "over", ["1"]
    assert {score.notes for score in SHOW.scene(table.stage(), []).scores} == {""}


@pytest.mark.parametrize(
    ("score", "winners", "told"),
    [(3, ["1"], "+3 lead"), (0, ["1"], "Won tie-break"), (0, ["1", "2"], "Shared win")],
)
def test_the_card_says_how_the_game_was_won(score, winners, told):
    table = Table.start()
    table.state.player("1").score, table.state.winners = score, winners
    figure = SHOW.story(table.stage(), "1")[-1]
    assert f"{figure.value} {figure.label}" == told


def test_the_move_that_ends_a_round_is_pictured_as_the_round_ended():
    table = Table.at({5: ["Mario"], 2: ["Luigi"]})
    table.say("1", "up Mario")
    events = table.do("", "timeout")
    scene = SHOW.scene(table.stage(), [event for event in events if not event.to])
    assert (scene.title, scene.caption) == (
        "Level Up! Round 1 of 3",
        "Round 1 is over: Mario is elected.",
    )
    assert [character.level for character in scene.characters[:3]] == [10, 2, None]
    assert [score.total for score in scene.scores] == [12, 0, 10]


def test_a_seat_wears_its_own_number():
    stage = Table.at({1: ["Mario"]}, seats=["b1", "4", "1"]).stage()
    assert [row.number for row in SHOW.standings(stage)] == [2, 4, 1]
    assert [score.number + 1 for score in SHOW.sheet(stage).scores] == [2, 4, 1]


def test_the_move_dialog_says_in_words_where_blocks_wait():
    table = Table.at({1: ["Mario"], 2: ["Wario"]}, blocks={"2": ["coin"], "5": ["coin"]})
    prompt = SHOW.prompt(table.stage("1"), "1")
    assert [choice.label for choice in prompt.choices] == ["★Mario→2", "Wario→3"]
    assert "A ? Block waits on level 2." in prompt.text
