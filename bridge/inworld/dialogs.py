"""Fit any prompt into dialogs: twelve buttons, 24 bytes a label, 511 bytes of text."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from bridge.commands.outputs import Menu
from bridge.games.show import Choice, Prompt
from bridge.inworld.ops import BUTTONS, DIALOG_BYTES, LABEL_BYTES
from bridge.text.fit import BUTTON, clean, cut, cut_middle, size, start
from bridge.text.names import namesakes
from bridge.text.wording import Wording

_SHOWN_PIXELS = 84
"""A viewer's button shows this much of its label, and cuts the rest with no mark."""

_TEXT_BOX = "!!"  # "!!llTextBox!!" on a button turns the dialog into a text box.


def page_of(menu: Menu, words: Wording) -> Prompt:
    """One dialog of a menu. Every dialog has a Pause button."""
    text, choices = menu.prompt
    return _page_of(text, tuple(choices), tuple(menu.footer), menu.again, menu.page, words)


@lru_cache(maxsize=1024)  # Most dialogs are one of a hundred that ask for a roll.
def _page_of(
    text: str,
    offered: tuple[Choice, ...],
    footer: tuple[Choice, ...],
    again: str,
    page: int,
    words: Wording,
) -> Prompt:
    footer = (*footer, Choice(words("table.button.pause"), "pause"))
    more = Choice(words("board.button.more"), "")
    choices = [Choice(clean(label) or "?", action) for label, action in offered]
    unclear = _unclear(choices, (*footer, more))
    numbered = list(enumerate(choices, 1))
    ending = ""
    if len(choices) + len(footer) > BUTTONS:
        each = BUTTONS - len(footer) - 1
        pages = -(-len(choices) // each)
        page %= pages
        numbered = numbered[page * each : (page + 1) * each]
        footer = (Choice(more.label, f"page {page + 1} {again}"), *footer)
        ending = "\n" + words("board.page", page=page + 1, pages=pages)
    if not unclear:
        buttons = [Choice(cut(label, LABEL_BYTES), action) for _, (label, action) in numbered]
    else:
        buttons = [Choice(cut(f"{n} {c.label}", LABEL_BYTES), c.action) for n, c in numbered]
        if listed := [(n, choice.label) for n, choice in numbered if n in unclear]:
            room = max(DIALOG_BYTES - size(text + ending), DIALOG_BYTES // 2)
            each = room // len(listed) - 5
            ending = "".join(f"\n{n} {cut_middle(label, each)}" for n, label in listed) + ending
    text = cut(text, DIALOG_BYTES - size(ending)) + ending
    return Prompt(text, tuple(_from_the_bottom([*buttons, *footer])))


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


@lru_cache(maxsize=1024)
def _look(label: str) -> str:
    shown = start(label, _SHOWN_PIXELS, BUTTON)
    return shown.encode()[: LABEL_BYTES - 3].decode(errors="ignore").casefold()


def _from_the_bottom(buttons: list[Choice]) -> list[Choice]:
    """A viewer fills rows of three from the bottom; this makes them read from the top."""
    return [
        button for end in range(len(buttons), 0, -3) for button in buttons[max(0, end - 3) : end]
    ]
