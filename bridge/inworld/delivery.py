"""Outputs as chat and dialogs, and which of those who are waited for have a dialog open."""

from collections.abc import Hashable

from bridge.commands import questions
from bridge.commands.attachments import is_only_a_roll
from bridge.commands.context import Context
from bridge.commands.narration import MARK
from bridge.commands.outputs import Link, Menu, Output, Prize, Say, Tell, TextBox
from bridge.games.show import Choice, Prompt
from bridge.inworld import dialogs, ops
from bridge.inworld.channel import Channel
from bridge.tables.people import AvatarKey
from bridge.tables.table import Table
from bridge.text.fit import size, split


def _parts(line: str) -> list[str]:
    """A crowd can make a move's line too long for chat, and each part needs its mark."""
    if size(line) <= ops.CHAT_BYTES or not line.startswith(MARK):
        return [line]
    return [MARK + part for part in split(line.removeprefix(MARK), ops.CHAT_BYTES - size(MARK))]


class Delivery:
    def __init__(self, channel: Channel, table: Table) -> None:
        self._channel = channel
        self._awaited = questions.awaited(table)
        self._prompted: set[AvatarKey] = set()
        """Who has their question's dialog, or another that they asked for since."""
        self._browsing: set[AvatarKey] = set()
        """Whose latest dialog is not the first page of their question."""
        self._by_hud: set[AvatarKey] = set()
        """Who was last left to roll by their HUD."""
        self._reminded: set[AvatarKey] = set()
        self._on_screen: dict[AvatarKey, Hashable] = {}
        """Whose latest dialog is unanswered and belongs to a question, and to which."""

    def send(self, ctx: Context, output: Output) -> None:
        channel = self._channel
        match output:
            case Say(text, translations, concerns):
                for part in _parts(text):
                    channel.send(*ops.say(part))
                for to in concerns if translations else ():
                    if (own := translations.get(ctx.table.language_of(to), text)) != text:
                        channel.send(*(op for part in _parts(own) for op in ops.tell(to, part)))
            case Tell(to, text):
                channel.send(*ops.tell(to, text))
            case Menu(to):
                self._show(ctx, output, questions.awaited(ctx.table).get(to))
            case TextBox(to, text, action):
                channel.send_slow(to, ops.box(to, text, action))
                self._prompted.add(to)
                self._browsing.add(to)
                self._on_screen.pop(to, None)
            case Link(to, text, url, title, secret=True):
                channel.send(*ops.tell(to, text))
                channel.send_slow(f"secret {to}", ops.url(to, title, url))
            case Link(to, text, url, title):
                channel.send(*ops.tell(to, f"{text} {url}"))
                if title:
                    channel.send_slow(f"link {to}", ops.url(to, title, url))
            case Prize(to):
                if items := [item for item in channel.facts.objects if "token" in item.lower()]:
                    channel.send_slow(f"prize {to}", ops.give(to, items[0]))

    def _show(self, ctx: Context, menu: Menu, asked: Hashable) -> None:
        """`asked` is what its reader is awaited for, if anything."""
        to = menu.to
        shown = dialogs.page_of(menu, ctx.reader(to).words)
        self._channel.send_slow(to, ops.menu(to, menu.question, *shown), first=menu.is_question)
        self._prompted.add(to)
        at_question = menu.is_question and not menu.page
        (self._browsing.discard if at_question else self._browsing.add)(to)
        self._on_screen.pop(to, None)
        if asked and menu.again.startswith(("ask", "poll")):
            self._on_screen[to] = asked

    def closed(self, avatar: AvatarKey) -> None:
        """A click closes a dialog."""
        self._prompted.discard(avatar)
        self._on_screen.pop(avatar, None)

    def follow(self, table: Table) -> None:
        """Whoever has been asked something new since the last change needs a dialog again."""
        was, now = self._awaited, questions.awaited(table)
        self._prompted = {a for a in self._prompted if a in now and now[a] == was.get(a)}
        self._browsing &= self._prompted
        self._reminded &= self._prompted
        self._awaited = now

    def remind(self) -> None:
        """The silent need their dialog again, unless it would replace one that they chose."""
        self._prompted &= self._browsing
        self._reminded = set(self._awaited)

    def put_questions(self, ctx: Context, wearers: set[AvatarKey]) -> None:
        """One who wears a HUD needs no dialog to roll, unless they are silent or take it off."""
        self._prompted -= self._by_hud - wearers
        self._by_hud &= wearers
        rolling = wearers - self._reminded
        for avatar, asked in self._awaited.items():
            if avatar not in self._prompted:
                self._prompted.add(avatar)
                for menu in questions.put(ctx, avatar):
                    if avatar in rolling and is_only_a_roll(menu):
                        self._by_hud.add(avatar)
                        self.send(ctx, Tell(avatar, menu.prompt.text))
                    else:
                        self._show(ctx, menu, asked)
        if not ctx.table.paused:
            self._replace_dead(ctx, wearers)

    def _replace_dead(self, ctx: Context, wearers: set[AvatarKey]) -> None:
        """A script can't close a dialog, so one that no turn will replace gets a notice."""
        match = ctx.table.match
        for avatar in [a for a, asked in self._on_screen.items() if asked != self._awaited.get(a)]:
            if not (match and ctx.table.running and match.plays(avatar)) or avatar in wearers:
                del self._on_screen[avatar]
                words = ctx.reader(avatar).words
                notice = Prompt(words("hud.closed"), [Choice(words("hud.button.close"), "")])
                shown = dialogs.page_of(Menu(avatar, notice, (), ""), words)
                self._channel.send_slow(avatar, ops.menu(avatar, 0, *shown))
