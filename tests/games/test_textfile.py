import pytest

from bridge.games.textfile import load_toml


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
        load_toml(text)


def test_dots_in_a_value_are_no_nesting():
    assert load_toml(f'a.b = ["{"x." * 30}", 1.5]') == {"a": {"b": ["x." * 30, 1.5]}}
