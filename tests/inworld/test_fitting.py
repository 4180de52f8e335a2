"""Whatever people are called, what is sent fits the platform's limits and stays text."""

from urllib.parse import unquote

from hypothesis import given, settings
from hypothesis import strategies as st

from bridge.commands.narration import MARK
from bridge.commands.outputs import Menu, Say
from bridge.games.show import Choice, Prompt
from bridge.inworld import chat, dialogs, ops, wire
from bridge.text import fit
from bridge.text.wording import wording

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
awkward = st.text(st.sampled_from("aW |%\n\t/é桜😀\u202e\u200d!"), max_size=40) | st.just("Pause")


@seeded
@given(awkward, st.integers(0, 40), st.lists(awkward, max_size=30))
def test_every_page_is_a_dialog_that_a_viewer_accepts_and_no_choice_is_lost(body, times, labels):
    choices = [Choice(label, f"pick #{n}") for n, label in enumerate(labels)]
    prompt, offered = Prompt("Pick." + body * times, choices), set()
    for page in range(4):
        shown = dialogs.page_of(Menu("", prompt, [Choice("Menu", "menu")], "ask", page), wording())
        names = [label for label, _ in shown.choices]
        assert len(set(names)) == len(names) <= 12
        assert all(0 < fit.size(name) <= 24 and name == name.strip() for name in names)
        assert all(fit.width(name, fit.BUTTON) <= fit.BUTTON_PIXELS for name in names)
        assert Choice("Pause", "pause") in shown.choices
        assert fit.size(shown.text) < 512
        assert fit.size(ops.menu(ops.NULL_KEY, 1, *shown)) <= ops.MAX_BYTES
        offered |= {action for _, action in shown.choices}
    assert {action for _, action in choices} <= offered


def test_text_is_as_wide_as_in_a_viewer():
    assert fit.start("★Waluigi to 10", 84, fit.BUTTON) == "★Waluigi to 1"
    assert fit.width("桜e\u0301\u200d", fit.BUTTON) == 12 + fit.width("e", fit.BUTTON)
    assert fit.shorten("i" * 20, 100) == "i" * 20
    assert fit.shorten("W" * 20, 100) == "WWWWWW…"


def test_buttons_are_numbered_only_if_a_viewer_shows_them_alike():
    def labels(*names):
        prompt = Prompt("?", [Choice(name, name) for name in names])
        return [c.label for c in dialogs.page_of(Menu("", prompt, [], "ask"), wording()).choices]

    assert labels("WWWWWWWWa", "WWWWWWWWb")[:2] == ["1 WWWW…", "2 WWWW…"]
    assert labels("Little Lilli A", "Little Lilli B")[:2] == ["Little Lilli A", "Little Lilli B"]


def test_buttons_read_from_the_top_left():
    choices = [Choice(label, label) for label in "abcd"]
    shown = dialogs.page_of(Menu("", Prompt("?", choices), [], "ask"), wording())
    assert [label for label, _ in shown.choices] == ["c", "d", "Pause", "a", "b"]


@seeded
@given(awkward, st.integers(1, 200))
def test_long_chat_is_split_and_nothing_is_lost(words, times):
    said = words * times
    lines = ops.say(said)
    assert all(fit.size(line) <= ops.MAX_BYTES for line in lines)
    parts = [unquote(line.split("|")[2]) for line in lines]
    assert all(fit.size(part) <= 1023 and not part.startswith("/") for part in parts)
    assert "".join("".join(parts).replace("·", "").split()) == "".join(said.split())


@seeded
@given(st.text(st.characters(codec="utf-8")))
def test_an_escaped_field_is_one_field_and_reads_back(field):
    escaped = wire.escape(field)
    assert "|" not in escaped
    assert len(escaped.splitlines()) <= 1
    assert escaped == escaped.rstrip()
    assert unquote(escaped) == field


def test_a_name_cannot_become_a_link_or_a_second_line():
    name = fit.clean_name("[secondlife:///app/x Me]\n\u202e<icon>")
    assert name == "[secondlife: ///app/x Me] < icon>"


async def test_a_moves_line_that_is_too_long_for_chat_comes_whole_in_marked_parts(desk):
    words = ["雪" * 26] * 30
    await desk.switchboard.perform(desk.table, lambda ctx: [Say(MARK + " ".join(words))])
    await desk.settle()
    parts = desk.public[-3:]
    assert all(part.startswith(MARK) and fit.size(part) <= ops.CHAT_BYTES for part in parts)
    assert [word for part in parts for word in part.removeprefix(MARK).split()] == words


def test_more_languages_cannot_push_a_huds_pictures_out_of_the_line_that_it_hears():
    words = [f"*やめて{number}" for number in range(200)]
    said = ops.share(5, ["pause"], words, [ops.NULL_KEY] * 3)
    _, _, _, relayed, *keys = said.split("|")
    assert 900 < fit.size(said) <= ops.CHAT_BYTES and keys == [ops.NULL_KEY] * 3
    assert relayed.split(",") == words[: relayed.count(",") + 1]
    assert ops.share(5, ["pause"], ["/no", "~no"], [""]) == "share|5|pause|/no,~no|"


async def test_every_shipped_word_for_stop_reaches_the_huds_and_stands(desk):
    words = chat.relayed_from_afar(desk.board.table)
    said = ops.share(2_147_483_646, chat.spoken("pause"), words, [ops.NULL_KEY] * 3)
    assert said.split("|")[3].split(",") == words
