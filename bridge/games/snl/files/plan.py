"""A board as the editor's forms hold it. It is written as TOML, for `read_board` to judge."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import tomli_w
from pydantic import BaseModel, Field, ValidationError

from bridge.games.designer import Remark, Review
from bridge.games.game import Fault, Faults
from bridge.games.snl.files import house
from bridge.games.snl.files.board import KINDS, LONGEST_LABEL, read_board
from bridge.games.snl.rules.effects import BOX_TABLE, EFFECTS
from bridge.games.snl.rules.setup import CLOTHES, GOAL, MAX_CLOTHES, Board
from bridge.games.textfile import keyword, load, number
from bridge.text.wording import Wording

_Typed = Annotated[str, Field(max_length=1000)]

_ABOUT = {
    "ladder": "The player climbs to its top.",
    "slide": "The player goes to its foot, and loses a piece of clothing.",
    "pull": "The player pulls someone over, and asks them to pose.",
    "egg": "The player's next move counts double.",
    "box": "A die picks one of the prizes under Box.",
    "strip": "The player loses a piece of clothing.",
    "full_strip": "The player loses every piece of clothing.",
    "steal": "The player chooses someone to lose a piece of clothing.",
    "roll_again": "The player moves again.",
    "warp": "The player lands on any space from 1 to 100.",
    "blue_shell": "Whoever leads goes back 20.",
    "koopa": "The others in this row each lose a piece of clothing.",
    "goomba": "The player jumps straight up one row.",
}


class Space(BaseModel):
    kind: _Typed = ""
    """One of ours, or the id of one of the plan's effects."""
    to: _Typed = ""
    star: bool = False
    label: _Typed = ""


class OwnEffect(BaseModel):
    name: _Typed = ""
    icon: _Typed = ""
    who: _Typed = "self"
    way: _Typed = "0"
    """-1 moves back, and 1 forward."""
    steps: _Typed = "5"
    clothes: _Typed = "0"
    skips: _Typed = "0"
    roll_again: bool = False
    deck: _Typed = ""
    """The id of one of the plan's decks."""
    say: _Typed = ""


class Deck(BaseModel):
    name: _Typed = ""
    cards: str = ""
    """One to a line."""


class Plan(BaseModel):
    """Its parts are "space 14", "effect ID", "deck ID", "box" and "board".

    Numbers are text, as typed. Effects and decks have ids, so that any name may be typed for one.
    """

    name: _Typed = "Our board"
    clothes: _Typed = str(CLOTHES)
    gentle: bool = False
    spaces: Annotated[dict[int, Space], Field(max_length=GOAL)] = {}
    effects: Annotated[dict[str, OwnEffect], Field(max_length=100)] = {}
    decks: Annotated[dict[str, Deck], Field(max_length=100)] = {}
    box: Annotated[list[_Typed], Field(max_length=100)] = []
    """Empty for ours."""


def plan_of(text: str) -> dict[str, Any]:
    """A blank one for "". Raises Faults."""
    plan = _from_board(load(read_board, text).content()) if text else Plan()
    return plan.model_dump(mode="json")


def _from_board(board: Board) -> Plan:
    ids = {name: f"effect{n}" for n, name in enumerate(board.own, 1)}
    decks = {name: f"deck{n}" for n, name in enumerate(board.decks, 1)}
    return Plan(
        name=board.name,
        clothes=str(board.clothes),
        gentle=board.gentle,
        spaces={
            space: Space(
                kind=ids.get(kind := board.kinds.get(space, ""), kind),
                to=str(board.targets.get(space, "")),
                star=space in board.stars,
                label=board.labels.get(space, ""),
            )
            for space in sorted({*board.kinds, *board.stars, *board.labels})
        },
        effects={
            ids[name]: OwnEffect(
                name=name,
                icon=effect.icon,
                who=effect.who,
                way=str((effect.move > 0) - (effect.move < 0)),
                steps=str(abs(effect.move) or OwnEffect().steps),
                clothes=str(_clothes(effect.clothes)),
                skips=str(effect.skips),
                roll_again=effect.roll_again,
                deck=decks.get(effect.deck, ""),
                say=effect.say,
            )
            for name, effect in board.own.items()
        },
        decks={decks[n]: Deck(name=n, cards="\n".join(cards)) for n, cards in board.decks.items()},
        box=[ids.get(prize, prize) for prize in board.prizes],
    )


def _clothes(change: int) -> int:
    """Any change that is as large as a whole outfit is the form's "all"."""
    return (
        change if abs(change) < MAX_CLOTHES else house.NUMBERS["clothes"][0 if change < 0 else -1]
    )


