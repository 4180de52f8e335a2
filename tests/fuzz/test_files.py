"""A file that a person wrote is read, or gets a list of faults. What is read can be played."""

import copy
import io
import json
import tomllib
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from bridge.games import textfile
from bridge.games.game import Faults
from bridge.games.registry import GAMES
from bridge.games.rules import NO_SEAT, Command, Entrant
from bridge.games.snl.files import house
from bridge.games.textfile import decoding
from bridge.scenario import direct, file
from bridge.tables.dice import SeededDice
from bridge.tables.records import codec
from bridge.tables.settings import Settings
from tests.fuzz.fuzzing import fuzz, no_hang, texts
from tests.games.workbooks import ods, xlsx

KINDS = {kind.name: (game, kind) for game in GAMES.values() for kind in game.files}
SHEETS = {
    "board": "space,kind,target,label\n4,ladder,25,\n26,slide,7,Oops\n29,pull,,Sofa\n12,box,,\n",
    "poses": 'name,kind,spaces\nWaltz,dance,"29, 39"\nHug,hug,\n',
}
FOREIGN = [
    ("board", "4;25\n27;5;snake;Łąka\n40;61;ladder;Беседка\n"),
    ("board", "Ours\nStart,End,Type,Notes\n4,25,ladder,社交ダンス\nto,from\n5,27\n"),
    ("poses", "SITTER 0\nPOSE Sit|sit\nMENU Dances\n◆SYNC Вальс, 2|waltz\n{Sit}<0,0,1>\n"),
]
SCENARIOS = sorted(Path(__file__).parent.parent.glob("scenarios/*/*.toml"))
DEEP = [
    "a = " + "[" * 50_000,
    "a = " + "[" * 400 + "]" * 400,
    "a = " + "{a = " * 50_000,
    "a = " + "{a = " * 150 + "1" + "}" * 150,
    "[" + "a." * 2000 + "a]",
    "a." * 2000 + "a = 1",
    "a." * 200_000 + "a = 1",
    "[" + "a." * 200_000 + "a]",
    "a = " + "9" * 100_000,
    '"' * 500_001,
    "," * 1_000_000,
    "\n" * 1_000_000,
    " " * 1_000_000 + "x",
]

atoms = st.one_of(
    st.integers(-2, 102), st.integers(), st.booleans(), st.floats(), st.dates(), texts
) | st.sampled_from(["Ann", "Bob", "Amber", "Bot 1", "out", "pull", "dance", "goomba"])
values = st.recursive(
    atoms, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=3)
)
numbers = st.integers(0, 10_000)
grafts = st.lists(st.tuples(numbers, st.none() | atoms | values), min_size=1, max_size=2)
splices = st.lists(st.tuples(numbers, st.integers(0, 20), texts), min_size=1, max_size=3)
damages = st.lists(st.tuples(numbers, st.binary(min_size=1, max_size=4)), min_size=1, max_size=3)


def places(part):
    keys = part if isinstance(part, dict) else range(len(part)) if isinstance(part, list) else ()
    for key in keys:
        yield part, key
        yield from places(part[key])


def grafted(text, changes):
    """Still TOML, with values replaced or removed."""
    document = tomllib.loads(text)
    for number, value in changes:
        if found := list(places(document)):
            part, key = found[number % len(found)]
            part[key] = copy.deepcopy(value)
            if value is None:
                del part[key]
    return tomli_w.dumps(document)


def spliced(text, changes):
    for number, length, new in changes:
        start = number % (len(text) + 1)
        text = text[:start] + new + text[start + length :]
    return text


def marred(data, changes):
    for number, new in changes:
        start = number % len(data)
        data = data[:start] + new + data[start + len(new) :]
    return data


def try_file(name, data):
    """Whether it was read."""
    game, _ = KINDS[name]
    with no_hang():
        try:
            files = {game.key: {name: textfile.decode(data)}}
            setup = Settings(files=files).setup(game, {})
        except Faults as faults:
            assert faults.faults
            return False
        form, rules, dice = codec(game.rules.setup_type), game.rules, SeededDice("fuzz", "")
        assert form.validate_json(form.dump_json(setup)) == setup
        state, _ = rules.start(setup, [Entrant(seat) for seat in "123"], dice)
        for turn in range(40):
            if question := rules.question(setup, state):
                command = Command(NO_SEAT, "go_on")
                for seat in question.seats[:1]:
                    command = rules.bot(setup, rules.view(state, seat), seat, Random(turn))
                rules.apply(setup, state, command, dice)
    return True


