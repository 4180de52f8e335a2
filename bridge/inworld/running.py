"""The gamerunner's commands: `/gr ...`, from chat, the touch menu or the HUD."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bridge.games.game import Faults
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.inworld import chat, options, pausing, polls, stewarding
from bridge.inworld.room import Call, Room
from bridge.tables import rounds
from bridge.tables.people import Person
from bridge.tables.settings import DEFAULT_THEME

ORDINARY_CONFIRMS = {
    "again": "End this game with no winner, and start a new round with the same players?",
    "end": "End this game with no winner?",
}


def run(room: Room, call: Call) -> None:
    if not room.table.is_runner(call.who):
        raise Refused("runners_only")
    word, text = chat.command(call.text)
    own = room.table.game.show.runner_words
    call = replace(call, word=f"gr {word}".strip(), text=text, tag=0)
    try:
        if word in COMMANDS:
            COMMANDS[word](room, call)
        elif word in own:
            _game_command(room, call, word)
        else:
            raise Refused(
                "unknown_runner_command", known=", ".join(filter(None, [*COMMANDS, *own]))
            )
    except Faults as faults:
        raise Refused("bad_setting", fault=faults.faults[0]) from None


def check_hud(room: Room, call: Call) -> None:
    """Any attachment can copy a HUD's messages, so they never answer for the wearer as a player."""
    if not room.table.is_runner(call.who):
        raise Refused("runners_only")
    if call.word not in ("gr", "resume"):
        raise Refused("hud_only_runs")


def wear_hud(room: Room, call: Call) -> None:
    room.hud_asked.add(call.who.avatar)
    if room.table.is_runner(call.who):
        room.add_hud(call.who)


def buttons(room: Room) -> list[Choice]:
    """The common acts, for the HUD and the menu."""
    own = [
        Choice(entry.label, f"gr {'confirm ' * bool(entry.confirm)}{word}")
        for word, entry in room.table.game.show.runner_words.items()
    ]
    return [
        Choice("Start", "gr start"),
        Choice("New round", "gr confirm again"),
        Choice("Skip turn", "gr skip"),
        Choice("Undo", "gr undo"),
        Choice("Order", "gr order"),
        Choice("Options", "gr options"),
        *own,
        Choice("Give token", "gr token"),
        Choice("Remove", "gr remove"),
        Choice("Ban", "gr ban"),
        Choice("Lift ban", "gr unban"),
        Choice("Post picture", "gr post"),
        Choice("Hand over", "gr hand"),
    ]


def meet(room: Room, people: Sequence[Person]) -> None:
    """The board has looked around. A list of people that lacked some of them is shown anew."""
    call, room.scanning, known = room.scanning, None, room.everyone()
    for who in people:
        room.meet(who)
    if call and room.table.is_runner(call.who) and any(who.avatar not in known for who in people):
        run(room, replace(call, text=call.word.removeprefix("gr "), source="again"))


def _menu(room: Room, call: Call) -> None:
    common, rare = buttons(room), _rare_buttons()
    choices = [*common[1:], *rare] if room.table.running else [common[0], *rare, *common[2:]]
    room.dialog(call, Prompt(room.headline(), choices))


def _more(room: Room, call: Call) -> None:
    room.dialog(call, Prompt(room.headline(), _rare_buttons()))


def _rare_buttons() -> list[Choice]:
    return [
        Choice("Switch game", "gr game"),
        Choice("Bots", "gr bots"),
        Choice("Let back in", "gr allow"),
        Choice("End game", "gr confirm end"),
    ]


def _confirm(room: Room, call: Call) -> None:
    word = call.text.lower()
    own = room.table.game.show.runner_words.get(word)
    question = own.confirm if own else ORDINARY_CONFIRMS.get(word, "")
    if not question:
        raise Refused("unknown_command")
    if not room.table.running:
        run(room, replace(call, text=word))
        return
    choices = [Choice("Yes, now", f"gr {word}")]
    if own and own.poll:
        choices.append(Choice("Ask players", f"gr poll {word}"))
    question += f"\n{room.headline()}"
    room.dialog(call, Prompt(question, [*choices, Choice("Cancel", "gr cancel")]))


def _game_command(room: Room, call: Call, word: str) -> None:
    table = room.table
    show, stage = table.game.show, room.stage()
    if not call.text and (question := show.runner_words[word].ask):
        room.box(call.who, f"{question}\n{room.order()}", call.word)
    else:
        room.announce(table.act(show.read(stage, "", word, call.text)))


