"""A picture in words. The result is plain text: escape it for wherever it goes."""

from collections.abc import Iterable, Iterator

from board_art.scenes import (
    Card,
    EveningCard,
    Name,
    Placing,
    Poster,
    Score,
    SheetScene,
    StairScene,
    Subject,
    Token,
    TrackScene,
)
from board_art.spelling import is_right_to_left, isolate_names, isolated
from board_art.words import Words

_STOPS = ".!?。！？"


def alt_text(scene: Subject) -> str:
    words = scene.words
    match scene:
        case TrackScene():
            parts = _track(scene, words)
        case StairScene():
            parts = _stairs(scene, words)
        case SheetScene():
            parts = _sheet(scene, words)
        case Card():
            parts = _card(scene, words)
        case EveningCard():
            parts = _evening(scene, words)
        case Poster():
            parts = _poster(scene, words)
    sentences = filter(None, (" ".join(part.split()) for part in parts))
    return " ".join(s if s[-1] in _STOPS else words.alt_sentence.format(text=s) for s in sentences)


def _track(scene: TrackScene, words: Words) -> Iterator[str]:
    yield _opening(words.alt_board, scene.title or scene.track.name, scene.venue, words)
    yield _caption(scene.caption, scene.tokens)
    for token in sorted(scene.tokens, key=lambda token: (not token.won, -token.lead, -token.space)):
        phrase = words.alt_on_space if token.space else words.alt_at_start
        yield phrase.format(name=_player(token, words), space=token.space, count=token.hearts)
        if token.total:
            yield f"{words.total} {token.total}"
    if not scene.tokens:
        yield words.no_players


def _stairs(scene: StairScene, words: Words) -> Iterator[str]:
    yield _opening(words.alt_stairs, scene.title, scene.venue, words)
    yield _caption(scene.caption, scene.scores)
    listed = words.alt_comma.join
    for step in sorted(scene.steps, key=lambda step: -step.level):
        things = [c.name for c in scene.characters if c.level == step.level and not c.out]
        counts = (step.face_down, words.alt_face_down), (step.blocked, words.alt_blocked)
        things += [phrase.format(count=count) for count, phrase in counts if count]
        yield words.alt_level.format(level=step.level, things=listed(things) or words.alt_empty)
    yield from bench(scene)
    for score in _ranked(scene.scores):
        yield _points(score, words)


def bench(scene: StairScene) -> Iterator[str]:
    """The characters who are not on the staircase."""
    words, listed = scene.words, scene.words.alt_comma.join
    if waiting := [c.name for c in scene.characters if c.level is None and not c.out]:
        yield words.alt_to_place.format(names=listed(waiting))
    if out := [c.name for c in scene.characters if c.out]:
        yield words.alt_out.format(names=listed(out))


def _sheet(scene: SheetScene, words: Words) -> Iterator[str]:
    yield _opening(words.alt_sheet, scene.title, scene.venue, words)
    yield _caption(scene.caption, scene.scores)
    for score in _ranked(scene.scores):
        pairs = zip(scene.headings, score.columns, strict=False)
        cells = [words.alt_pair.format(label=label, value=value) for label, value in pairs if value]
        yield _with_asides(_points(score, words), cells, words)


def _card(card: Card, words: Words) -> Iterator[str]:
    what = words.alt_card.format(name=_called(card.name, words))
    yield _opening(what, card.title, card.venue, words)
    yield card.date
    figures = (words.alt_figure.format(value=f.value, label=f.label) for f in card.figures)
    yield words.alt_comma.join(figures)
    yield words.alt_serial.format(serial=card.serial) if card.serial else ""
    yield from card.notes


def _evening(card: EveningCard, words: Words) -> Iterator[str]:
    yield _opening(card.title, "", card.venue, words)
    yield words.alt_comma.join(filter(None, (card.date, card.played)))
    yield from (_placing(placing, words) for placing in card.placings)
    for award in card.awards:
        names = words.alt_comma.join(_called(name, words) for name in award.names)
        text = words.alt_pair.format(label=award.title, value=names)
        yield _with_asides(text, [award.reason], words)


def _poster(poster: Poster, words: Words) -> Iterator[str]:
    yield _opening(poster.title, poster.game, poster.venue, words)
    yield from (poster.when, poster.season)
    yield from (_placing(leader, words) for leader in poster.leaders)
    yield poster.note


def _placing(placing: Placing, words: Words) -> str:
    name = f"{placing.rank}. {_called(placing.name, words)}"
    return _with_asides(name, [placing.points, placing.note], words)


def _opening(what: str, title: str, venue: str, words: Words) -> str:
    text = words.alt_pair.format(label=what, value=title) if title else what
    return words.alt_at_venue.format(text=text, venue=venue) if venue else text


def _caption(text: str, players: Iterable[Token | Score]) -> str:
    return isolate_names(text, filter(is_right_to_left, (it.name.display for it in players)))


def _ranked(scores: tuple[Score, ...]) -> list[Score]:
    return sorted(scores, key=lambda score: (not score.won, -score.total))


def _points(score: Score, words: Words) -> str:
    return words.alt_score.format(name=_player(score, words), count=score.total)


def _called(name: Name, words: Words) -> str:
    called = name.display.strip() or words.nameless
    return isolated(called) if is_right_to_left(called) else called


def _player(player: Token | Score, words: Words) -> str:
    state = words.alt_winner if player.won else words.alt_to_play if player.to_move else ""
    return _with_asides(_called(player.name, words), [state, player.notes], words)


def _with_asides(text: str, asides: list[str], words: Words) -> str:
    aside = words.alt_comma.join(filter(None, asides))
    return words.alt_aside.format(text=text, aside=aside) if aside else text
