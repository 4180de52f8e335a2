"""Dialogs and menus. Every button is made from a command that the rules call legal."""

from collections.abc import Callable, Iterable

from bridge.games.levelup.rules import answers, rounds, turn, vote
from bridge.games.levelup.rules.staircase import ABOVE, landing
from bridge.games.levelup.rules.state import OUT, TOP, UNPLACED, Player
from bridge.games.levelup.show import chat, wording
from bridge.games.levelup.show.wording import Sight, clipped, counted
from bridge.games.rules import Command
from bridge.games.show import Choice, Prompt

TEXT_BYTES = 399
LABEL_BYTES = 24
_OWN = "★"
_BACK = "question"
"""The path back to the open question."""


def prompt(stage: Sight, seat: str, path: str = "") -> Prompt | None:
    me = stage.view.player(seat)
    if me is None:
        return None
    dialogs = _Dialogs(stage, me)
    match path.split():
        case ["place", character]:
            return dialogs.levels_for(character) or dialogs.question()
        case ["card", card, *chosen] if card in me.hand and card in wording.EXPLAINED:
            return dialogs.card(card, chosen)
    return dialogs.question()


def menu(stage: Sight, seat: str) -> list[Choice]:
    me = stage.view.player(seat)
    return [Choice("My cards", "where"), *_Dialogs(stage, me).card_buttons()] if me else []


def _text(*lines: str) -> str:
    """As many of the lines as fit, the most needed first."""
    text = clipped(lines[0], TEXT_BYTES)
    for line in filter(None, lines[1:]):
        if len(f"{text}\n{line}".encode()) <= TEXT_BYTES:
            text += f"\n{line}"
    return text


def _label(name: str, before: str = "", after: str = "") -> str:
    return before + clipped(name, LABEL_BYTES - len((before + after).encode())) + after


