"""A table at one moment, put into words for one audience. Nothing here changes anything."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bridge.commands.outputs import Link, Menu, Outputs, Say, Tell
from bridge.commands.request import Request
from bridge.games.rules import NO_SEAT, Refused, Seat
from bridge.games.show import Choice, Prompt, Stage
from bridge.tables.match import Match
from bridge.tables.people import AvatarKey, Crowd, Person
from bridge.tables.poll import Poll
from bridge.tables.table import Table
from bridge.text.wording import DEFAULT_THEME, PRACTICE, Wording, wording


class MatchCast:
    def __init__(self, match: Match, language: str) -> None:
        self._match, self._names = match, match.names.in_language(language)
        self.name, self.art_name = self._names.name, self._names.art_name

    def find(self, text: str) -> Seat:
        match = self._match
        stage = Stage(match.setup, match.view(NO_SEAT), self._names, DEFAULT_THEME)
        rows = enumerate(match.game.show.standings(stage), 1)
        return self._names.find(text, {row.seat: row.number or place for place, row in rows})


class NotingCast(MatchCast):
    """`mentioned` has the seats whose name has been asked for."""

    def __init__(self, match: Match, language: str) -> None:
        super().__init__(match, language)
        names, mentioned = self._names, set[Seat]()

        def name(seat: Seat) -> str:
            mentioned.add(seat)
            return names.name(seat)

        self.name, self.mentioned = name, mentioned


class Place(NamedTuple):
    """What a terminal knows of where its table stands."""

    adult: bool = False
    """Whether themes other than the default are allowed."""
    referee: bool = False
    """Whether there are no pieces, so that players must be told where to stand."""
    address: str = ""
    """The bridge's, for links."""
    hears_dice: bool = False
    """Whether it can listen to a die of the venue's."""
    hud: bool = False
    """Whether the terminal hands out a HUD, when it is sent the word `hud`."""
    proven: bool = False
    """Whether it is known to be the very board that was paired, by more than its secret."""
    practice: bool = False
    """Whether people have only a web page's buttons."""


