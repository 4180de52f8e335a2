"""A venue's cards: dealing them, and the one question that all who hold one answer at once."""

from bridge.games.rules import NO_SEAT, Seat, is_bot
from bridge.games.snl.rules import consent
from bridge.games.snl.rules.state import Ask, Play, State, Step


def takes_cards(state: State, seat: Seat) -> bool:
    player = state.players[seat]
    is_here = seat in state.order and not (is_bot(seat) or player.away)
    return is_here and consent.wants_cards(player)


def deal(play: Play, step: Step) -> None:
    """A card each to this step's player, and to those whose steps for one come next."""
    state, seats = play.state, [step.seat]
    while state.todo and state.todo[-1].do == step.do:
        seats.append(state.todo.pop().seat)
    deck = play.setup.board.effects[step.about].deck
    hands = tuple((seat, _draw(play, deck)) for seat in seats if takes_cards(state, seat))
    for seat, card in hands:
        play.whisper("card", seat, what=step.about, card=card)
    if hands:
        play.ask(Ask("card", NO_SEAT, step.about, hands=hands))


def _draw(play: Play, deck: str) -> int:
    dealt = play.state.dealt.setdefault(deck, [])
    left = [card for card in range(len(play.setup.board.decks[deck])) if card not in dealt]
    card = left[play.dice.roll(len(left)) - 1]
    dealt.append(card)
    if len(left) == 1:
        dealt.clear()
    return card


def answer(play: Play, ask: Ask, seat: Seat, *, done: bool) -> None:
    hands = tuple(hand for hand in ask.hands if hand[0] != seat)
    play.state.ask = ask._replace(hands=hands, done=(*ask.done, seat) if done else ask.done)
    if hands:
        play.whisper("card_answered", seat)


def review(play: Play, ask: Ask) -> None:
    """Take back the cards of those who can't answer, and go on when nobody holds one."""
    hands = tuple(hand for hand in ask.hands if takes_cards(play.state, hand[0]))
    play.state.ask = ask._replace(hands=hands)
    if not hands:
        put_away(play, ask)


def put_away(play: Play, ask: Ask) -> None:
    """Only those who did their card are named, so that a pass draws no attention."""
    play.state.ask = None
    play.tell("cards_over", done=list(ask.done))