def try_scenario(data):
    with no_hang(), suppress(Faults):
        staging = direct.play(file.parse(textfile.decode(data)))
        assert json.dumps(staging.outcome())
        staging.unmet()


def shipped(name):
    return list(KINDS[name][1].shipped.values())


@pytest.mark.parametrize("name", KINDS)
@fuzz(60)
@given(numbers, grafts, splices, st.binary())
def test_a_venues_file(name, number, changes, cuts, junk):
    text = shipped(name)[number % len(shipped(name))]
    for damaged in (
        grafted(text, changes),
        spliced(text, cuts),
        spliced(SHEETS.get(name, ""), cuts),
    ):
        try_file(name, damaged.encode())
    try_file(name, junk)


@pytest.mark.parametrize(("name", "text"), FOREIGN, ids=["pairs", "headings", "notecard"])
@fuzz(60)
@given(splices, st.sampled_from(["utf-8", "utf-16", "cp1251"]), texts)
def test_another_programs_file(name, text, cuts, encoding, answer):
    kind, data = KINDS[name][1], spliced(text, cuts).encode(encoding, "replace")
    try_file(name, data)
    with no_hang(), suppress(Faults):
        read = textfile.decode(data)
        if kind.sorter and (groups := kind.sorter.groups(read)):
            kinds = [answer, *["dance"] * (len(groups) - 1)]
            try_file(name, kind.sorter.apply(read, kinds).encode())
        kind.read(read, [])


NAMES = ["curse", "dare", "swap2"]
own_effects = st.fixed_dictionaries(
    {"say": st.just("{player} wakes it.") | texts},
    optional={
        "who": st.sampled_from(["self", "pick", "others", "everyone", "row", "leader", "last"]),
        "deck": st.just("dares"),
        "roll_again": st.booleans(),
        **{key: st.sampled_from(allowed) for key, allowed in house.NUMBERS.items()},
    },
)


@fuzz(40)
@given(st.tuples(*[own_effects] * len(NAMES)), st.lists(texts, max_size=2))
def test_house_rules_on_nearly_every_space(effects, cards):
    board = {name: list(range(2 + number, 100, 4)) for number, name in enumerate(NAMES)}
    board |= {"box": list(range(5, 100, 4)), "box_table": NAMES * 2}
    board |= {
        "effects": dict(zip(NAMES, effects, strict=True)),
        "decks": {"dares": ["Bow", *cards]},
    }
    try_file("board", tomli_w.dumps(board).encode())


ROWS = [["name", "kind", "spaces"], ["Waltz", "dance", 29], ["Hug", "hug", "29, 39"]]


@pytest.mark.parametrize("save", [xlsx, ods])
@fuzz(3)
@given(splices, damages)
def test_a_damaged_workbook(save, cuts, changes):
    """Its zip is damaged, or the sheet in it. Each is read in a process of its own, so few."""
    whole, file = save(poses=ROWS), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(whole)) as old, zipfile.ZipFile(file, "w") as new:
        for part in old.namelist():
            data = old.read(part)
            is_sheet = part.endswith(("sheet1.xml", "content.xml"))
            new.writestr(part, spliced(data.decode(), cuts) if is_sheet else data)
    for data in (file.getvalue(), marred(whole, changes)):
        with suppress(Faults):
            try_file("poses", decoding.text_of(KINDS["poses"][1], data, []).encode())


@fuzz(250)
@given(st.sampled_from(SCENARIOS), grafts, splices)
def test_a_scenario(path, changes, cuts):
    text = path.read_text(encoding="utf-8")
    for damaged in (grafted(text, changes), spliced(text, cuts)):
        try_scenario(damaged.encode())


@pytest.mark.parametrize("deep", DEEP, ids=lambda text: f"{text[:9]!r} {len(text)}")
@pytest.mark.parametrize("name", [*KINDS, "scenario"])
def test_deep_and_long_files(name, deep):
    if name == "scenario":
        try_scenario(f"{SCENARIOS[0].read_text()}\n{deep}".encode())
    else:
        try_file(name, deep.encode())
        try_file(name, f"{shipped(name)[0]}\n{deep}".encode())
