"""What a die says, what people type for a name, and what translators save."""

from itertools import count

from hypothesis import example, given
from hypothesis import strategies as st

from bridge.text import names, po, rolls
from bridge.text.fit import clean_name
from bridge.text.names import Known
from tests.fuzz.fuzzing import fuzz, no_hang, texts
from tests.fuzz.test_files import spliced, splices

ODD_NAMES = [
    "Ann",
    "Ann Lee",
    "Ånn",
    "ａｎｎ",
    "7",
    "d6",
    "Roll 3",
    "桜",
    "(x)",
    "★",
    "ｱ",
    "㍿",
    "ﬃ",
]
shown_names = (st.sampled_from(ODD_NAMES) | texts).map(lambda name: clean_name(name[:31]) or "?")
people = st.dictionaries(
    st.sampled_from("abcdef"),
    st.builds(Known, shown_names, st.sampled_from(["", "ann.lee", "bo", "."]), st.integers(1, 9)),
)
PIECES = [*ODD_NAMES, "/me", "rolls", "4", "1d6", "2d6", "1-100", "out of", "+", "½"]
die_lines = st.lists(st.sampled_from(PIECES) | texts, max_size=8).map(lambda p: " ".join(p)[:200])


@fuzz(80)
@given(die_lines, shown_names, people)
@example("Ann rolls 4", "Die", {"a": Known("Ann", ".")})
def test_any_line_of_a_die(line, speaker, known):
    for key, who in known.items():
        with no_hang():
            read = rolls.Line(rolls.as_shown(line, speaker), key, who)
            assert set(read.forms(6).values()) <= read.numbers


@fuzz(60)
@given(shown_names, st.integers(1, 6))
def test_no_name_changes_what_a_die_showed(name, face):
    learned = rolls.Line("Bo rolls 9", "b", Known("Bo")).forms(12).keys()
    forms = rolls.Line(f"{name} rolls {face}", "a", Known(name)).forms(12)
    assert {forms[form] for form in learned & forms.keys()} <= {face}


@fuzz(80)
@given(texts | shown_names, people)
def test_any_typed_name(typed, known):
    with no_hang():
        found = names.find(typed, known)
        assert set(found) <= set(names.search(typed, known)) <= known.keys()
        alike = names.namesakes({key: who.name for key, who in known.items()})
    for key, who in known.items():
        assert key in names.search(who.name, known)
        assert key in alike or sum(other.name == who.name for other in known.values()) == 1


PLURALS = "nplurals=2; plural=(n != 1);"
TRANSLATION = """msgid ""
msgstr ""
"Language: de\\n"
"PO-Revision-Date: 2026-01-01 10:00+0100\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: %s\\n"

#, python-brace-format
msgctxt "table.joined"
msgid "x"
msgstr "{name} ist dabei, {count}."

#: a.py:1
msgctxt "place.kept"
msgid "x"
msgid_plural "y"
msgstr[0] "{names} fehlt."
msgstr[1] "{names} fehlen {minutes} Minuten."
"""
rules = st.lists(st.sampled_from([*"n01/%?:()-!*", "==", "&&", "99999"]), max_size=6).map("".join)
plurals = st.just(PLURALS) | st.builds("nplurals={}; plural={};".format, st.integers(0, 3), rules)
_folders = count()


@fuzz(80)
@given(plurals, st.just([]) | splices, st.sampled_from(["utf-8", "utf-8", "utf-16", "cp1252"]))
@example(PLURALS, [], "utf-8")
@example("nplurals=2; plural=1/n;", [], "utf-8")
def test_any_translation(tmp_path, plural, cuts, encoding):
    """It is left out with a reason, or every phrase that was taken can be said."""
    folder = tmp_path / str(next(_folders))
    folder.mkdir()
    (folder / "a.po").write_bytes(spliced(TRANSLATION % plural, cuts).encode(encoding, "replace"))
    with no_hang():
        phrases, faults = po.read(folder)
        for key, phrase in phrases.items():
            for number in (0, 1, 2, 11):
                facts = dict.fromkeys(po.english()[key].facts(), "x") | {"count": number}
                assert phrase.form(facts).format_map(facts)
    if (plural, cuts, encoding) == (PLURALS, [], "utf-8"):
        assert (len(phrases), faults) == (2, [])
