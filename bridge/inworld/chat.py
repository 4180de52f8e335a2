"""Which chat is a command: the words that a board listens for, and what each means."""

import re
import unicodedata
from collections.abc import Container, Iterable
from dataclasses import replace
from functools import cache
from itertools import groupby

from bridge.commands import attachments, dispatch, poses, questions
from bridge.commands.context import Context
from bridge.commands.outputs import Outputs
from bridge.commands.request import Request, Said, split
from bridge.games.show import Word
from bridge.tables import seating
from bridge.tables.people import AvatarKey
from bridge.tables.table import Table
from bridge.text.fit import size
from bridge.text.wording import ENGLISH, Wording, languages, wording

_TRANSLATED = ("yes", "no", "stop")
_ANSWERED_FROM_AFAR = ("yes", "no", "accept", "afk", "back", "resume", "pose")
"""A HUD may not say these, or not always, but one who types them should hear so."""

_SPEECH = re.compile('[:"“„«「『]')
"""What may follow a speaker's name."""

_WIDE = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def _script(letter: str) -> int:
    """As `gist` in lsl/ears.lsl: 1 for an alphabet, 2 for East Asian writing, else 0."""
    code = ord(letter)
    if 0x3040 < code < 0xD7A4 or 0xFF65 < code < 0xFFA0:
        return 2
    return int((letter.isascii() and letter.isalnum()) or 0xBF < code < 0x2000)


def _runs(text: str) -> list[str]:
    runs = groupby(text.translate(_WIDE), _script)
    return ["".join(letters) for script, letters in runs if script]


def _words(text: str) -> list[str]:
    return _runs(text.lower())


@cache
def _listed(words: Wording, key: str) -> tuple[str, ...]:
    """A phrase's words. An entry that is not one word could never be heard."""
    entries = re.split("[,、]", unicodedata.normalize("NFKC", words(f"hear.{key}")))
    return tuple(entry[0] for entry in map(_words, entries) if len(entry) == 1)


def spoken(key: str, codes: Iterable[str] = ()) -> list[str]:
    """The words under `hear.KEY` in English and these languages, or else in all of them."""
    codes = ENGLISH, *(codes or languages())
    return list(dict.fromkeys(word for code in codes for word in _listed(wording(code), key)))


def refusals() -> list[str]:
    """The words of all languages that turn a pose down or end one, with no slash."""
    return list(dict.fromkeys([*spoken("bare_no"), *spoken("stop")]))


def stops() -> list[str]:
    """Those words for the scripts, shortest first. "~": as a whole line. "*": at either end."""
    alone = spoken("bare_no")
    return [("~" if word in alone else "*") + word for word in sorted(refusals(), key=size)]


def translations(table: Table) -> dict[str, str]:
    """Other words for this table's yes, no and stop, each with the command that it stands for."""
    own = dispatch.typed_words(table)
    known = (command for command in _TRANSLATED if command in own)
    return {word: command for command in known for word in spoken(command) if word not in own}


def listened_for(table: Table) -> list[str]:
    """The words that a board relays. "+": send the rest of the line too. "!": never drop it."""
    own = dispatch.typed_words(table)
    words = own | {word: own[command] for word, command in translations(table).items()}
    return [name + _mark(word) for name, word in words.items()]


def _mark(word: Word) -> str:
    return "+" if word.takes_text else "!" * word.lasting


def relayed_from_afar(table: Table) -> list[str]:
    """What HUDs and stands pass on beside a PAUSE: "/word", ":word" for an emote, and `stops`."""
    own = dispatch.typed_words(table)
    words = [word for word in (*attachments.FOR_PLAYERS, *_ANSWERED_FROM_AFAR) if word in own]
    return [":resume", *(f"/{word}" for word in (*words, *translations(table))), *stops()]


def overheard(line: str, channel: int, words: Container[str], posing: bool = False) -> Said | None:
    """A line as it is typed into a viewer; None if a board would keep it to itself.

    `words` are those of `listened_for`. A bare answer to a question is not heard here.
    """
    if private := re.fullmatch(rf"\s*/{channel}(?!\d) */?(.*)", line, re.DOTALL):
        line = f"/{private[1]}"
    line = line.strip().translate(_WIDE)
    is_command = bool(re.match(r"/|[\W_]*/[^\W\d]", line))
    is_emote = is_command and _words(line)[:1] == ["me"]
    is_talk = is_emote or not is_command
    speech = line[line.lower().index("me") + 2 :] if is_emote else line
    typed = _runs(speech) or [""]
    first, last = typed[0].lower(), typed[-1].lower()
    after_name = next(filter(None, map(_words, reversed(_SPEECH.split(speech)))), [""])
    only = last if set(after_name) == {last} else ""
    is_called = bool(only) or typed[-1] == last.upper()
    if first in spoken("pause") or (is_talk and is_called and last in spoken("pause")):
        return Said("pause")
    if posing and is_talk and {f"*{first}", f"*{last}", f"~{only}"} & set(stops()):
        return Said("stop")
    if first in spoken("resume") and is_command:
        return Said("resume")
    if not line.startswith("/"):
        return None
    word, text = split(line[1:].partition("\n")[0])
    word = word.rstrip(".!。")
    if f"{word}+" in words:
        return Said(word, text)
    if word in words or f"{word}!" in words:
        return Said(word)
    return Said(stem) if word.isalnum() and (stem := f"{word[:3]}*") in words else None


def understand(table: Table, request: Request) -> Request:
    """The request with its sender's name filled in, and a translated word as its command."""
    word = request.word
    if request.source == "bare":
        word = bare_words(table, request.who.avatar).get(word, "")
    elif word not in dispatch.COMMANDS and word not in table.game.show.words:
        word = translations(table).get(word, word)
    who = seating.recognise(table, request.who)
    return (
        request
        if (word, who) == (request.word, request.who)
        else replace(request, word=word, who=who)
    )


def take_bare(ctx: Context, request: Request) -> Outputs:
    """Act on a word that has no slash. It may have been said to anyone, so a yes only asks again.

    One that comes too late is ignored as talk.
    """
    table, who = ctx.table, request.who
    if request.question == table.asked and takes_bare(ctx, who.avatar):
        if request.word == "yes":
            table.refill_clock(ctx.now)
            yield ctx.tell(who, "hear.click_yes")
            yield from questions.put(ctx, who.avatar)
        elif request.word == "no":
            yield from dispatch.run(ctx, request)
    if request.word == "no" and poses.is_posing(table, who.avatar):
        yield from dispatch.run(ctx, replace(request, word="stop"))
        if not poses.is_posing(table, who.avatar):
            yield ctx.tell(who, "hear.took_stop")


def takes_bare(ctx: Context, avatar: AvatarKey) -> bool:
    """Whether a bare yes from this avatar can only be meant for a pose."""
    return not (ctx.table.paused or ctx.table.poll) and poses.is_asked_to_pose(ctx, avatar)


def bare_words(table: Table, avatar: AvatarKey) -> dict[str, str]:
    """The answer that each bare word gives. One that could mean either is a no."""
    yes = spoken("bare_yes", [table.language_of(avatar)])
    return dict.fromkeys(yes, "yes") | dict.fromkeys(refusals(), "no")