def review(json: str) -> Review:
    """Raises Faults if that is no plan."""
    try:
        plan = Plan.model_validate_json(json)
    except ValidationError:
        raise Faults([Fault(0, "The editor sent no board that can be read.")]) from None
    names, decks = _keys(plan.effects), _keys(plan.decks)
    parts = {
        **{("effects", key): f"effect {id_}" for id_, key in names.items()},
        **{("decks", key): f"deck {id_}" for id_, key in decks.items()},
    }
    text = tomli_w.dumps(_table(plan, names, decks))
    warnings: list[Fault] = []
    try:
        read_board(text, warnings)
    except Faults as error:
        return Review(text, _placed(error.faults, parts), [])
    return Review(text, [], _placed(warnings, parts))


def _keys(things: Mapping[str, OwnEffect | Deck]) -> dict[str, str]:
    """By id. TOML can't hold a key twice, so one is padded, and the reader then names the clash."""
    keys: dict[str, str] = {}
    for id_, thing in things.items():
        key = thing.name.strip()
        while key in keys.values():
            key += " "
        keys[id_] = key
    return keys


def _number(typed: str) -> int | str:
    return typed if (found := number(typed)) is None else found


def _table(plan: Plan, names: Mapping[str, str], decks: Mapping[str, str]) -> dict[str, Any]:
    table: dict[str, Any] = {"name": plan.name, "clothes": _number(plan.clothes)}
    if plan.gentle:
        table["words"] = "gentle"
    if plan.box:
        table["box_table"] = [names.get(prize, prize) for prize in plan.box]
    # Under one of our own keys it would be read as that, and hide the fault of its name.
    free = {id_: name for id_, name in names.items() if keyword(name) not in house.TAKEN}
    placeable = {kind: kind for kind in KINDS} | free
    for at, space in sorted(plan.spaces.items()):
        if space.kind in KINDS and EFFECTS[space.kind].has_target:
            table.setdefault(f"{space.kind}s", {})[str(at)] = _number(space.to)
        elif space.kind in placeable:
            table.setdefault(placeable[space.kind], []).append(at)
        if space.star:
            table.setdefault("star", []).append(at)
        if space.label:
            table.setdefault("labels", {})[str(at)] = space.label
    if plan.effects:
        table["effects"] = {names[id_]: _effect(it, decks) for id_, it in plan.effects.items()}
    if plan.decks:
        table["decks"] = {
            decks[id_]: [card for line in deck.cards.split("\n") if (card := line.strip())]
            for id_, deck in plan.decks.items()
        }
    return table


def _effect(effect: OwnEffect, decks: Mapping[str, str]) -> dict[str, Any]:
    steps = _number(effect.steps or "0")
    keys = {
        "who": effect.who != "self" and effect.who,
        "move": effect.way != "0" and steps,
        "clothes": _number(effect.clothes),
        "skips": _number(effect.skips),
        "roll_again": effect.roll_again,
        "deck": decks.get(effect.deck),
        "say": effect.say.strip(),
        "icon": effect.icon,
    }
    if isinstance(steps, int) and effect.way == "-1":
        keys["move"] = -steps
    return {key: value for key, value in keys.items() if value}


def _placed(found: Iterable[Fault], parts: Mapping[Any, str]) -> list[Remark]:
    def part(about: house.Key) -> str:
        match about:
            case ("space", int(space)) if 1 <= space <= GOAL:
                return f"space {space}"
            case ("box_table", *_):
                return "box"
        return parts.get(about[:2], "board")

    return [Remark(part(f.about), f"{f.message[:1].upper()}{f.message[1:]}") for f in found]


def choices(say: Wording) -> dict[str, Any]:
    def named(kind: str) -> dict[str, str]:
        # The legend has a neutral name if the venue wants one, as in "Bull: hits the row".
        name, _, more = say.resolve(f"snl.legend.{kind}").partition(":")
        name = name if more else kind.replace("_", " ").capitalize()
        return {"name": name, "icon": EFFECTS[kind].icon, "about": _ABOUT.get(kind, "")}

    pieces = house.NUMBERS["clothes"]
    return {
        "kinds": {kind: named(kind) for kind in KINDS if kind != "star"},
        "prizes": {prize: named(prize) for prize in house.PRIZES},
        "box": BOX_TABLE,
        "own_icons": house.ICONS,
        "new": {
            "space": Space().model_dump(),
            "effect": OwnEffect().model_dump(),
            "deck": Deck().model_dump(),
        },
        "box_sides": house.BOX_SIDES,
        "outfits": list(range(1, MAX_CLOTHES + 1)),
        "clothes": [pieces[0], *range(1 - MAX_CLOTHES, MAX_CLOTHES), pieces[-1]],
        "skips": list(house.NUMBERS["skips"]),
        "longest": {"label": LONGEST_LABEL, "name": house.LONGEST_NAME, "say": house.LONGEST_SAY},
    }
