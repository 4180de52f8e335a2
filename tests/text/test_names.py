import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge.text.names import Known, find, namesakes, same_username, search

TABLE = [
    Known("✿ Kat ✿", "flower.child", 1),
    Known("Mistress Noir", "katrina.voss", 2),
    Known("Élise", "e.moreau", 3),
    Known("D’Arcy", "fitz", 4),
    Known("𝓢𝓽𝓮𝓵𝓵𝓪", "star77", 5),
    Known("ღ Luna ღ", "moon.beam", 6),
    Known("♛ Mister Jay ♛", "j.bird", 7),
    Known("Bobby", "rob.sample", 8),
    Known("Kit", "cat.sample", 9),
]


def found(typed, *people):
    people = [Known(each) if isinstance(each, str) else each for each in people]
    return [people[key].name for key in find(typed, dict(enumerate(people)))]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Kat", "✿ Kat ✿"),
        ("katr", "Mistress Noir"),
        ("noir", "Mistress Noir"),
        ("Elise", "Élise"),
        ("D'Arcy", "D’Arcy"),
        ("darcy", "D’Arcy"),
        ("Stella", "𝓢𝓽𝓮𝓵𝓵𝓪"),
        ("Luna", "ღ Luna ღ"),
        ("Mister Jay", "♛ Mister Jay ♛"),
        ("Rob Sample", "Bobby"),
        ("Fitz Resident", "D’Arcy"),
        ("Kit (cat.sample)", "Kit"),
        ("7", "♛ Mister Jay ♛"),
        ("７", "♛ Mister Jay ♛"),
        ("♛", "♛ Mister Jay ♛"),
    ],
)
def test_a_name_is_found_as_it_is_read(typed, name):
    assert found(typed, *TABLE) == [name]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("angel", "ᗩᑎGEᒪ"),
        ("king", "ᏦᎥᏁᎶ"),
        ("luna", "🅻🆄🅽🅰"),
        ("luna", "ℓυηα"),
        ("luna", "꧁༺ღLunaღ༻꧂"),
        ("luna", "L u n a"),
        ("kitty", "ᴋɪᴛᴛʏ™"),
        ("oystein", "Øystein"),
        ("strasse", "Straße"),
        ("kat", "MistressKat"),
        ("natasha", "Наташа"),
        ("наташа", "Наташа Ж"),
        ("sakura", "サクラ"),
        ("さくら", "ｻｸﾗ"),
        ("桜子", "山田桜子"),
        ("사쿠라", "✿ 사쿠라 ✿"),
        ("محمد", "مُحَمَّد"),
        ("zalgo", "Z\u0336\u0351a\u0357lgo"),
    ],
)
def test_decoration_does_not_hide_a_name(typed, name):
    assert found(typed, "Bram", name) == [name]


@pytest.mark.parametrize("typed", ["", "  ", "ress", "77", "Zed", "Kit (no.body)", "K" * 5000])
def test_what_fits_nobody_finds_nobody(typed):
    assert found(typed, *TABLE) == []


@pytest.mark.parametrize(
    ("typed", "people"),
    [
        ("Anna Belle", ["Anna Belle", "Αnna Belle"]),
        ("Elise", ["Elise", "Élise"]),
        ("Kat", ["Kat", "✿ Kat ✿"]),
        ("Mist", ["Mistress Noir", "♛ Mister Jay ♛"]),
        ("Kat", ["Kat Noir", Known("Bram", "kat")]),
        ("kat", ["xXkatXx", Known("Mistress Noir", "katrina.voss")]),
        ("2", [Known("2", "two", 1), Known("Bram", "bram", 2)]),
        ("rob.sample", ["rob.sample", Known("Bobby", "rob.sample")]),
    ],
)
def test_where_two_fit_both_are_given(typed, people):
    assert len(found(typed, "Dov", *people)) == 2


def test_the_closer_fit_wins():
    assert found("Ann", "Ann Lee", "Ann", "Anna") == ["Ann"]
    assert found("Ann", "Anna", "Lee Ann") == ["Lee Ann"]
    assert found("Élise", "Elise", "Élise") == ["Élise"]
    assert found("rob.sample", "Rob Sample", Known("Bobby", "rob.sample")) == ["Bobby"]
    assert found("Vera", "Вера", "Vera") == ["Vera"]


def test_a_label_finds_one_of_two_namesakes():
    people = {n: Known("Kit", label=f"Kit ({n})") for n in (1, 2)}
    assert find("kit (2)", people) == [2]


def test_a_search_lists_every_fit_with_the_best_first():
    people = dict(enumerate(map(Known, ["Joanna", "Bram", "Annabel", "𝓐𝓷𝓷"])))
    assert search("ann", people) == [3, 2, 0]


def test_names_that_read_alike_are_namesakes():
    alike = ["Anna Belle", "Αnna Belle", "Ian", "lan", "KAT", "✿ Kat ✿", "✿", "✿"]
    assert namesakes(dict(enumerate([*alike, "Anna", "♛", "Bram"]))) == set(range(len(alike)))


def test_a_typed_username_may_start_with_an_at_sign_but_is_no_other_account():
    people = {"1": Known("Kit", "cat.sample"), "2": Known("Cat")}
    assert find("@cat.sample", people) == find("Kit (@cat.sample)", people) == ["1"]
    assert same_username("Cat Sample", "cat.sample") and not same_username("cat", "@cat")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.text(min_size=1, max_size=12).filter(str.strip), min_size=1, max_size=4))
def test_anyone_is_found_by_their_own_name_and_by_their_number(names):
    people = {n: Known(name, f"user.{n}", n + 1) for n, name in enumerate(names)}
    for key, known in people.items():
        assert key in find(known.name, people)
        assert key in find(str(known.number), people)
