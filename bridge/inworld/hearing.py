"""Whom and what a board listens for, what its reports mean, and who is out of its earshot."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bridge.commands import dispatch, menus, poses, questions
from bridge.commands.context import Context
from bridge.commands.outputs import Outputs
from bridge.commands.request import Request
from bridge.inworld import chat, ops
from bridge.inworld.channel import Channel
from bridge.tables import seating
from bridge.tables.people import AvatarKey, Person
from bridge.tables.table import Table
from bridge.text.wording import ENGLISH, wording

OWN_PHRASES = ("down", "busy", "too_fast")
"""What the scripts say without the bridge. Their own English names the trouble more exactly."""


def understand(table: Table, request: Request) -> Request:
    """The request with its sender's name filled in, and a translated word as its command."""
    word = request.word
    if request.source == "bare":
        word = _bare_words(table, request.who.avatar).get(word, "")
    elif word not in dispatch.COMMANDS and word not in table.game.show.words:
        word = chat.translations(table).get(word, word)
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
    if request.question == table.asked and _takes_bare(ctx, who.avatar):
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


def _takes_bare(ctx: Context, avatar: AvatarKey) -> bool:
    """Whether a bare yes from this avatar can only be meant for a pose."""
    return not (ctx.table.paused or ctx.table.poll) and poses.is_asked_to_pose(ctx, avatar)


def _bare_words(table: Table, avatar: AvatarKey) -> dict[str, str]:
    """The answer that each bare word gives. One that could mean either is a no."""
    yes = chat.spoken("bare_yes", [table.language_of(avatar)])
    return dict.fromkeys(yes, "yes") | dict.fromkeys(chat.refusals(), "no")


class Hearing:
    """Only what has changed is sent."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._sent: dict[str, str] = {}
        self._listening_for: object = None
        self._party: dict[AvatarKey, Person] | None = None
        """As it was when the players and their languages were last sent."""
        self._bare: tuple[AvatarKey, str] | None = None
        """Who is asked to pose, and the operation that listens for their answer."""
        self._posing: set[AvatarKey] | None = None

    def refresh(self, ctx: Context) -> None:
        table, settings = ctx.table, ctx.table.venue.settings
        basis = table.venue, table.game.key
        if basis != self._listening_for:
            self._listening_for, self._party = basis, None
            self._send("words", ops.words(settings.channel, [*chat.listened_for(table), "hud"]))
            self._send("ignore", ops.ignore(list(table.venue.banned())))
            self._send("pauses", ops.pauses(chat.spoken("pause"), chat.spoken("resume")))
        if dict(table.party) != self._party:
            self._party = dict(table.party)
            self._send("watch", ops.watch(settings.away_beyond, table.party))
            self._send_phrases(ctx)
        self._bare = self._wanted_bare(ctx)
        if (posing := poses.posing(table)) != self._posing:
            self._posing = posing
            self._send("stops", ops.stops(posing, chat.stops()))

    def listen_for_answer(self) -> None:
        """Call once dialogs have gone out: a bare word counts only after its question's."""
        if self._bare and self._bare[0] not in self._channel.slow:
            self._send("bare", self._bare[1])
        elif not self._bare and self._sent.get("bare", ops.NO_BARE) != ops.NO_BARE:
            self._send("bare", ops.NO_BARE)

    def _wanted_bare(self, ctx: Context) -> tuple[AvatarKey, str] | None:
        table, match = ctx.table, ctx.table.match
        if match and match.question and not match.die:  # A roll is never a pose.
            for who in map(match.person, match.question.seats):
                if who and _takes_bare(ctx, who.avatar):
                    words = _bare_words(table, who.avatar)
                    return who.avatar, ops.bare(who.avatar, table.asked, words)
        return None

    def _send_phrases(self, ctx: Context) -> None:
        """In the venue's language and each player's."""
        spoken = {avatar: ctx.table.language_of(avatar) for avatar in ctx.table.party}
        codes = {"": ctx.language} | {code: code for code in spoken.values()}
        is_english = set(codes.values()) == {ENGLISH}
        self._send("languages", ops.languages({} if is_english else spoken))
        for label, code in codes.items():
            if self._sent.get(f"phrases {label}") != ctx.language:
                self._sent[f"phrases {label}"] = ctx.language
                for name in OWN_PHRASES:
                    text = "" if code == ctx.language == ENGLISH else wording(code)(f"hear.{name}")
                    self._channel.send(ops.phrase(name, label, text))

    def _send(self, what: str, operation: str) -> None:
        if self._sent.get(what) != operation:
            self._sent[what] = operation
            self._channel.send(operation)


class Earshot:
    """Players who count as present where the board can't hear them, and wear no HUD."""

    def __init__(self) -> None:
        self._far: set[AvatarKey] = set()
        self._warned: set[AvatarKey] = set()

    def place(self, far: Iterable[AvatarKey], wearers: Collection[str]) -> None:
        """`wearers` are the starts of keys."""
        self._far = {avatar for avatar in far if ops.short(avatar) not in wearers}
        self._warned &= self._far

    def warn(self, ctx: Context) -> Outputs:
        """Once each time that they walk off, with a dialog that has a Pause button."""
        table = ctx.table
        if table.match is None:
            return
        for avatar in sorted((self._far & table.party.keys()) - self._warned):
            self._warned.add(avatar)
            who = table.party[avatar]
            yield ctx.tell(who, "hear.far")
            if table.paused or not table.is_asked(avatar):
                yield from menus.own_menu(ctx, Request(who, "menu"))
