"""Seeded games of random commands, legal and not, with the show driven at every step."""

import copy
import tomllib
from contextlib import suppress
from itertools import pairwise
from random import Random
from typing import get_args

import pytest
import tomli_w
from pydantic import TypeAdapter

from bridge.games.game import Faults
from bridge.games.rules import CARDS, Command, Entrant, Refused, is_bot
from bridge.games.show import RUNNERS, Stage, Trail
from bridge.games.snl import GAME
from bridge.games.snl.files import house
from bridge.games.snl.files.board import read_board
from bridge.games.snl.rules import consent, turn
from bridge.games.snl.rules.effects import Who
from bridge.games.snl.show import chat
from bridge.text.wording import wording
from tests.games.snl.playing import RULES, SHOW, Cast, Dice

STATE, SETUP = TypeAdapter(RULES.state_type), TypeAdapter(RULES.setup_type)
SEATS = [*map(str, range(1, 23)), "b1", "b2"]
NAMES = {seat: f"/me {{x}}, {'雪' * 26} {seat}" for seat in SEATS}
KINDS = [None, None, ("*",), ("dance",), ("acrobatic", "dance", CARDS), ("acrobatic",), ()]
POSES = 'name,kind,spaces\nWaltz,dance,29\n"Lift, high",acrobatic,\nFlip,acrobatic,39 69'
CROWDED = """
name = "Crowded"
box = [2, 5, 6, 9, 12, 19, 27, 35, 48, 53, 66, 74, 79, 91, 92, 96]
star = [7, 15, 45, 88, 94, 96]
pull = [3, 11, 29, 39, 69, 88, 95]
koopa = [8, 16]
blue_shell = [13, 40]
goomba = [10, 70]
egg = [14, 86]
warp = [18, 55]
steal = [17]
strip = [20]
full_strip = [1]
roll_again = [21]
ladders = { 4 = 90 }
slides = { 22 = 7, 93 = 7, 97 = 15 }
labels = { 3 = "A {space} with a long label, and a comma" }
"""
STEPS = 300
RELEASE_1_PHRASES = [f"snl.say.roll_off_{what}" for what in ("sudden", "victory", "again")]
OUR_GAMES, HOUSE_GAMES = 48, 24
OWN_NAMES = ["pose", "own", "step", "sudden", "{0} 呪い", "Truth or dare", "x://y", "said"]
PRIVATE = "psst"
"""In all of a venue's cards and `say` lines."""


def random_effect(chance):
    keys = {
        "move": chance.choice([-99, -12, -3, -1, 2, 9, 99]),
        "clothes": chance.choice([-9, -2, -1, 1, 2, 9]),
        "skips": chance.randint(1, 3),
        "roll_again": True,
        "deck": chance.choice(["one", "five"]),
        "say": PRIVATE + " {player} {name} {",
    }
    given = {key: value for key, value in keys.items() if chance.random() < 0.4}
    return {"who": chance.choice(get_args(Who)), **given}


def random_board(chance):
    """One that `check` lets through."""
    while True:
        spaces = chance.sample(range(1, 100), 60)
        kinds = [*OWN_NAMES, "box", "pull"]
        board = {
            "words": chance.choice(["gentle", "adult"]),
            "clothes": chance.randint(1, 9),
            "box_table": chance.choices([*OWN_NAMES, *house.PRIZES], k=chance.choice([6, 12])),
            "star": chance.sample(range(1, 100), 10),
            **{kind: spaces[index :: len(kinds)] for index, kind in enumerate(kinds)},
            "effects": {name: random_effect(chance) for name in OWN_NAMES},
            "decks": {"one": [PRIVATE], "five": [f"{PRIVATE} {{{n}}}" for n in range(5)]},
        }
        with suppress(Faults):
            read_board(text := tomli_w.dumps(board))
            return text


def new_game(seed):
    chance = Random(seed)
    options = {option.name: chance.choice(option.choices) for option in GAME.options}
    options |= {"pose_seconds": chance.choice([0, 20]), "step_seconds": chance.choice([0, 3])}
    board = chance.choice([CROWDED, CROWDED, GAME.files[0].shipped["deluxe"]])
    board = random_board(chance) if seed >= OUR_GAMES else board
    setup = GAME.configure(options, {"board": board, "poses": POSES})
    seats = SEATS[: chance.choice([2, 3, 4, 6, 6, 19])] + ["b1"] * (seed % 3 == 0)
    entrants = [Entrant(seat, chance.choice([0, 0, 3]), chance.choice(KINDS)) for seat in seats]
    state, events = RULES.start(setup, entrants, Dice(seed=seed))
    return chance, setup, state, events


