"""A gamerunner asks the players before acting. A poll decides nothing by itself."""

from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.inworld.room import Call, Poll, Room
from bridge.tables.people import Person

SECONDS = 45


def call_poll(room: Room, call: Call) -> None:
    play = room.table.game_on()
    polls = {word: entry.poll for word, entry in play.game.show.runner_words.items() if entry.poll}
    word = call.text.lower() or next(iter(polls), "")
    if word not in polls:
        raise Refused("unknown_choice", known=", ".join(polls) or "nothing in this game")
    away = play.rules.away(play.state)
    voters = (play.person(seat) for seat in play.rules.seats(play.state) if seat not in away)
    votes: dict[str, bool | None] = {who.avatar: None for who in voters if who}
    room.poll = Poll(word, polls[word], call.who, room.table.now + SECONDS, votes)
    room.say(f"? {room.name(call.who)} asks: {polls[word]} Click, or type /poll yes or /poll no.")


def vote(room: Room, call: Call) -> None:
    poll = room.poll
    if poll is None or call.who.avatar not in poll.votes:
        raise Refused("no_poll")
    if call.text.lower() in ("yes", "no"):
        poll.votes[call.who.avatar] = call.text.lower() == "yes"
        room.tell(call.who.avatar, f"You said {call.text.lower()}.")
    else:
        _put(room, poll, call.who)


def tend(room: Room) -> None:
    """Close the poll when it is done. Until then, ask each who has no question open."""
    poll, table = room.poll, room.table
    if poll is None:
        return
    waiting = [avatar for avatar, answer in poll.votes.items() if answer is None]
    if not table.running:
        room.poll = None
    elif waiting and table.now < poll.ends:
        for avatar in waiting:
            who = table.snapshot.party.get(avatar)
            if who and avatar not in poll.sent and not table.is_asked(avatar):
                _put(room, poll, who)
    else:
        room.poll = None
        answers = list(poll.votes.values())
        result = f"{answers.count(True)} yes, {answers.count(False)} no, {len(waiting)} silent"
        room.say(f"? {poll.text} The poll says: {result}.")
        label = table.game.show.runner_words[poll.word].label
        room.tell(poll.caller.avatar, f"The call is yours: {label} on the HUD, or /gr {poll.word}.")


def _put(room: Room, poll: Poll, who: Person) -> None:
    poll.sent.add(who.avatar)
    choices = [Choice("Yes", "poll yes"), Choice("No", "poll no")]
    room.dialog(Call(who, "poll"), Prompt(poll.text, choices))
