"""Any 12 knocks the top row down before the roll acts (rule 19)."""

from bridge.games.snl.rules.play import Play

FACE = 12
REACH = range(91, 100)


def fly(play: Play) -> None:
    state = play.state
    victims = [
        seat
        for seat in play.exposed()
        if state.players[seat].space in REACH and not state.pose_of(seat)
    ]
    play.tell("bill", victims=victims)
    play.threaten("bill", victims)