def stage_of(setup, state, theme="party"):
    return Stage(setup, state, Cast(NAMES), theme, referee=theme == "classic")


def buttons(stage, seat, path=""):
    """Every command that the open question's dialogs lead to."""
    prompt = SHOW.prompt(stage, seat, path)
    assert 0 < len(prompt.text.encode()) < 400
    for label, action in prompt.choices:
        word, _, text = action.partition(" ")
        assert label
        if word == "cards":
            yield Command(seat, "accepts", ("dance",))
        elif word != "ask":
            yield SHOW.read(stage, seat, word, text)
        elif not path:
            yield from buttons(stage, seat, text)


def interruption(chance, state):
    asked = (*state.ask.seats, "")[0] if state.ask else state.winner
    seat = chance.choice([asked, state.mover, *state.players, chance.choice(SEATS)]) or "1"
    number = chance.choice(["0", "2", "94", "99", "100", "-1", "²", ""])
    switch = chance.choice(["on", "off"])
    own = ["roll", "pass", "accept", "refuse", "token", "stop", "stop", "victory", "leave", "done"]
    return chance.choice(
        [
            *(
                Command(seat, verb)
                for verb in (*own, "away", "gone", "back", "back", "back", "move")
            ),
            *(Command("", verb, (seat,)) for verb in ("remove", "allow", "grant")),
            *(Command("", verb, (seat, number)) for verb in ("move", "clothes", "skips", "outfit")),
            *[Command("", "move", (seat, chance.choice(["0", "22", "94", "97"]), "now"))] * 2,
            Command(
                "", "egg", (next((s for s in state.order if state.players[s].egg), seat), switch)
            ),
            Command("", "mark", (seat, chance.choice(["away", "back", "back"]))),
            Command("", "turn", (seat,)),
            *[Command("", "timeout")] * 4,
            *[Command(seat, "join", (number, *(chance.choice(KINDS) or ())))] * 3,
            Command(seat, "accepts", chance.choice(KINDS) or ()),
            Command(asked, "pick", (seat, chance.choice(["", "flip", "waltz", "nonsense"]))),
            Command(
                "",
                "set",
                (chance.choice(["roll_slides", "double_skip", "stay_in_pose", "turn"]), switch),
            ),
            Command("", "go_on"),
            Command("", "sudden" if chance.random() < 0.1 else "resume"),
        ]
    )


def plain_answer(setup, state, chance):
    if state.ask.about == "staying":
        return Command(state.poses[0].seats[0], "stop")
    if state.ask.kind == "hold":
        return Command("", "go_on")
    return RULES.bot(setup, state, state.ask.seats[0], chance)


def next_command(chance, setup, state):
    if state.ask and state.ask.kind in ("pose", "token", "pick") and chance.random() < 0.06:
        return Command(state.ask.seat, "gone")
    if state.asked > 120 and not (state.winner or state.contest) and chance.random() < 0.03:
        return Command("", "sudden")
    if state.poses and not state.stay_in_pose and chance.random() < 0.03:
        return Command("", "set", ("stay_in_pose", "on"))
    if chance.random() < 0.3:
        return interruption(chance, state)
    if state.halted:
        return chance.choice([Command("", "resume"), Command(chance.choice(SEATS), "join")])
    if not state.ask:
        return Command(state.winner, "victory")
    if state.ask.kind == "hold" or is_bot(state.ask.seat):
        return plain_answer(setup, state, chance)
    return chance.choice(list(buttons(stage_of(setup, state), chance.choice(state.ask.seats))))


@pytest.fixture(scope="module")
def games():
    """Each game's setup and its (state before, command, faces, events or refusal, state after)."""
    played = []
    for seed in range(OUR_GAMES + HOUSE_GAMES):
        chance, setup, state, _ = new_game(seed)
        dice, steps, after = Dice(seed=seed), [], STATE.dump_json(state)
        while len(steps) < STEPS and not (state.victory_asked and not state.ask):
            before, dice.shown = after, []
            command = next_command(chance, setup, state)
            try:
                outcome = RULES.apply(setup, state, command, dice)
            except Refused as refusal:
                outcome = refusal
            after = STATE.dump_json(state)
            loaded = STATE.validate_json(after)
            assert loaded == state
            steps.append((STATE.validate_json(before), command, dice.shown, outcome, loaded))
        played.append((setup, steps))
    return played


