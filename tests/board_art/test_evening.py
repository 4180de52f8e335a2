import pytest

from board_art import Award, EveningCard, Name, Placing, Size, alt_text, draw, evening
from board_art.page import LAYOUTS


def card(people, awards):
    placings = tuple(Placing(Name(f"Name {n}"), n + 1, f"{n} points") for n in range(people))
    given = tuple(Award(f"Award {n}", (Name("Ann"), Name("Bob")), "why") for n in range(awards))
    return EveningCard("Standings", "The Venue", "1 May 2027", "3 games", placings, given)


@pytest.mark.parametrize("size", [Size.SQUARE, Size.PREVIEW])
@pytest.mark.parametrize(("people", "awards"), [(0, 0), (2, 1), (20, 3), (60, 8)])
def test_any_party_fits_on_the_card(monkeypatch, size, people, awards):
    written, write = {}, evening.write

    def note(image, at, text, *style, **more):
        written[text] = at
        return write(image, at, text, *style, **more)

    monkeypatch.setattr(evening, "write", note)
    width, height = draw(card(people, awards), size).size
    assert (width, height) == LAYOUTS[size].pixels
    assert all(40 < x < width - 40 and 40 < y < height - 40 for x, y in written.values())
    if size is Size.SQUARE:
        named = sum(text.startswith("Name") for text in written)
        assert named == people or f"{people - named} more" in written
        assert named >= min(people, 14 if awards > 3 else 20)


def test_its_alt_text_has_every_place_and_award():
    assert alt_text(card(2, 1)) == (
        "Standings at The Venue. 1 May 2027, 3 games. 1. Name 0 (0 points). 2. Name 1 (1 points). "
        "Award 0: Ann, Bob (why)."
    )
