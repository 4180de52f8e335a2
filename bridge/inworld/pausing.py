"""PAUSE and RESUME, which anyone may say."""

from bridge.inworld.room import Call, Room


def pause(room: Room, call: Call) -> None:
    table = room.table
    if not (
        table.running or table.question() or (table.play and table.game.show.poses(room.stage()))
    ):
        room.tell(call.who.avatar, "No game is on, so there is nothing to pause.")
    elif table.pause(call.who):
        room.say(f"⏸ PAUSED by {room.name(call.who)}. /me RESUME, or touch the board, to go on.")


def resume(room: Room, call: Call) -> None:
    table = room.table
    if not table.paused:
        return
    events = table.resume(call.who)
    name = room.name(call.who)
    if table.paused:
        room.say(f"⏸ {name} is ready. {room.headline()}")
        return
    room.say(f"▶ RESUMED by {name}." if events else f"▶ RESUMED by {name}. {room.headline()}")
    room.prompted.clear()
    room.announce(events)
    if events:
        # Resuming clears every away mark, but these players are still not here.
        for avatar in room.link.absent:
            room.announce(table.mention(avatar, "away"))