@dataclass(slots=True)
class Context:
    table: Table
    place: Place
    now: float
    language: str

    @property
    def theme(self) -> str:
        return self.table.theme(adult=self.place.adult)

    @property
    def words(self) -> Wording:
        theme = PRACTICE if self.place.practice else self.theme
        return wording(self.language, theme, self.table.is_neutral)

    @property
    def is_alone(self) -> bool:
        """Whether one person practises against bots, and so keeps nobody waiting."""
        return self.place.practice and len(self.table.party) == 1

    def reader(self, avatar: AvatarKey) -> "Context":
        """The context for words that only this person reads."""
        return self.in_language(self.table.language_of(avatar))

    def in_language(self, language: str) -> "Context":
        return self if language == self.language else replace(self, language=language)

    # The table in words

    def stage(self, seat: Seat = NO_SEAT) -> Stage[Any, Any]:
        """The match as that seat may see it now."""
        match = self.table.require_match()
        return self._stage(match, match.view(seat))

    def shown_stage(self) -> Stage[Any, Any]:
        """The match as standings and pieces show it, which after a win no longer changes."""
        match = self.table.require_match()
        return self._stage(match, match.shown_view())

    def _stage(self, match: Match, view: object) -> Stage[Any, Any]:
        cast, place = MatchCast(match, self.language), self.place
        theme, language = self.table.theme(adult=place.adult), self.language
        return Stage(
            match.setup,
            view,
            cast,
            theme,
            place.referee,
            language,
            practice=place.practice,
            look=match.record.look,
        )

    def find(self, text: str) -> Seat:
        """The seat that a typed name means. Raises Refused."""
        return MatchCast(self.table.require_match(), self.language).find(text)

    def seat_name(self, seat: Seat) -> str:
        return self.table.require_match().names.in_language(self.language).name(seat)

    def name(self, who: Person) -> str:
        """As the match calls them, unless it is over and they have taken another name."""
        match = self.table.match
        if not (match and (seat := match.seat_of(who.avatar))):
            return who.name
        own = self.table.party.get(who.avatar)
        is_renamed = own and match.winners and own.name != match.seats[seat].name
        return own.name if own and is_renamed else match.names.name(seat)

    def headline(self) -> str:
        table = self.table
        if table.pause.is_for_restore:
            return self.words("table.paused_by_restore")
        if table.pause.holders:
            return self.words("table.paused_by", names=self._pausers())
        if table.poll and not (table.question and not table.running):
            return self._poll_headline(table.poll)
        if table.halted:
            return self.explain(Refused(table.halted))
        if table.match:
            return table.game.headline(self.stage())
        if table.party:
            return self.words("table.lobby_joined", game=table.title, count=len(table.party))
        return self.words("table.lobby", game=table.title)

    def headline_within(self) -> str:
        """The headline for one who needs no invitation to join."""
        table = self.table
        if table.match or table.poll:
            return self.headline()
        return self.words("table.lobby_waiting", game=table.title, count=len(table.party))

    def _poll_headline(self, poll: Poll) -> str:
        words, party, total = self.words, self.table.party, len(poll.votes) + len(poll.expected)
        if not poll.is_check:
            return words("poll.headline", count=total - len(poll.silent), total=total)
        awaited = [self.name(party[a]) for a in (*poll.silent, *poll.expected) if a in party]
        key = "ready.headline" if 0 < len(awaited) <= 3 else "ready.headline_many"
        return words(key, count=len(poll.said(True)), total=total, names=words.all_of(awaited))

    def order(self) -> str:
        table, words = self.table, self.words
        if table.match is None:
            names = words.commas(who.name for who in table.party.values())
            return words("table.party", names=names) if names else words("table.party_empty")
        rows = table.game.show.standings(self.shown_stage())
        places = (f"{self.seat_name(row.seat)} ({row.worded or row.figure})" for row in rows)
        return words("table.order", names=words.commas(places))

    def explain(self, refusal: Refused, who: Person | None = None) -> str:
        """The table words its own refusals, and a game the rest."""
        words, key = self.words, f"refused.{refusal.reason}"
        if refusal.reason == "paused" and who and not self.table.may_resume(who, self.now):
            key = "refused.pause_held" if self.table.pause.holders else "refused.players_only"
        if key in words:
            facts = {"pausers": self._pausers(), **refusal.facts}
            return words(
                key, **{k: words.commas(v) if isinstance(v, list) else v for k, v in facts.items()}
            )
        match = self.table.require_match()
        stage = self.stage(match.seat_of(who.avatar) if who else NO_SEAT)
        return match.game.show.phrase(refusal.reason, refusal.facts, stage)

    def url(self, path: str) -> str:
        """Where a page is; "" if the venue has turned pages off."""
        base = self.place.address
        return base + path if base and self.table.venue.settings.pages else ""

    def _pausers(self) -> str:
        words, holders = self.words, self.table.pause.holders.items()
        return words.commas(name if avatar else words("table.someone") for avatar, name in holders)

    # Outputs

    def say(self, key: str, /, **facts: object) -> Say:
        """A line for the whole table. A fact may be a function of the reader's context."""
        return self.public(lambda reader: reader._phrase(key, facts))

    def say_about(self, who: Person, key: str, /, **facts: object) -> Say:
        """A line that concerns only this person, and the gamerunners."""
        return self.public(
            lambda reader: reader._phrase(key, facts), [who.avatar, *self.table.runners()]
        )

    def public(
        self, word: "Callable[[Context], str]", concerns: Collection[AvatarKey] | None = None
    ) -> Say:
        """What `word` makes of each context that someone at the table reads in."""
        table, audience = self.table, self.audience()
        concerns = audience if concerns is None else tuple(dict.fromkeys(concerns))
        others = {*map(table.language_of, [*audience, *concerns])} - {table.venue.language}
        translations = {language: word(self.in_language(language)) for language in others}
        return Say(word(self.in_language(table.venue.language)), translations, concerns)

    def audience(self) -> list[AvatarKey]:
        """The party and the gamerunners."""
        return list(dict.fromkeys([*self.table.party, *self.table.runners()]))

    def _phrase(self, key: str, facts: dict[str, object]) -> str:
        return self.words(key, **{k: v(self) if callable(v) else v for k, v in facts.items()})

    def tell(self, who: Person, key: str, /, **facts: object) -> Tell:
        return Tell(who.avatar, self.reader(who.avatar)._phrase(key, facts))

    def link(self, who: Person, key: str, path: str) -> Outputs:
        if url := self.url(path):
            yield Link(who.avatar, self.reader(who.avatar).words(key), url)

    def button(self, name: str, action: str) -> Choice:
        return Choice(self.words(f"table.button.{name}"), action)

    def menu(self, request: Request, prompt: Prompt, *footer: Choice) -> Menu:
        """A menu in answer to a request. One who owes an answer gets a way back to it."""
        avatar = request.who.avatar
        if request.word != "ask" and self.table.is_asked(avatar) and not self.table.paused:
            footer = (self.reader(avatar).button("question", "ask"), *footer)
        return Menu(avatar, prompt, footer, request.line, request.page, request.question)

    def offer_seats(self, request: Request, key: str, seats: Iterable[Seat]) -> Menu:
        """A button for each seat, which gives the request's command for it. Raises Refused."""
        reader = self.reader(request.who.avatar)
        return self._offer(request, key, {seat: reader.seat_name(seat) for seat in seats})

    def offer_people(self, request: Request, key: str, people: Mapping[AvatarKey, Person]) -> Menu:
        names = Crowd(people).names
        return self._offer(request, key, {avatar: name.display for avatar, name in names.items()})

    def _offer(self, request: Request, key: str, labels: Mapping[str, str]) -> Menu:
        if not labels:
            raise Refused("nobody_to_pick")
        choices = [Choice(label, f"{request.word} #{target}") for target, label in labels.items()]
        return self.menu(request, Prompt(self.reader(request.who.avatar).words(key), choices))
