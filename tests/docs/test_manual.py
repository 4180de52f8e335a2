"""The manual's links lead somewhere, and it names every command and no other."""

import re
from functools import cache
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from bridge.cli import main
from bridge.commands import dispatch, runner
from bridge.games.registry import GAMES

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDES = [ROOT / "docs" / f"{name}.md" for name in ("player", "gamerunner", "host", "venue")]

ONLY_BUTTONS_SEND = {"", "more", "confirm", "cancel"}
"""Words after `/gr`."""


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def inline(page):
    return [child for token in tokens(page) for child in token.children or ()]


def links(page):
    found = [token.attrs.get("href") or token.attrs.get("src") for token in inline(page)]
    found += re.findall(r'<img src="([^"]+)"', page.read_text(encoding="utf-8"))
    return [link for link in found if link and not link.startswith("https://")]


def anchors(page):
    """As GitHub makes them."""
    every = tokens(page)
    titles = [every[at + 1].content for at, one in enumerate(every) if one.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def typed(pattern, *pages):
    """What the pattern's group matches at the start of the pages' `code`."""
    spans = [one.content for page in pages for one in inline(page) if one.type == "code_inline"]
    return {found[1] for span in spans if (found := re.match(pattern, span))}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_merge_has_left_its_marks(page):
    assert not re.search("^(<{7}|>{7})", page.read_text(encoding="utf-8"), re.MULTILINE)


def test_the_readme_links_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links(PAGES[0])}
    assert set(PAGES[1:]) - linked == set()


def test_the_source_names_only_pages_that_exist():
    named = {
        page
        for folder in ("bridge", "board_art", "deploy", "lsl", "trials")
        for file in (ROOT / folder).rglob("*")
        if file.suffix in {".py", ".lsl", ".toml", ".html", ".js", ".conf", ".service"}
        for page in re.findall(r"docs/[\w-]+\.md", file.read_text(encoding="utf-8"))
    }
    assert named
    assert {page for page in named if ROOT / page not in PAGES} == set()


def test_the_guides_have_every_chat_command_and_no_other():
    everyones = {word for word, entry in dispatch.COMMANDS.items() if entry.typed} | {"hud", "me"}
    games = {word for game in GAMES.values() for word in game.show.words}
    assert typed(r"/([a-z]\w*)(?: |$)", *GUIDES) - games - {"healthz"} == everyones


def test_a_games_rules_have_its_commands_and_options(game):
    page = ROOT / "docs" / f"rules-{game}.md"
    assert set(GAMES[game].show.words) - typed(r"/(\w+)", page) == set()
    text = page.read_text(encoding="utf-8")
    for option in GAMES[game].options:
        default = {True: "on", False: "off"}.get(option.default, option.default)
        assert re.search(rf"\| `{option.name}` \| `?{default}`? \|", text), option.name


def test_the_guides_have_every_gamerunners_command_and_no_other():
    known = {
        *runner.COMMANDS,
        *(word for game in GAMES.values() for word in game.show.runner_words),
    }
    assert typed(r"/gr (\w+)", *GUIDES) == known - ONLY_BUTTONS_SEND


def test_the_manual_has_every_command_of_the_program_and_no_other(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    known = set(re.findall(r"^ {4}([a-z]+)\b", capsys.readouterr().out, re.MULTILINE))
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    named = re.findall(r"(?:^ *|`|\$ )(?:snl-bridge|python3 run\.py) ([a-z]+)", text, re.MULTILINE)
    assert set(named) - {"test", "lint", "trials", "runs", "ok"} == known
