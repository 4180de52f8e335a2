"""Dialogs and menus. Every button is made from a command that the rules call legal."""

from collections.abc import Callable, Iterable

from bridge.games.levelup.rules import answers, rounds, turn, vote
from bridge.games.levelup.rules.staircase import ABOVE, landing
from bridge.games.levelup.rules.state import OUT, TOP, UNPLACED, Player
from bridge.games.levelup.show import chat, describe
from bridge.games.levelup.show.describe import LevelUpStage, sentences
from bridge.games.rules import Command, Seat
from bridge.games.show import Choice, Prompt
from bridge.text.fit import cut, on_button, size

TEXT_BYTES = 399
_OWN = "★"
_BACK = "question"
"""The path back to the open question."""


def prompt(stage: LevelUpStage, seat: Seat, path: str = "") -> Prompt | None:
    me = stage.view.player(seat)
    if me is None:
        return None
    dialogs = _Dialogs(stage, me)
    match path.split():
        case ["place", character]:
            return dialogs.levels_for(character) or dialogs.question()
        case ["card", card, *chosen] if card in me.hand:
            return dialogs.card(card, chosen)
    return dialogs.question()


def menu(stage: LevelUpStage, seat: Seat) -> list[Choice]:
    me = stage.view.player(seat)
    if me is None:
        return []
    return [Choice(stage.say("levelup.button.cards"), "where"), *_Dialogs(stage, me).card_buttons()]


def _text(*lines: str) -> str:
    """As many of the lines as fit, the most needed first."""
    text = cut(lines[0], TEXT_BYTES)
    for line in filter(None, lines[1:]):
        if size(f"{text}\n{line}") <= TEXT_BYTES:
            text += f"\n{line}"
    return text