class _Dialogs:
    def __init__(self, stage: Sight, me: Player) -> None:
        self.stage, self.setup, self.view, self.me = stage, stage.setup, stage.view, me
        self.legal = answers.legal(self.view, me.seat)
        self.asked = bool(self.legal) and me in turn.awaited(self.view)
        self.lineup = wording.own_lineup(stage, me.lineup)

    def question(self) -> Prompt | None:
        return _QUESTIONS[self.view.phase](self) if self.asked else None

    def place(self) -> Prompt:
        characters = self._own_first(args[0] for args in self._args("place"))
        return Prompt(
            _text(f"Place a character. Yours ({_OWN}) score their level.", self.lineup),
            [Choice(self._character(one), f"ask place {one}") for one in characters],
        )

    def levels_for(self, character: str) -> Prompt | None:
        levels = [level for who, level in self._args("place") if who == character]
        if not levels:
            return None
        name = self.setup.characters[int(character)]
        buttons = [self._button(f"Level {level}", "place", character, level) for level in levels]
        return Prompt(_text(f"Place {name} on which level?", self.lineup), buttons + self._back())

    def move(self) -> Prompt:
        buttons = []
        for one in self._own_first(args[0] for args in self._args("up")):
            level = ABOVE[self.view.levels[int(one)]]
            block = " ?" * bool(self.view.blocks.get(level))
            buttons.append(self._button(self._character(one, f" to {level}{block}"), "up", one))
        text = _text(
            f"Your move: take any character up a level. {_OWN} is yours; ? has a ? Block to open;"
            " 10 starts a vote.",
            self.lineup,
            *self._card_lines(),
        )
        return Prompt(text, self.card_buttons() + buttons)

    def open(self) -> Prompt:
        name = self.setup.characters[self.view.moved]
        draws = " Opening it also draws a Power Up." * (self.setup.power_ups == "block")
        text = _text(
            f"{name} has found a ? Block on level {self.view.levels[self.view.moved]}."
            f" It may hold coins, a lift or a fall, an extra turn or a lost one.{draws}",
            self.lineup,
        )
        return Prompt(text, [self._button("Open", "open"), self._button("Pass", "pass")])

    def pick(self) -> Prompt:
        name = self.setup.card_names["empty_block"]
        return Prompt(
            _text(f"{name}: choose a level to have one spot fewer this round.", self.lineup),
            [self._button(f"Level {level}", "pick", level) for (level,) in self._args("pick")],
        )

    def vote(self) -> Prompt:
        secrecy = "Vote here or on the private channel: everyone hears open chat."
        text = _text(
            f"Elect {self.setup.characters[vote.candidate(self.view)]}? All YES ends the round,"
            f" and you score {rounds.worth(self.view, self.me)}. One NO eliminates."
            f" You have {counted(self.me.no, 'NO card')}.",
            "You vote first, face up." if vote.named(self.view) else secrecy,
            self.lineup,
            *self._card_lines(),
        )
        votes = [self._button(word.upper(), word) for word in ("yes", "no") if self._args(word)]
        return Prompt(text, votes + self.card_buttons())

    def cancel(self) -> Prompt:
        text = _text(
            wording.explain(self.setup, "bob_omb"),
            f"If none is left, {self.setup.characters[vote.candidate(self.view)]} is elected"
            f" and you score {rounds.worth(self.view, self.me)}. Whose vote will you cancel?",
            self.lineup,
        )
        return Prompt(text, [*self._targets("bob_omb", []), self._button("Pass", "pass")])

    def card(self, card: str, chosen: list[str]) -> Prompt:
        buttons = self._targets(card, chosen)
        if not buttons:
            ask = "You can't play it now."
        elif chosen:
            ask = f"Swap {self.setup.characters[int(chosen[0])]} with whom?"
        else:
            ask = "Play it?" if card == "thwomp" else "On whom?"
        text = _text(wording.explain(self.setup, card), ask, self.lineup)
        return Prompt(text, buttons + self._back())

    def card_buttons(self) -> list[Choice]:
        names = self.setup.card_names
        return [Choice(_label(names[card], "Play "), f"ask card {card}") for card in self._cards()]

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
            return self._button(_label(self.setup.card_names[card], "Vote "), "play", card)
        if card in ("goomba", "bob_omb"):
            return Choice(_label(self.stage.cast.name(way[0])), f"play {card} #{way[0]}")
        character = int(way[-1])
        ends = {
            "life_mushroom": ABOVE.get(self.view.levels[character], TOP),
            "green_shell": landing(self.view, character),
        }
        label = self._character(way[-1], f" to {ends[card]}") if card in ends else ""
        return self._button(label or self._standing(way[-1]), "play", card, *way)

    def _args(self, verb: str) -> list[tuple[str, ...]]:
        return [command.args for command in self.legal if command.verb == verb]

    def _cards(self) -> list[str]:
        return list(dict.fromkeys(args[0] for args in self._args("play")))

    def _card_lines(self) -> list[str]:
        return [wording.explain(self.setup, card) for card in self._cards()]

    def _own_first(self, characters: Iterable[str]) -> list[str]:
        return sorted(set(characters), key=lambda one: (int(one) not in self.me.lineup, int(one)))

    def _character(self, character: str, after: str = "") -> str:
        number = int(character)
        return _label(self.setup.characters[number], _OWN * (number in self.me.lineup), after)

    def _standing(self, character: str) -> str:
        level = self.view.levels[int(character)]
        return self._character(character, "" if level in (OUT, UNPLACED) else f" ({level})")

    def _button(self, label: str, verb: str, *args: str) -> Choice:
        return Choice(label, chat.spell(self.stage, Command(self.me.seat, verb, args)))

    def _back(self) -> list[Choice]:
        return [Choice("Back", f"ask {_BACK}")] if self.asked else []


_QUESTIONS: dict[str, Callable[[_Dialogs], Prompt]] = {
    "place": _Dialogs.place,
    "move": _Dialogs.move,
    "open": _Dialogs.open,
    "pick": _Dialogs.pick,
    "vote": _Dialogs.vote,
    "cancel": _Dialogs.cancel,
}
