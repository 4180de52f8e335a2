import re
from dataclasses import fields, replace

import pytest

from board_art import Name, Plural, Words, alt_text, draw, heat_map, pen, text
from board_art.icons import LOOKS
from board_art.words import ENGLISH
from tests.board_art.samples import CARD, SHEET, TRACK, game, stairs


def marked(number, phrase):
    """In place of its English, a phrase has its number in brackets, and then its facts."""
    form = phrase.forms[0] if isinstance(phrase, Plural) else phrase
    return f"‹{number}›" + "".join(re.findall(r"\{\w+\}", form))


def test_every_word_is_the_callers(monkeypatch):
    words = Words(*(marked(n, field.default) for n, field in enumerate(fields(Words))))
    name, said = Name("1"), []
    ladders = tuple((foot, foot + 50) for foot in range(1, 40))
    legend = tuple((kind, "2") for kind in LOOKS)
    track = replace(TRACK, name="", legend=legend, ladders=ladders, slides=())
    blank = {"title": "3", "venue": "4", "caption": "", "words": words}

    def board(spaces, names):
        scene = game(spaces, names, track=track, **blank)
        return replace(scene, tokens=tuple(replace(t, notes="") for t in scene.tokens))

    def staircase(levels, players):
        scene = replace(stairs(levels, players), **blank)
        cast = tuple(replace(each, name="5") for each in scene.characters)
        scores = tuple(replace(each, name=name, notes="") for each in scene.scores)
        return replace(scene, characters=cast, scores=scores)

    figures = (replace(CARD.figures[0], label="6"),)
    scenes = [
        board([], [name]),
        board([100, *range(21)], [name, Name("")]),
        staircase([None, "out", *[0] * 11], 2),
        staircase([0] * 13, 0),
        replace(SHEET, headings=("7",), scores=(replace(SHEET.scores[4], name=name),), **blank),
        replace(CARD, name=name, title="", venue="", date="", figures=figures, serial="8"),
    ]
    scenes[-1] = replace(scenes[-1], words=words)
    drawable, word = text.drawable, pen.Pen.word
    monkeypatch.setattr(text, "drawable", lambda line: said.append(line) or drawable(line))
    monkeypatch.setattr(pen.Pen, "word", lambda *given: said.append(given[2]) or word(*given))
    for scene in scenes:
        draw(scene)
        said.append(alt_text(scene))
    heat_map(track, {}, words=words)

    assert not re.findall("[A-Za-z]+", " ".join(said))
    used = {int(number) for number in re.findall(r"‹(\d+)›", " ".join(said))}
    assert [field.name for n, field in enumerate(fields(Words)) if n not in used] == []


def test_a_plural_follows_its_own_rule():
    start = Plural(("{name} : {count} cœur", "{name} : {count} cœurs"), "n > 1")
    scene = game([0] * 5, words=replace(ENGLISH, alt_at_start=start))
    assert "Esme Fairweather : 0 cœur." in alt_text(scene)
    assert "Ada Quill : 4 cœurs." in alt_text(scene)


def test_a_fact_that_a_phrase_does_not_have_is_named():
    with pytest.raises(ValueError, match=r"pipe has no fact \{case\}"):
        Words(pipe="Retour à {case}")
