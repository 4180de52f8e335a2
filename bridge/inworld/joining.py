"""Coming, going and consent: what a person says about themselves."""

from collections.abc import Mapping
from dataclasses import replace

from bridge.games.rules import Command, Refused
from bridge.games.show import Choice, Prompt
from bridge.inworld.room import Call, Room
from bridge.tables import seating
from bridge.tables.settings import DEFAULT_THEME


def _offered_theme(room: Room) -> str:
    """A running game's own theme, even where the region's rating hides it for now."""
    table = room.table
    return table.game_on().record.theme if table.running else room.next_theme


def welcome(room: Room, call: Call) -> None:
    """A first touch joins nobody."""
    table, theme = room.table, _offered_theme(room)
    game = table.game if table.running else table.next_game
    terms = ["Adults only. You can pause, refuse or leave at any time."]
    if theme != DEFAULT_THEME:
        terms.append("To join is to say yes to this adult theme.")
    if table.venue.settings.pages or table.venue.sites:
        terms.append("Your name goes on the web, unless you join unnamed.")
    else:
        terms.append("No names go on the web.")
    choices = [
        Choice("Join", f"join {theme}"),
        Choice("Join unnamed", f"join {theme} unnamed"),
        Choice("Watch", "watch"),
    ]
    if table.paused:
        choices.append(Choice("Resume", "resume"))
    if table.is_runner(call.who):
        choices += [] if table.running else [Choice("Start game", "gr start")]
        choices.append(Choice("Gamerunner", "gr"))
    text = f"{game.title}\n{game.show.intro(theme)}\n\n{' '.join(terms)}"
    room.dialog(call, Prompt(text, choices))


def join(room: Room, call: Call) -> None:
    table, theme, said = room.table, _offered_theme(room), call.text.lower().split()
    if theme != DEFAULT_THEME and theme not in said:
        welcome(room, call)
        return
    who = replace(call.who, unnamed="unnamed" in said, agreed=theme)
    events = seating.join(table, who)
    if table.running and table.game_on().plays(who.avatar):
        room.announce(events)
    elif table.running:
        room.tell(who.avatar, "This game has no seat for you. You are in for the next.")
    else:
        room.say(f"✚ {who.name} is in. That makes {len(table.snapshot.party)}.")
    if call.source == "chat" and not who.unnamed and room.address("/"):
        room.tell(who.avatar, "Your name shows on this table's web page. /unnamed takes it off.")
    if table.venue.member(who.avatar).accepts is None and not all(_kinds(room).values()):
        kinds(room, Call(who, "kinds"))


def unnamed(room: Room, call: Call) -> None:
    seating.hide_name(room.table, call.who.avatar)
    room.tell(call.who.avatar, "This game's pages and pictures now show you as a numbered player.")


def leave(room: Room, call: Call) -> None:
    table, avatar = room.table, call.who.avatar
    if avatar not in table.snapshot.party and not table.was_removed(avatar):
        raise Refused("not_playing")
    if events := seating.leave(table, avatar):
        room.announce(events)
    else:
        room.say(f"− {call.who.name} has left the table.")


def away(room: Room, call: Call) -> None:
    room.announce(room.table.act(Command(room.table.seat(call.who), "away"), lasting=True))


def back(room: Room, call: Call) -> None:
    room.announce(room.table.act(Command(room.table.seat(call.who), "back"), lasting=True))


def absent(room: Room, avatars: list[str]) -> None:
    """The board's list of those in the party who have walked off or crashed."""
    table, link = room.table, room.link
    for avatar in [avatar for avatar in link.absent if avatar not in avatars]:
        if link.absent.pop(avatar):
            room.announce(table.mention(avatar, "back"))
    for avatar in [avatar for avatar in avatars if avatar in table.snapshot.party]:
        if table.running:
            link.absent.setdefault(avatar, False)
        else:
            room.announce(seating.leave(table, avatar))
    mark_absent(room)


def mark_absent(room: Room) -> None:
    table = room.table
    for avatar in room.link.absent:
        # Going away answers a question by silence, and a pause is no time for that.
        waits = table.paused and table.is_asked(avatar)
        if not waits and (events := table.mention(avatar, "away")):
            room.link.absent[avatar] = True
            room.announce(events)


def _kinds(room: Room) -> Mapping[str, bool]:
    table = room.table
    if table.play and table.running:
        return table.game.show.pose_kinds(table.play.setup)
    return table.next_game.show.pose_kinds(table.next_setup())


def kinds(room: Room, call: Call) -> None:
    """Show which kinds of pose a person accepts; with a kind, switch that one first."""
    table, who, offered = room.table, call.who, _kinds(room)
    if not offered:
        raise Refused("no_kinds")
    said = table.venue.member(who.avatar).accepts
    accepted = [kind for kind in offered if offered[kind]] if said is None else list(said)
    answer, _, typed = call.text.partition(" ")
    if call.text:
        kind = next((kind for kind in offered if kind.casefold() == typed.casefold()), "")
        if answer.lower() in ("yes", "no") and kind:
            accepted = [other for other in accepted if other != kind]
            accepted += [kind] if answer.lower() == "yes" else []
        elif answer.lower() == "only":
            listed = [name.strip().casefold() for name in typed.split(",")]
            accepted = [kind for kind in offered if kind.casefold() in listed]
        elif call.text.lower() != "done":
            raise Refused("unknown_choice", known=", ".join(f"yes {k}, no {k}" for k in offered))
        table.writes += table.venue.set_accepts(who, tuple(accepted), table.now)
        room.announce(table.mention(who.avatar, "accepts", *accepted))
    if call.text.lower() == "done":
        room.tell(who.avatar, f"You accept: {', '.join(accepted) or 'no poses'}.")
        return
    choices = [
        Choice(f"✔ {kind}", f"kinds no {kind}")
        if kind in accepted
        else Choice(f"✘ {kind}", f"kinds yes {kind}")
        for kind in offered
    ]
    text = "Which kinds of pose may you be offered? Click to switch. You are still asked each time."
    room.dialog(
        Call(who, "kinds", page=call.page), Prompt(text, choices), Choice("Done", "kinds done")
    )


def forget(room: Room, call: Call) -> None:
    if call.text.lower() != "me":
        text = (
            "Remove your name from all that this venue keeps? You leave the game, and lose your "
            "Winner's Tokens and your place in the hall of fame. Pictures already posted stay."
        )
        room.dialog(
            call, Prompt(text, [Choice("Remove it", "forget me"), Choice("Keep it", "menu")])
        )
        return
    room.forget(call.who.avatar)
    room.forgotten.append(call.who.avatar)
    room.tell(call.who.avatar, "Your name is removed from everything that this venue keeps.")