def _start(room: Room, call: Call) -> None:
    if room.table.running:
        raise Refused("game_running")
    _again(room, call)


def _again(room: Room, call: Call) -> None:
    if call.overtaken:
        raise Refused("overtaken")
    table, theme = room.table, room.next_theme
    was_held = bool(table.snapshot.pause.holders)
    party, old = table.snapshot.party, table.play
    here = [who for who in party.values() if who.avatar not in room.link.absent]
    ready = [who for who in here if theme in (DEFAULT_THEME, who.agreed)]
    for who in here:
        if who not in ready:
            del party[who.avatar]
            room.tell(
                who.avatar, "This table now has an adult theme. Touch the board if you want in."
            )
            room.announce(table.mention(who.avatar, "leave"))
    # Those who had to sit the last game out go first.
    ready.sort(key=lambda who: bool(old and old.seat_of(who.avatar)))
    events = rounds.start(table, theme, ready)
    if was_held:
        room.say(f"▶ RESUMED by {call.who.name}, with a new round.")
    room.reveal_seed(old)
    table.snapshot.party = {who.avatar: who for who in ready}
    room.link.absent.clear()
    room.poll = None
    record = table.game_on().record
    proof = (
        "The board rolls the dice." if record.board_dice else f"The dice are sealed: {record.seal}"
    )
    room.say(proof)
    room.announce(events)
    for who in ready[table.game.players[-1] :]:
        room.tell(who.avatar, "Every seat is taken. You are in for the next game.")


def _end(room: Room, call: Call) -> None:
    room.reveal_seed(room.table.game_on())
    room.table.clear()
    room.say(f"■ {room.name(call.who)} has cleared the table.")


def _skip(room: Room, call: Call) -> None:
    table = room.table
    if table.paused:
        raise Refused("paused")
    if table.question() is None:
        raise Refused("nothing_asked")
    room.say(f"⏭ {room.name(call.who)} calls time.")
    room.announce(table.expire())


def _undo(room: Room, call: Call) -> None:
    table = room.table
    posed = _posed(room)
    moves = table.undo()
    play = table.game_on()
    seat, verb, _ = moves[0].command
    # What was picked or voted may be a secret, and so may be who was asked.
    in_the_open = seat and any(not event.to for event in moves[0].events)
    what = f"{play.names.name(seat)}'s last step" if in_the_open else _UNDONE.get(verb, "a step")
    notes = [play.game.show.undo_warning([event for move in moves for event in move.events])]
    if play.sitting.revealed:
        notes.append("The seed has been shown, so the dice to come are no secret.")
    text = [f"↩ {room.name(call.who)} undid {what}.", *filter(None, notes), room.headline()]
    room.say(" ".join(text))
    room.announce([])
    for who in filter(None, map(play.person, sorted(_posed(room) - posed))):
        room.tell(who.avatar, "The undo has put you back in your pose. /stop ends it, at no cost.")


def _posed(room: Room) -> set[str]:
    return {seat for pose in room.table.game.show.poses(room.stage()) for seat in pose.seats}


_UNDONE = {"timeout": "a time-out", "remove": "a removal", "set": "a change of option"}


def _post(room: Room, call: Call) -> None:
    table = room.table
    table.post()
    if table.venue.sites:
        room.say(f"▣ {room.name(call.who)} is posting a picture of the board.")
    else:
        room.tell(call.who.avatar, "The host has set up no site to post to.")
    room.offer_page(call.who.avatar, "The picture:", f"/t/{table.id}/board.png")


COMMANDS: dict[str, Callable[[Room, Call], None]] = {
    "": _menu,
    "start": _start,
    "again": _again,
    "end": _end,
    "pause": pausing.pause,
    "resume": pausing.resume,
    "skip": _skip,
    "order": lambda room, call: room.say(room.order()),
    "undo": _undo,
    "post": _post,
    "poll": polls.call_poll,
    "remove": stewarding.remove,
    "allow": stewarding.allow,
    "ban": stewarding.ban,
    "unban": stewarding.unban,
    "token": stewarding.grant,
    "hand": stewarding.hand_over,
    "options": options.menu,
    "set": options.change,
    "game": options.switch_game,
    "bots": options.bots,
    "more": _more,
    "confirm": _confirm,
    "cancel": lambda room, call: room.tell(call.who.avatar, "Nothing was changed."),
}
