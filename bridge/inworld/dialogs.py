"""Fit any prompt into dialogs: twelve buttons, labels that are seen whole, 511 bytes of text."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from bridge.commands.outputs import Menu
from bridge.games.show import Choice, Prompt
from bridge.inworld.ops import BUTTONS, DIALOG_BYTES
from bridge.text.fit import clean, cut, cut_middle, on_button, size
from bridge.text.names import namesakes
from bridge.text.wording import Wording

_TEXT_BOX = "!!"  # "!!llTextBox!!" on a button turns the dialog into a text box.


def page_of(menu: Menu, words: Wording) -> Prompt:
    """One dialog of a menu. Every dialog has a Pause button."""
    text, choices = menu.prompt
    if menu.is_headed:
        heading, newline, rest = text.partition("\n")
        text = cut(heading, max(DIALOG_BYTES - size(newline + rest), 9)) + newline + rest
    buttons, listed, ending = _page(
        tuple(choices), tuple(menu.footer), menu.again, menu.page, words
    )
    if listed:
        each = max(DIALOG_BYTES - size(text + ending), DIALOG_BYTES // 2) // len(listed) - 5
        ending = "".join(f"\n{n} {cut_middle(label, each)}" for n, label in listed) + ending
    return Prompt(cut(text, DIALOG_BYTES - size(ending)) + ending, buttons)


@lru_cache(maxsize=1024)  # Most dialogs have the buttons of many others.
def _page(
    offered: tuple[Choice, ...], footer: tuple[Choice, ...], again: str, page: int, words: Wording
) -> tuple[Sequence[Choice], Sequence[tuple[int, str]], str]:
    """Its buttons, the numbered labels that its text must spell out, and the text's last line."""
    footer = (*footer, Choice(words("table.button.pause"), "pause"))
    more = Choice(words("board.button.more"), "")
    choices = [Choice(clean(label) or "?", action) for label, action in offered]
    has_pages = len(choices) + len(footer) > BUTTONS
    unclear = _unclear(choices, (*footer, more) if has_pages else footer)
    numbered = list(enumerate(choices, 1))
    ending = ""
    if has_pages:
        each = BUTTONS - len(footer) - 1
        pages = -(-len(choices) // each)
        page %= pages
        numbered = numbered[page * each : (page + 1) * each]
        footer = (Choice(more.label, f"page {page + 1} {again}"), *footer)
        ending = "\n" + words("board.page", page=page + 1, pages=pages)
    if not unclear:
        buttons = [Choice(on_button(label), action) for _, (label, action) in numbered]
    else:
        buttons = [Choice(on_button(c.label, f"{n} "), c.action) for n, c in numbered]
    listed = [(n, choice.label) for n, choice in numbered if n in unclear]
    return tuple(_from_the_bottom([*buttons, *footer])), listed, ending


def _unclear(choices: Sequence[Choice], footer: Sequence[Choice]) -> set[int]:
    """The numbers of those choices that a button alone would not tell from another."""
    looks = [_look(choice.label) for choice in choices]
    uses = Counter([*looks, *(_look(choice.label) for choice in footer)])
    # A Greek letter can pass for a Latin one. Whole labels such as +1 and -1 are clear enough.
    long = {n: look for n, look in enumerate(looks, 1) if look != choices[n - 1].label.casefold()}
    return namesakes(long) | {
        number
        for number, look in enumerate(looks, 1)
        if uses[look] > 1 or look.startswith(_TEXT_BOX)
    }


def _look(label: str) -> str:
    return on_button(label).casefold()


def _from_the_bottom(buttons: list[Choice]) -> list[Choice]:
    """A viewer fills rows of three from the bottom; this makes them read from the top."""
    return [
        button for end in range(len(buttons), 0, -3) for button in buttons[max(0, end - 3) : end]
    ]
