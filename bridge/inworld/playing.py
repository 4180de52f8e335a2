"""What anyone at the board may do, by chat, dialog or touch."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt, Word
from bridge.inworld import chat, joining, pausing, polls, running
from bridge.inworld.room import Call, Room


def hear(room: Room, call: Call) -> None:
    """Carry out one command, or tell its sender why not."""
    if room.table.venue.member(call.who.avatar).banned:
        return
    room.meet(call.who)
    if call.source == "click":
        room.prompted.discard(call.who.avatar)
    try:
        if call.source == "hud" and call.word not in ("hud", "pause"):
            running.check_hud(room, call)
        _dispatch(room, call)
    except Refused as refusal:
        room.refuse(call.who, refusal)


def words(room: Room) -> list[str]:
    """What the board listens for. "+": send the rest of the line too. "!": never drop it."""
    entries: dict[str, Entry | Word] = {
        **room.table.game.show.words,
        **{word: entry for word, entry in COMMANDS.items() if entry.typed},
    }
    return [word + ("+" if e.takes_text else "!" * e.lasting) for word, e in entries.items()]


def _dispatch(room: Room, call: Call) -> None:
    entry = COMMANDS.get(call.word)
    if entry and (entry.typed or call.source != "chat"):
        entry.run(room, call)
    elif call.word in room.table.game.show.words:
        _play(room, call)
    else:
        raise Refused("unknown_command")


def _play(room: Room, call: Call) -> None:
    table = room.table
    play, seat = table.game_on(), table.seat(call.who)
    word = play.game.show.words[call.word]
    if table.paused and not word.in_pause:
        raise Refused("paused")
    if word.answers:
        _check_question(room, call)
    command = play.game.show.read(room.stage(seat), seat, call.word, call.text)
    room.announce(table.act(command, lasting=word.lasting))


def _check_question(room: Room, call: Call) -> None:
    """An answer counts only for the question that its sender saw."""
    if call.tag and call.tag != room.table.snapshot.asked:
        raise Refused("closed")
    if call.early and room.table.is_asked(call.who.avatar):
        raise Refused("too_early")


def _touch(room: Room, call: Call) -> None:
    """Do the obvious thing. The text is the piece that was touched."""
    table, avatar = room.table, call.who.avatar
    play = table.play
    if play and play.plays(avatar):
        seat = play.seat_of(avatar)
        if table.running and seat in play.rules.away(play.state):
            joining.back(room, call)
            return
        if not table.paused:
            action = "" if call.early else play.game.show.touch(room.stage(seat), seat, call.text)
            if action or table.is_asked(avatar):
                word, text = chat.command(action or "ask")
                _dispatch(room, replace(call, word=word, text=text))
                return
    _menu(room, Call(call.who, "menu"))


def _ask(room: Room, call: Call) -> None:
    table = room.table
    seat = table.seat(call.who)
    if table.paused:
        raise Refused("paused")
    if not call.text and table.is_asked(call.who.avatar):
        room.put_question(call.who.avatar, seat, call.page)
        return
    _check_question(room, replace(call, early=False))
    prompt = table.game.show.prompt(room.stage(seat), seat, call.text) if call.text else None
    if prompt is None:
        raise Refused("nothing_asked")
    room.dialog(call, prompt, Choice("Menu", "menu"))


def _page(room: Room, call: Call) -> None:
    number, _, line = call.text.partition(" ")
    word, text = chat.command(line)
    if not (number.isascii() and number.isdigit() and len(number) < 4) or word == "page":
        raise Refused("unknown_command")
    _dispatch(room, replace(call, word=word, text=text, page=int(number)))


def _menu(room: Room, call: Call) -> None:
    table, who = room.table, call.who
    call = replace(call, tag=0)
    if who.avatar not in table.snapshot.party:
        joining.welcome(room, call)
        return
    play, choices = table.play, []
    if table.paused:
        choices.append(Choice("Resume", "resume"))
    if room.poll and who.avatar in room.poll.votes:
        choices.append(Choice("Poll", "poll"))
    if table.is_runner(who):
        choices += [] if table.running else [Choice("Start game", "gr start")]
        choices.append(Choice("Gamerunner", "gr"))
    if play and play.plays(who.avatar):
        seat = play.seat_of(who.avatar)
        choices += play.game.show.menu(room.stage(seat), seat)
        if all(choice.action != "where" for choice in choices):
            choices.append(Choice("Where am I", "where"))
        choices += [Choice("In effect", "effects"), Choice("Order", "order")]
        if table.running:
            is_away = seat in play.rules.away(play.state)
            choices.append(Choice("I'm back", "back") if is_away else Choice("Away", "afk"))
    choices += [Choice("Help", "help"), Choice("My choices", "choices")]
    room.dialog(call, Prompt(room.headline(), choices), Choice("Leave", "leave"))


def _choices(room: Room, call: Call) -> None:
    choices = [
        Choice("Pose kinds", "kinds"),
        Choice("Live page", "watch"),
        Choice("Be unnamed", "unnamed"),
        Choice("Forget me", "forget"),
    ]
    text = "What you may be offered, and what is shown and kept of you."
    room.dialog(call, Prompt(text, choices), Choice("◂ Back", "menu"))


def _watch(room: Room, call: Call) -> None:
    room.tell(call.who.avatar, room.headline())
    room.offer_page(call.who.avatar, "Follow the game at", f"/t/{room.table.id}")


def _help(room: Room, call: Call) -> None:
    channel = room.table.venue.settings.channel
    room.tell(
        call.who.avatar,
        f"{room.table.game.show.help(room.theme)}\n"
        "Touch the board for your menu. Anyone can /me PAUSE and /me RESUME. Also: /join /leave "
        f"/afk /back /where /order /effects /kinds /forget. To type in private: /{channel} where",
    )


def _where(room: Room, call: Call) -> None:
    seat = room.table.seat(call.who)
    room.tell(call.who.avatar, room.table.game.show.whereabouts(room.stage(seat), seat))


def _effects(room: Room, call: Call) -> None:
    room.tell(call.who.avatar, room.table.game.show.effects(room.stage()))


def _order(room: Room, call: Call) -> None:
    room.tell(call.who.avatar, room.order())


class Entry(NamedTuple):
    run: Callable[[Room, Call], None]
    takes_text: bool = False
    lasting: bool = False
    typed: bool = True
    """False for what only a button, a touch or a HUD sends."""


COMMANDS = {
    "pause": Entry(pausing.pause),
    "resume": Entry(pausing.resume),
    "join": Entry(joining.join, takes_text=True),
    "leave": Entry(joining.leave, lasting=True),
    "afk": Entry(joining.away, lasting=True),
    "back": Entry(joining.back),
    "kinds": Entry(joining.kinds, takes_text=True),
    "unnamed": Entry(joining.unnamed),
    "forget": Entry(joining.forget, takes_text=True),
    "menu": Entry(_menu),
    "watch": Entry(_watch),
    "help": Entry(_help),
    "where": Entry(_where),
    "effects": Entry(_effects),
    "order": Entry(_order),
    "poll": Entry(polls.vote, takes_text=True),
    "gr": Entry(running.run, takes_text=True),
    "hud": Entry(running.wear_hud, typed=False),
    "touch": Entry(_touch, typed=False),
    "ask": Entry(_ask, typed=False),
    "page": Entry(_page, typed=False),
    "choices": Entry(_choices, typed=False),
}
