import pytest

from bridge.games.textfile import read_toml


@pytest.mark.parametrize(
    "text",
    [
        "a." * 200_000 + "a = 1",
        "[[" + '"a" . ' * 100_000 + "a]]",
        "a = {b = 1, " + "'a'." * 100_000 + "a = 1}",
        "a = " + "{a.a.a = " * 6 + "1" + "}" * 6,
        "a = " + "[" * 50_000,
    ],
    ids=["key", "heading", "inline key", "inline tables", "lists"],
)
def test_deep_nesting_is_refused(text):
    with pytest.raises(ValueError, match="over 16 levels"):
        read_toml(text)


def test_dots_in_a_value_are_no_nesting():
    assert read_toml(f'a.b = ["{"x." * 30}", 1.5]').data == {"a": {"b": ["x." * 30, 1.5]}}


AWKWARD_TOML = r'''# a = [
a = ["#", """x = ]
\""" """", 1979-05-27 07:32:00, # ]
  {b.'c.d' = [1,
  2]}]
[[p]]
[[ p ]]
"\u00e9" = 1
[p . q]
r = ""
'''


def test_every_key_and_item_has_its_line():
    document = read_toml(AWKWARD_TOML)
    paths = {
        ("a", 1): 2,
        ("a", 2): 3,
        ("a", 3, "b", "c.d", 0): 4,
        ("a", 3, "b", "c.d", 1): 5,
        ("p", 0): 6,
        ("p", 1, "missing"): 7,
        ("p", 1, "é"): 8,
        ("p", 1, "q", "r"): 10,
        ("missing",): 0,
    }
    assert {path: document.line(*path) for path in paths} == paths
