"""A venue's own effects and cards, in words."""

from collections.abc import Iterator

from bridge.games.snl.rules.effects import Effect
from bridge.games.snl.rules.setup import MAX_CLOTHES, Board
from bridge.text.fit import cut, inert
from bridge.text.wording import Wording

_SAY_BYTES = 400


def title(name: str) -> str:
    """What players read for the name of one of the venue's effects."""
    words = " ".join(name.replace("_", " ").split())
    return inert(words[:1].upper() + words[1:])


def _parts(effect: Effect, say: Wording) -> Iterator[str]:
    if effect.move:
        yield say("snl.house.forward" if effect.move > 0 else "snl.house.back", n=abs(effect.move))
    if effect.clothes:
        key = "snl.house.regain" if effect.clothes > 0 else "snl.house.lose"
        count = abs(effect.clothes)
        yield say(key, count=count) if count < MAX_CLOTHES else say(f"{key}_all")
    if effect.skips:
        yield say("snl.house.skips", count=effect.skips)


def befalls(board: Board, name: str, say: Wording) -> list[str]:
    """What an effect does to each whom it affects."""
    effect = board.own[name]
    deals = board.themed(say.theme).deals(name)
    return [*_parts(effect, say), *([say("snl.house.card")] if deals else [])]


def legend(board: Board, name: str, say: Wording) -> str:
    """Such as "Curse (leader): back 10". It has none of the venue's words but the name."""
    effect, parts, called = board.own[name], befalls(board, name, say), title(name)
    if parts and effect.who != "self":
        called = say("snl.house.whom", effect=called, who=say(f"snl.house.who_{effect.who}"))
    if effect.roll_again:
        parts.append(say("snl.house.again" if effect.who == "self" else "snl.house.you_again"))
    return say("snl.house.legend", effect=called, list=say.commas(parts)) if parts else called


def said(board: Board, name: str, player: str, say: Wording) -> str:
    """An effect's `say`, marked as the venue's; "" in a theme that it may not suit."""
    text = inert(board.themed(say.theme).own[name].say).replace("{player}", player)
    return text and say("snl.say.said", text=cut(text, _SAY_BYTES))


def card(board: Board, name: str, number: int, say: Wording) -> str:
    """A region's rating can change in a game, and with it the theme."""
    deck = board.themed(say.theme).decks.get(board.own[name].deck)
    if deck is None:
        return say("snl.house.card_hidden")
    return say("snl.house.your_card", effect=title(name), text=inert(deck[number]))
