"""Level Up!'s part of a scenario file."""

from collections.abc import Collection, Mapping
from typing import Any, NoReturn

from bridge.games.game import Fault, Faults, read_options
from bridge.games.levelup.cards_file import OPTIONS, STANDARD, make_setup
from bridge.games.levelup.names import fold
from bridge.games.levelup.rules import Setup, State, decks, turn
from bridge.games.levelup.rules.cards import BLOCKS, KEPT_BLOCKS, POWER_UPS
from bridge.games.levelup.rules.seats import highest_bot
from bridge.games.levelup.rules.staircase import SPOTS, standing_on
from bridge.games.levelup.rules.state import (
    CHARACTERS,
    LEVELS,
    LINEUP_SIZE,
    MIDDLE,
    NO_CARDS,
    OUT,
    ROUNDS,
    Play,
    Player,
)
from bridge.games.rules import Dice, Seat

_KEYS = ("options", "cards", "players", "round", "levels", "blocks", "power_deck", "strict_secrets")
_PLAYER_KEYS = ("name", "lineup", "no", "hand", "score", "skips")


class LevelUpScenarios:
    def load(
        self, file: Mapping[str, Any], seats: Mapping[str, Seat], dice: Dice
    ) -> tuple[Setup, State]:
        _table(file, "the file", _KEYS)
        options = read_options(OPTIONS, _table(file.get("options", {}), "options"))
        setup = make_setup(options, _table(file.get("cards", {}), "cards"))
        if "power_deck" not in file:
            setup.power_ups = "never"
        if file.get("strict_secrets", True) is not True:  # Exported files have it, as true.
            _fail("strict_secrets can't be turned off: remove that line")
        entries = _list(file.get("players", []), "players")
        if len(entries) not in NO_CARDS:
            _fail(f"Level Up! takes 3 to 6 players, not {len(entries)}")
        players = [_player(setup, entry, seats, NO_CARDS[len(entries)]) for entry in entries]
        for player in players:
            player.lineup = player.lineup or decks.new_lineup(players, dice)
        state = State(
            players,
            deck=_cards(file.get("power_deck", []), "power_deck", POWER_UPS),
            round=_number(file.get("round", 1), "round", range(1, ROUNDS + 1)),
            bots=highest_bot(player.seat for player in players),
        )
        if "levels" in file:
            _stand(setup, state, file)
            state.phase, state.stays = "done", True
            turn.settle(Play(setup, state, dice))
        elif "blocks" in file:
            _fail("[blocks] needs [levels]: placing ends by laying blocks of its own")
        else:
            state.ask("place")
        return setup, state

    def report(self, setup: Setup, state: State, names: Mapping[Seat, str]) -> dict[str, Any]:
        return {
            "round": state.round,
            "order": [names[player.seat] for player in state.players],
            "players": {
                names[player.seat]: {
                    "lineup": _named(setup, player.lineup),
                    "no": player.no,
                    "hand": sorted(player.hand),
                    "score": player.score,
                    "skips": player.skips,
                    "away": player.away,
                }
                for player in state.players
            },
            "levels": {str(level): _named(setup, standing_on(state, level)) for level in LEVELS},
            "eliminated": _named(setup, standing_on(state, OUT)),
            "face_down": {str(level): len(state.blocks.get(level, ())) for level in MIDDLE},
        }

    def save(self, setup: Setup, state: State, names: Mapping[Seat, str]) -> dict[str, Any]:
        cards = {
            "characters": list(setup.characters),
            "names": dict(setup.card_names),
            "counts": dict(setup.counts),
        }
        changed = {part: value for part, value in cards.items() if value != STANDARD[part]}
        return {
            "power_deck": list(state.deck),
            "options": {"power_ups": setup.power_ups, "answer_seconds": setup.seconds},
            **({"cards": changed} if changed else {}),
            "players": [
                {"name": names[player.seat], "lineup": _named(setup, player.lineup)}
                for player in state.players
            ],
        }


def _player(setup: Setup, given: object, seats: Mapping[str, Seat], no_cards: int) -> Player:
    entry = _table(given, "a player", _PLAYER_KEYS)
    name = str(entry.get("name", ""))
    if name not in seats:
        _fail("every player needs a name")
    lineup = _characters(setup, entry.get("lineup", []), f"{name}'s lineup")
    if "lineup" in entry and not len(set(lineup)) == len(lineup) == LINEUP_SIZE:
        _fail(f"{name}'s lineup needs {LINEUP_SIZE} different characters")
    return Player(
        seats[name],
        sorted(lineup),
        _cards(entry.get("hand", []), f"{name}'s hand", KEPT_BLOCKS + POWER_UPS),
        no=_number(entry.get("no", no_cards), f"{name}'s no", range(100)),
        score=_number(entry.get("score", 0), f"{name}'s score", range(1000)),
        skips=_number(entry.get("skips", 0), f"{name}'s skips", range(100)),
    )


def _stand(setup: Setup, state: State, file: Mapping[str, Any]) -> None:
    state.levels = [OUT for _ in CHARACTERS]
    for key, given in _table(file["levels"], "levels", list(map(str, LEVELS))).items():
        characters = _characters(setup, given, f"level {key}")
        if len(characters) > SPOTS.get(int(key), len(CHARACTERS)):
            _fail(f"level {key} has no room for {len(characters)} characters")
        for character in characters:
            if state.levels[character] != OUT:
                _fail(f"{setup.characters[character]} is in [levels] twice")
            state.levels[character] = int(key)
    for key, given in _table(file.get("blocks", {}), "blocks", list(map(str, MIDDLE))).items():
        state.blocks[int(key)] = _cards(given, f"blocks of level {key}", BLOCKS)


def _named(setup: Setup, characters: list[int]) -> list[str]:
    return [setup.characters[character] for character in characters]


def _fail(message: str) -> NoReturn:
    raise Faults([Fault(0, message)])


def _only(known: Collection[str], given: Collection[Any], where: str) -> None:
    for thing in given:
        if thing not in known:
            _fail(f"{where} can't have {thing!r}; it takes {', '.join(known)}")


def _table(given: object, where: str, keys: Collection[str] = ()) -> Mapping[str, Any]:
    if not isinstance(given, Mapping):
        _fail(f"{where} must be a table")
    if keys:
        _only(keys, given, where)
    return given


def _list(given: object, where: str) -> list[Any]:
    if not isinstance(given, list):
        _fail(f"{where} must be a list")
    return list(given)


def _number(given: object, where: str, allowed: range) -> int:
    if type(given) is not int or given not in allowed:
        _fail(f"{where} takes {allowed[0]} to {allowed[-1]}, not {given!r}")
    return given


def _cards(given: object, where: str, known: Collection[str]) -> list[str]:
    cards = _list(given, where)
    _only(known, cards, where)
    return cards


def _characters(setup: Setup, given: object, where: str) -> list[int]:
    numbers = {fold(name): number for number, name in enumerate(setup.characters)}
    names = [str(name) for name in _list(given, where)]
    _only(setup.characters, [name for name in names if fold(name) not in numbers], where)
    return [numbers[fold(name)] for name in names]
