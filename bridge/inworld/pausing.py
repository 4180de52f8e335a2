"""PAUSE and RESUME, which anyone may say."""

from bridge.games.rules import Refused
from bridge.inworld import joining
from bridge.inworld.room import Call, Room


def pause(room: Room, call: Call) -> None:
    table = room.table
    if table.play is None:
        room.tell(call.who.avatar, "No game is on, so there is nothing to pause.")
    elif table.pause(call.who):
        room.say(f"⏸ PAUSED by {room.name(call.who)}. /me RESUME, or touch the board, to go on.")


def resume(room: Room, call: Call) -> None:
    table = room.table
    if not table.paused:
        return
    # A board drops a plain RESUME that a PAUSE overtakes, so one that is here came after.
    is_own = call.word == "resume" and call.who.avatar in table.snapshot.pause.holders
    if call.overtaken and not is_own:
        raise Refused("overtaken")
    events = table.resume(call.who, own_only=call.overtaken)
    name = room.name(call.who)
    if table.paused:
        room.say(f"⏸ {name} is ready. {room.headline()}")
        return
    room.say(f"▶ RESUMED by {name}." if events else f"▶ RESUMED by {name}. {room.headline()}")
    room.prompted.clear()
    room.announce(events)
    joining.mark_absent(room)