def accepted(games):
    for setup, steps in games:
        for before, command, _, events, after in steps:
            if not isinstance(events, Refused):
                yield setup, before, command, events, after


def test_a_game_always_waits_for_a_player_unless_it_is_halted_or_over(games):
    for setup, _, _, _, state in accepted(games):
        question = RULES.question(setup, state)
        assert question or state.halted or state.winner or turn.everyone_stays(state)
        if question:
            assert question.seconds > 0
            assert set(question.seats) <= set(state.order)
            assert bool(question.seats) == (question.kind != "hold")
        assert all(
            0 <= p.space <= 100 and min(p.clothes, p.tokens, p.skips) >= 0
            for p in state.players.values()
        )


def test_every_game_can_be_finished_from_wherever_it_was_left(games):
    for setup, steps in games:
        state, dice, chance = copy.deepcopy(steps[len(steps) // 3][-1]), Dice(), Random(0)
        if state.halted:
            continue
        for _ in range(5000):
            if state.winner:
                break
            RULES.apply(setup, state, plain_answer(setup, state, chance), dice)
        assert state.winner


def test_silence_alone_ends_in_a_halt():
    for seed in (1, 2, 4, 5):
        _, setup, state, _ = new_game(seed)
        for _ in range(3 * len(state.order)):
            RULES.apply(setup, state, Command("", "timeout"), Dice())
        assert RULES.halted(state) == "all_away"


def test_clothing_rises_only_by_correction_or_an_effect_and_never_past_the_start(games):
    for setup, before, command, events, after in accepted(games):
        for seat, was in before.players.items():
            now = after.players[seat]
            corrected = command.verb in ("clothes", "outfit") and command.args[0] == seat
            regained = any((e.kind, e.seat) == ("regained", seat) for e in events)
            assert corrected or (regained and setup.board.own) or now.clothes <= was.clothes
            assert now.clothes <= (now.outfit or setup.board.clothes)


def test_an_effects_move_stays_on_the_board_and_sets_nothing_off(games):
    moves = 0
    for setup, _, _, events, _ in accepted(games):
        for event, following in pairwise(events):
            if event.kind == "moved" and event.facts["by"] in setup.board.own:
                moves += 1
                assert 1 <= event.facts["end"] <= 99
                assert event.facts["start"] or setup.board.own[event.facts["by"]].move > 0
                assert following.kind not in ("space", "bumped", "won")
    assert moves > 200


def test_a_card_goes_only_to_one_who_takes_cards_and_no_answer_costs_anything(games):
    answers = set()
    for setup, before, command, _, after in accepted(games):
        for seat, _ in after.ask.hands if after.ask else ():
            player = after.players[seat]
            assert not (is_bot(seat) or player.away)
            assert player.accepts is None or {CARDS, "*"} & set(player.accepts)
            seen = RULES.view(after, seat).ask.hands
            assert [other for other, card in seen if card >= 0] == [seat]
        if before.ask and before.ask.hands and command.verb in ("done", "pass", "timeout"):
            answers.add(command.verb)
            ends = []
            for verb in ("done", "pass"):
                state = copy.deepcopy(before)
                for seat in before.ask.seats:
                    RULES.apply(setup, state, Command(seat, verb), Dice())
                ends.append(state)
            silent = copy.deepcopy(before)
            RULES.apply(setup, silent, Command("", "timeout"), Dice())
            assert ends == [silent, silent]
    assert answers == {"done", "pass", "timeout"}


def test_a_deck_repeats_only_when_it_has_run_out(games):
    rounds = 0
    for game in games:
        dealt = [
            event.facts["card"]
            for setup, _, _, events, _ in accepted([game])
            for event in events
            if event.kind == "card" and setup.board.own[event.facts["what"]].deck == "five"
        ]
        for start in range(0, len(dealt) - 4, 5):
            rounds += 1
            assert sorted(dealt[start : start + 5]) == [0, 1, 2, 3, 4]
    assert rounds > 5


def test_a_venues_words_reach_no_public_page_and_only_gentle_ones_reach_a_party(games):
    heard = set()
    for setup, _, _, events, state in accepted(games[OUR_GAMES:]):
        public = stage_of(setup, GAME.public.view(state), "classic")
        told = GAME.public.events([event for event in events if not event.to])
        assert PRIVATE not in repr([SHOW.narrate(public, told), SHOW.scene(public, told)])
        assert not {event.kind for event in told} & {"said", "card", "cards_over"}
        assert not (public.view.ask and (public.view.ask.kind == "card" or state.ask.private))
        for theme in GAME.themes:
            stage = stage_of(setup, state, theme)
            prompts = [SHOW.prompt(stage, seat) for seat in (state.ask.seats if state.ask else ())]
            words = repr([SHOW.narrate(stage, events), prompts])
            assert "://" not in words
            if PRIVATE in words:
                heard.add((theme, setup.board.gentle))
    assert heard == {("classic", False), ("classic", True), ("party", True)}


def test_nobody_is_posed_without_a_yes(games):
    def pairs(state):
        return {(a, b, p.name) for p in state.poses for a in p.seats for b in p.seats if a != b}

    poses = 0
    for _, before, command, _, after in accepted(games):
        for one, other, name in pairs(after) - pairs(before):
            poses += 1
            assert command.verb == "accept"
            assert command.seat == before.ask.seat
            assert command.seat in (one, other)
            assert name == before.ask.pose
            assert not is_bot(one)
        if (ask := after.ask) and ask.kind == "pose":
            assert not after.players[ask.seat].away
            if command.verb == "pick" and ask.pose_kind:
                assert consent.accepts(after.players[ask.seat], ask.pose_kind)
        posed = [seat for pose in after.poses for seat in pose.seats]
        assert len(posed) == len(set(posed) & set(after.order))
        assert all(len(pose.seats) > 1 for pose in after.poses)
    assert poses > 100


def test_a_crash_costs_nothing_and_puts_one_who_was_pulled_back(games):
    lapsed = set()
    for _, before, command, events, after in accepted(games):
        if command.verb == "gone" and before.ask and before.ask.seat == command.seat:
            was, now = before.players[command.seat], after.players[command.seat]
            lapsed.add(before.ask.kind)
            assert not [e for e in events if e.kind in ("declined", "missed", "kept")]
            assert now.tokens == was.tokens
            if before.ask.kind != "token":  # Another hazard may follow the one that lapsed.
                stood_on = was.space if before.ask.came_from is None else before.ask.came_from
                assert (now.space, now.clothes) == (stood_on, was.clothes)
    assert lapsed == {"roll", "pick", "pose", "token"}


def test_nobody_wins_while_offline(games):
    wins = [a for _, b, _, _, a in accepted(games) if a.winner and b.contest and not b.winner]
    assert len(wins) > 5
    assert not [state for state in wins if state.players[state.winner].gone]


def test_with_steps_a_command_shows_one_skip_or_final_roll_at_most(games):
    shown = 0
    for setup, _, _, events, after in accepted(games):
        if setup.options.step_seconds:
            skips = [e for e in events if e.kind == "skipped" and not after.players[e.seat].away]
            rolls = [e for e in events if e.kind == "contest_roll"]
            assert len(skips) + len(rolls) <= 1
            shown += len(skips) + len(rolls)
    assert shown > 50


def test_only_one_in_a_pose_stays_and_they_can_always_stop(games):
    stayed = 0
    for setup, _, _, _, state in accepted(games):
        for seat in (seat for seat in state.order if state.players[seat].staying):
            stayed += 1
            assert state.stay_in_pose
            after = copy.deepcopy(state)
            RULES.apply(setup, after, Command(seat, "stop"), Dice())
            assert not after.players[seat].staying
            assert not turn.everyone_stays(after) or state.players[seat].away
    assert stayed > 20


def test_a_star_is_never_touched(games):
    sheltered = 0
    for setup, before, command, events, _ in accepted(games):
        spaces = {seat: player.space for seat, player in before.players.items()}
        for event in events:
            cause = event.facts.get("by") or event.facts.get("cause")
            if spaces.get(event.seat) in setup.board.stars:
                if (effect := setup.board.own.get(cause)) and effect.has_cost:
                    # Its own move may have brought them there.
                    assert effect.who == "self" or (effect.move and event.kind == "lost")
                own_swap = cause == "swap" and event.seat == before.mover
                assert own_swap or cause not in (
                    *("landed_on", "pull", "steal", "swap"),
                    *("rotation", "bill", "blue_shell", "koopa"),
                ), command
            if event.kind == "moved":
                spaces[event.seat] = event.facts["end"]
        sheltered += any(space in setup.board.stars for space in spaces.values())
    assert sheltered > 500


def test_a_refusal_changes_nothing_rolls_nothing_and_is_worded(games):
    reasons = set()
    for setup, steps in games:
        for before, _, faces, outcome, after in steps:
            if isinstance(outcome, Refused):
                reasons.add(outcome.reason)
                assert (after, faces) == (before, [])
                assert any(
                    f"{of}.refused.{outcome.reason}" in wording() for of in ("snl", "correct")
                )
                assert SHOW.phrase(outcome.reason, outcome.facts, stage_of(setup, after))
    assert len(reasons) > 25


def test_a_state_saved_and_loaded_after_every_command_plays_the_same(games):
    for setup, steps in games:
        setup = SETUP.validate_json(SETUP.dump_json(setup))
        for before, command, faces, events, after in steps:
            if not isinstance(events, Refused):
                state = STATE.validate_json(STATE.dump_json(before))
                assert RULES.apply(setup, state, command, Dice(faces)) == events
                assert state == after


def test_a_game_saved_as_a_scenario_and_spelled_out_replays_exactly(games):
    seats = {name: seat for seat, name in NAMES.items()}
    for first_setup, steps in games:
        file = tomllib.loads(tomli_w.dumps(GAME.scenarios.save(first_setup, steps[0][0], NAMES)))
        setup, state = GAME.scenarios.load(file, seats, Dice())
        assert setup == first_setup
        stage = stage_of(setup, state)
        for _, command, faces, events, _ in steps:
            if isinstance(events, Refused):
                continue
            if command.verb in SHOW.words or command.verb in SHOW.runner_words:
                word, _, text = SHOW.spell(stage, command).removeprefix("gr ").partition(" ")
                command = SHOW.read(stage, command.seat, word, text)
            assert RULES.apply(setup, state, command, Dice(faces)) == events


def test_every_kind_of_button_is_legal_and_answers_the_question(games):
    pressed, chance = set(), Random(0)
    for setup, _, _, _, state in accepted(games):
        stage, saved = stage_of(setup, state), STATE.dump_json(state)
        if state.ask and state.ask.seats and not state.halted:
            seat = chance.choice(state.ask.seats)
            offered = list(buttons(stage, seat))
            for command in chance.sample(offered, min(len(offered), 6)):
                after = STATE.validate_json(saved)
                RULES.apply(setup, after, command, Dice())
                assert after.ask is None or after.asked > state.asked or seat not in after.ask.seats
                pressed.add((state.ask.kind, command.verb))
        menus = [Command(s, c.action) for s in state.order for c in SHOW.menu(stage, s)]
        for command in menus[:3]:
            after = STATE.validate_json(saved)
            RULES.apply(setup, after, command, Dice())
            assert command.verb not in [
                c.action for c in SHOW.menu(stage_of(setup, after), command.seat)
            ]
            pressed.add(("menu", command.verb))
    assert pressed == {
        *(("roll", "roll"), ("roll", "pass"), ("pick", "pick"), ("pick", "pass")),
        *(("pose", "accept"), ("pose", "refuse"), ("token", "token"), ("token", "pass")),
        *(("card", "done"), ("card", "pass"), ("card", "accepts")),
        *(("menu", "stop"), ("menu", "victory")),
    }


@pytest.mark.parametrize("theme", GAME.themes)
def test_every_event_is_worded_and_shown(games, theme):
    said = {"snl.say.began", "snl.say.rolled_and_landed", "snl.say.take_places"}
    for setup, _, _, events, state in accepted(games):
        stage = stage_of(setup, state, theme)
        told = GAME.public.events(events)
        said |= {chat.phrase_key(event, setup.board.own) for event in (*events, *told)}
        SHOW.narrate(stage_of(setup, GAME.public.view(state), theme), told)
        for text, to in SHOW.narrate(stage, events):
            assert not (to and text.startswith("/")), "a private line begins with a name"
            assert to in ("", RUNNERS, *state.players)
        assert SHOW.headline(stage)
        places = {piece.key: piece.at for piece in SHOW.pieces(stage)}
        assert len(set(places.values())) == len(state.order)
        ends = {t.key: t.points[-1] for t in SHOW.motion(stage, events) if isinstance(t, Trail)}
        assert all(places[key] == end for key, end in ends.items() if key != "bill")
        if state.ask and state.ask.seat and not state.halted:
            assert len(SHOW.prompt(stage, state.ask.seat).text.encode()) < 400
        if state.ask and state.ask.kind != "roll":
            assert SHOW.effects(stage)
            assert SHOW.whereabouts(stage, state.ask.seat)
            assert len(SHOW.scene(stage, events).tokens) == len(SHOW.standings(stage))
    unheard = {key for key in wording(theme=theme) if key.startswith("snl.say.")} - said
    assert unheard <= {"snl.say.contest_tie", "snl.say.contest_off", *RELEASE_1_PHRASES}
