"""An operator adds or corrects a language without touching code."""

import os
import subprocess
import sys

import pytest

from bridge.cli import main

LOBBY = 'msgid "{game}: touch to join."\nmsgstr ""'
SAY = """
from bridge.text.wording import languages, wording
print("it" in languages(), wording("it")("table.lobby", game="G"), wording("it")("table.someone"))
"""


@pytest.fixture
def italian(tmp_path):
    assert main(["language", "write", "it", str(tmp_path)]) == 0
    file = tmp_path / "it" / "messages.po"

    def translate(text, encoding="utf-8", newline="\n"):
        filled = file.read_text("utf-8").replace(LOBBY, f'{LOBBY[:-2]}"{text}"')
        file.write_text(filled, encoding, errors="replace", newline=newline)
        return file

    return translate


def said(folder):
    env = os.environ | {"SNL_LANGUAGES": str(folder), "PYTHONIOENCODING": "utf-8"}
    return subprocess.check_output([sys.executable, "-c", SAY], env=env, encoding="utf-8").strip()


@pytest.mark.parametrize("saved", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_new_language_is_used_and_what_it_lacks_is_english(italian, tmp_path, saved):
    italian("{game}: tocca, così entri.", *saved)
    assert said(tmp_path) == "True G: tocca, così entri. someone"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("{gioco}", "has {gioco}, but can only have {game}"),
        ("{game.__class__}", "can only have {game}"),
        ("{game", "a brace without its partner"),
    ],
)
def test_a_phrase_that_would_fail_is_named_and_left_out(italian, tmp_path, capsys, text, fault):
    italian(text)
    assert main(["language", "check", str(tmp_path)]) == 1
    assert fault in capsys.readouterr().out
    assert said(tmp_path) == "True G: touch to join. someone"


def test_writing_again_keeps_translations_and_marks_those_whose_english_changed(italian, tmp_path):
    file = italian("{game}: tocca.")
    before = file.read_text("utf-8")
    assert main(["language", "write", "it", str(tmp_path)]) == 0
    assert file.read_text("utf-8") == before
    file.write_text(before.replace('{game}: touch to join."', 'Older."'), "utf-8")
    assert main(["language", "write", "it", str(tmp_path)]) == 0
    assert '#, fuzzy\nmsgctxt "table.lobby"\n' in file.read_text("utf-8")


def test_a_broken_file_is_not_written_over(italian, tmp_path, capsys):
    file = italian("così", "cp1252")
    before = file.read_bytes()
    assert main(["language", "write", "it", str(tmp_path)]) == 2
    assert "save it as UTF-8" in capsys.readouterr().err
    assert file.read_bytes() == before
