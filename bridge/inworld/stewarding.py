"""What a gamerunner does about one person. Without a name, each command offers a choice."""

from bridge.games.rules import Command, Refused
from bridge.games.show import Choice, Prompt
from bridge.inworld import ops
from bridge.inworld.room import Call, Room
from bridge.tables import seating
from bridge.tables.people import Names, Person

SCAN_METRES = 30


def _offer(room: Room, call: Call, text: str, labels: dict[str, str]) -> None:
    if not labels:
        raise Refused("nobody_to_pick")
    choices = [Choice(label, f"{call.word} #{key}") for key, label in labels.items()]
    room.dialog(call, Prompt(text, choices))


def _choose(room: Room, call: Call, text: str, people: dict[str, Person]) -> Person | None:
    names = Names(people)
    if call.text:
        if (found := people.get(names.find(call.text))) is None:
            raise Refused("name_unknown")
        return found
    _offer(room, call, text, {avatar: names.name(avatar) for avatar in people})
    return None


def _choose_nearby(room: Room, call: Call, text: str) -> Person | None:
    """Anyone here, player or not. The list is shown anew if the board sees someone more."""
    if call.source != "again":
        room.link.send(ops.scan(SCAN_METRES))
        room.scanning = None if call.text else call
    people = room.everyone()
    if not call.text:
        people.pop(call.who.avatar, None)
    return _choose(room, call, text, people)


def remove(room: Room, call: Call) -> None:
    table, party = room.table, room.table.snapshot.party
    if not table.running:
        if who := _choose(room, call, "Remove whom from the table?", party):
            room.announce(seating.leave(table, who.avatar))
            room.say(f"− {room.name(call.who)} removed {who.name} from the table.")
        return
    play = table.game_on()
    if not call.text:
        seats = {seat: play.names.name(seat) for seat in play.rules.seats(play.state)}
        _offer(room, call, "Remove whom from this round?", seats)
        return
    room.announce(seating.remove(table, play.names.find(call.text)))


def allow(room: Room, call: Call) -> None:
    play = room.table.game_on()
    if call.text:
        room.announce(room.table.act(Command("", "allow", (play.names.find(call.text),))))
    else:
        out = (seat for seat in play.sitting.seats if seat not in play.rules.seats(play.state))
        _offer(room, call, "Who may join this round again?", {s: play.names.name(s) for s in out})


def ban(room: Room, call: Call) -> None:
    table = room.table
    if who := _choose_nearby(room, call, "Ban whom? This venue's boards will ignore them."):
        if who.avatar in (table.snapshot.owner, call.who.avatar):
            raise Refused("not_bannable")
        table.writes += table.venue.set_banned(who, True, table.now)
        room.say(f"− {room.name(call.who)} banned {room.name(who)} from this venue's games.")
        show_out_the_banned(room)


def show_out_the_banned(room: Room) -> None:
    """A ban holds at every board of the venue, wherever it was given."""
    table, pause = room.table, room.table.snapshot.pause
    removed = table.play.sitting.removed if table.play else []
    for avatar in [*table.snapshot.party, *removed, *pause.holders]:
        if table.venue.member(avatar).banned:
            room.announce(seating.leave(table, avatar))
            pause.orphan(avatar)


def unban(room: Room, call: Call) -> None:
    table = room.table
    banned = {a: Person(a, name or f"Avatar {a[:8]}") for a, name in table.venue.banned().items()}
    if who := _choose(room, call, "Lift whose ban?", banned):
        table.writes += table.venue.set_banned(who, False, table.now)
        room.say(f"✚ {room.name(call.who)} lifted the ban on {who.name}.")


def grant(room: Room, call: Call) -> None:
    table, play = room.table, room.table.play
    if who := _choose(room, call, "Give whom a Winner's Token?", room.everyone()):
        seat = play.seat_of(who.avatar) if play else ""
        if play and table.running and play.plays(who.avatar) and play.rules.tokens(play.state):
            room.announce(table.act(Command("", "grant", (seat,))))
        else:
            table.writes += table.venue.add_tokens(who, 1, table.now)
            room.say(f"★ {room.name(call.who)} gave {room.name(who)} a Winner's Token.")


def hand_over(room: Room, call: Call) -> None:
    table = room.table
    if who := _choose_nearby(room, call, "Who is to run this table?"):
        table.snapshot.runners = [who.avatar]
        room.add_hud(who)
        room.say(f"★ {room.name(call.who)} hands over: {room.name(who)} is the gamerunner now.")
        room.tell(who.avatar, "You run this table now. Wear the HUD, or type /gr for the menu.")
