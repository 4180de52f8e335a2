"""What a gamerunner chooses for this table: options, the game and bots."""

from bridge.games.game import spell_value
from bridge.games.registry import GAMES
from bridge.games.rules import Command, Refused
from bridge.games.show import Choice, Prompt
from bridge.inworld.room import Call, Room

MAX_BOTS = 8


def menu(room: Room, call: Call) -> None:
    table = room.table
    game = table.game if table.running else table.next_game
    values = table.venue.settings.values(game, table.changes(game))
    shown = [option for option in game.options if option.mid_game or not table.running]
    if not shown:
        raise Refused("not_mid_game")
    choices = []
    for option in shown:
        value = values[option.name]
        switched = f" {spell_value(not value)}" if isinstance(value, bool) else ""
        choices.append(Choice(option.name.replace("_", " "), f"gr set {option.name}{switched}"))
    lines = [
        f"{option.name.replace('_', ' ')}: {spell_value(values[option.name])}" for option in shown
    ]
    room.dialog(call, Prompt("\n".join(["Click an option to change it.", *lines]), choices))


def change(room: Room, call: Call) -> None:
    table = room.table
    game = table.game if table.running else table.next_game
    name, _, text = call.text.lower().partition(" ")
    option = next((option for option in game.options if option.name == name), None)
    if option is None:
        raise Refused("unknown_choice", known=", ".join(option.name for option in game.options))
    if table.running and not option.mid_game:
        raise Refused("not_mid_game")
    if not text:
        if isinstance(option.choices, range):
            room.box(call.who, f"{option.label}\nType {option.allowed()}.", call.line)
        else:
            words = map(spell_value, option.choices)
            room.dialog(call, Prompt(option.label, [Choice(w, f"{call.line} {w}") for w in words]))
        return
    value = option.read(text)
    if table.running and value != table.venue.settings.values(game, table.changes(game))[name]:
        room.announce(table.act(Command("", "set", (name, spell_value(value)))))
    else:
        room.say(f"✎ {room.name(call.who)} set “{option.label}” to {spell_value(value)}.")
    table.changes(game)[name] = value


def switch_game(room: Room, call: Call) -> None:
    table = room.table
    if table.running:
        raise Refused("game_running")
    if not call.text:
        choices = [Choice(game.title, f"gr game {key}") for key, game in GAMES.items()]
        room.dialog(call, Prompt("Which game is next?", choices))
        return
    wanted = "".join(filter(str.isalnum, call.text.lower()))
    if wanted not in GAMES:
        raise Refused("unknown_choice", known=", ".join(GAMES))
    table.choose_game(wanted)
    table.clear()
    room.say(f"★ Next: {GAMES[wanted].title}. Touch the board to join.")


def bots(room: Room, call: Call) -> None:
    counts = [str(count) for count in range(MAX_BOTS + 1)]
    if not call.text:
        choices = [Choice(count, f"gr bots {count}") for count in counts]
        room.dialog(call, Prompt("How many bots join the next game?", choices))
    elif call.text in counts:
        room.table.snapshot.bots = int(call.text)
        room.say(f"✎ Bots in the next game: {call.text}.")
    else:
        raise Refused("unknown_choice", known=f"0 to {MAX_BOTS}")