class _Dialogs:
    def __init__(self, stage: LevelUpStage, me: Player) -> None:
        self.stage, self.setup, self.view, self.me = stage, stage.setup, stage.view, me
        self.say = stage.say
        self.legal = answers.legal(self.view, me.seat)
        self.asked = bool(self.legal) and me in turn.awaited(self.view)
        self.lineup = describe.own_lineup(stage, me.lineup)

    def question(self) -> Prompt | None:
        return _QUESTIONS[self.view.phase](self) if self.asked else None

    def place(self) -> Prompt:
        characters = self._own_first(args[0] for args in self._args("place"))
        return Prompt(
            _text(self.say("levelup.ask.place"), self.lineup),
            [Choice(self._character(one), f"ask place {one}") for one in characters],
        )

    def levels_for(self, character: str) -> Prompt | None:
        levels = [level for who, level in self._args("place") if who == character]
        if not levels:
            return None
        name = self.setup.characters[int(character)]
        buttons = [self._level(level, "place", character) for level in levels]
        text = _text(self.say("levelup.ask.level", character=name), self.lineup)
        return Prompt(text, buttons + self._back())

    def move(self) -> Prompt:
        ends = {
            one: ABOVE[self.view.levels[int(one)]]
            for one in self._own_first(args[0] for args in self._args("up"))
        }
        buttons = [self._button(self._character(one, "to", ends[one]), "up", one) for one in ends]
        piles = [str(level) for level in sorted(set(ends.values())) if self.view.blocks.get(level)]
        blocks = self.say("levelup.ask.blocks", levels=self.say.all_of(piles), count=len(piles))
        ask = sentences(self.say("levelup.ask.move"), blocks if piles else "")
        text = _text(ask, self.lineup, *self._card_lines())
        return Prompt(text, self.card_buttons() + buttons)

    def open(self) -> Prompt:
        name = self.setup.characters[self.view.moved]
        found = self.say(
            "levelup.ask.open", character=name, level=self.view.levels[self.view.moved]
        )
        draws = self.say("levelup.ask.open_draws") if self.setup.power_ups == "block" else ""
        text = _text(sentences(found, draws), self.lineup)
        return Prompt(text, [self._word("open"), self._word("pass")])

    def pick(self) -> Prompt:
        name = describe.card_name(self.stage, "empty_block")
        return Prompt(
            _text(self.say("levelup.ask.pick", card=name), self.lineup),
            [self._level(level, "pick") for (level,) in self._args("pick")],
        )

    def vote(self) -> Prompt:
        first = vote.named(self.view)
        text = _text(
            sentences(
                self._stakes("levelup.ask.vote"), self.say("levelup.no_cards", count=self.me.no)
            ),
            self.say("levelup.ask.vote_first" if first else "levelup.ask.vote_secretly"),
            self.lineup,
            *self._card_lines(),
        )
        votes = [self._word(word) for word in ("yes", "no") if self._args(word)]
        return Prompt(text, votes + self.card_buttons())

    def cancel(self) -> Prompt:
        if "bob_omb" not in self.me.hand:
            return Prompt(self.say("levelup.ask.last_call"), [self._word("pass")])
        text = _text(
            describe.explain(self.stage, "bob_omb"),
            self._stakes("levelup.ask.cancel"),
            self.lineup,
        )
        return Prompt(text, [*self._targets("bob_omb", []), self._word("pass")])

    def card(self, card: str, chosen: list[str]) -> Prompt:
        buttons = self._targets(card, chosen)
        if not buttons:
            ask = self.say("levelup.ask.not_now")
        elif chosen:
            ask = self.say("levelup.ask.swap", character=self.setup.characters[int(chosen[0])])
        else:
            ask = self.say("levelup.ask.play" if card == "thwomp" else "levelup.ask.target")
        text = _text(describe.explain(self.stage, card), ask, self.lineup)
        return Prompt(text, buttons + self._back())

    def card_buttons(self) -> list[Choice]:
        return [Choice(self._card("play", card), f"ask card {card}") for card in self._cards()]

    def _card(self, form: str, card: str) -> str:
        hand = tuple(describe.card_name(self.stage, one) for one in self.me.hand)
        before, after = self._around(form)
        return on_button(describe.card_name(self.stage, card), before, after, hand)

    def _targets(self, card: str, chosen: list[str]) -> list[Choice]:
        ways = [args[1:] for args in self._args("play") if args[0] == card]
        if card == "warp_pipe" and not chosen:
            return [
                Choice(self._standing(one), f"ask card {card} {one}")
                for one in self._own_first(way[0] for way in ways)
            ]
        return [self._target(card, way) for way in ways if list(way[:-1]) == chosen]

    def _target(self, card: str, way: tuple[str, ...]) -> Choice:
        if not way:
            return self._button(self._card("vote", card), "play", card)
        if card in ("goomba", "bob_omb"):
            return Choice(self.stage.cast.name(Seat(way[0])), f"play {card} #{way[0]}")
        character = int(way[-1])
        ends = {
            "life_mushroom": ABOVE.get(self.view.levels[character], TOP),
            "green_shell": landing(self.view, character),
        }
        label = self._character(way[-1], "to", ends[card]) if card in ends else ""
        return self._button(label or self._standing(way[-1]), "play", card, *way)

    def _args(self, verb: str) -> list[tuple[str, ...]]:
        return [command.args for command in self.legal if command.verb == verb]

    def _cards(self) -> list[str]:
        return list(dict.fromkeys(args[0] for args in self._args("play")))

    def _card_lines(self) -> list[str]:
        return [describe.explain(self.stage, card) for card in self._cards()]

    def _own_first(self, characters: Iterable[str]) -> list[str]:
        return sorted(set(characters), key=lambda one: (int(one) not in self.me.lineup, int(one)))

    def _stakes(self, key: str) -> str:
        """A phrase about the character on top, and what its election would score."""
        name = self.setup.characters[vote.candidate(self.view)]
        return self.say(key, character=name, points=rounds.worth(self.view, self.me))

    def _around(self, form: str, level: int = 0) -> list[str]:
        """What the phrase `levelup.button.FORM` has before the name, and after it."""
        return self.say(f"levelup.button.{form}", name="\n", level=level).split("\n")

    def _character(self, character: str, form: str = "", level: int = 0) -> str:
        number, names = int(character), tuple(self.setup.characters)
        before, after = self._around(form, level) if form else ("", "")
        return on_button(names[number], _OWN * (number in self.me.lineup) + before, after, names)

    def _standing(self, character: str) -> str:
        level = self.view.levels[int(character)]
        return self._character(character, "" if level in (OUT, UNPLACED) else "on", level)

    def _word(self, verb: str) -> Choice:
        return self._button(self.say(f"levelup.button.{verb}"), verb)

    def _level(self, level: str, verb: str, *args: str) -> Choice:
        return self._button(self.say("levelup.button.level", level=level), verb, *args, level)

    def _button(self, label: str, verb: str, *args: str) -> Choice:
        return Choice(label, chat.spell(self.stage, Command(self.me.seat, verb, args)))

    def _back(self) -> list[Choice]:
        return [Choice(self.say("levelup.button.back"), f"ask {_BACK}")] if self.asked else []


_QUESTIONS: dict[str, Callable[[_Dialogs], Prompt]] = {
    "place": _Dialogs.place,
    "move": _Dialogs.move,
    "open": _Dialogs.open,
    "pick": _Dialogs.pick,
    "vote": _Dialogs.vote,
    "cancel": _Dialogs.cancel,
}
