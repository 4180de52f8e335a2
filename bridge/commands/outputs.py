"""What commands give a terminal to show. Text is already worded for its reader, at any length."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from bridge.commands.request import Request
from bridge.games.show import Choice, Cue, Prompt, Trail
from bridge.tables.people import AvatarKey


class Say(NamedTuple):
    """A line for everyone, in the venue's language."""

    text: str
    translations: Mapping[str, str] = MappingProxyType({})
    """By language, for those at the table who read another."""
    concerns: Collection[AvatarKey] = ()
    """Who must not miss it for being in a language that they don't read."""


class Tell(NamedTuple):
    to: AvatarKey
    text: str
    refused: bool = False
    """Whether it says why their command was turned down."""


class Menu(NamedTuple):
    """A prompt with buttons. It takes the place of any other that its reader has open."""

    to: AvatarKey
    prompt: Prompt
    footer: Sequence[Choice]
    """Buttons that every page has."""
    again: str
    """The command that shows this menu anew. A terminal turns pages with "page N COMMAND"."""
    page: int = 0
    question: int = 0
    """To be handed back as `Request.question`."""
    is_question: bool = False
    """Whether it is the game's open question, which goes ahead of other menus."""
    is_headed: bool = False
    """Whether its first line is a heading, which is to be cut short before the rest is."""


class TextBox(NamedTuple):
    """What is typed into it comes back as a command, after `action`."""

    to: AvatarKey
    text: str
    action: str


class Link(NamedTuple):
    to: AvatarKey
    text: str
    url: str
    title: str = ""
    """If given, the terminal also offers to open the link."""
    secret: bool = False
    """Whether it must only be offered, and never said, since attachments can hear chat."""


class Prize(NamedTuple):
    """A winner may be given the venue's keepsake."""

    to: AvatarKey


class LookAround(NamedTuple):
    """The terminal should say who is near, through `runner.looked_around`."""

    then: Request | None
    names: Sequence[str] | None = ()
    """Beside gamerunners, only those who share a word with one of these. None for everyone."""


class Paused(NamedTuple):
    """This person has said PAUSE, which ends their animation whichever table it is from."""

    avatar: AvatarKey


class Forgotten(NamedTuple):
    """The terminal must drop this person's name too."""

    avatar: AvatarKey


class Measure(NamedTuple):
    """A board should say again what it is made of."""


Output = (
    Say
    | Tell
    | Menu
    | TextBox
    | Link
    | Trail
    | Cue
    | Prize
    | LookAround
    | Paused
    | Forgotten
    | Measure
)
Outputs = Iterator[Output]
