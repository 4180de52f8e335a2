"""A picture in words. The result is plain text: escape it for wherever it goes."""

from collections.abc import Iterator

from board_art.scenes import Card, Name, Scene, Score, SheetScene, StairScene, Token, TrackScene


def alt_text(scene: Scene | Card) -> str:
    match scene:
        case TrackScene():
            parts = _track(scene)
        case StairScene():
            parts = _stairs(scene)
        case SheetScene():
            parts = _sheet(scene)
        case Card():
            parts = _card(scene)
    sentences = (" ".join(part.split()) for part in parts)
    return " ".join(s if s[-1] in ".!?" else s + "." for s in sentences if s)


def _track(scene: TrackScene) -> Iterator[str]:
    yield _opening("Game board", scene.title or scene.track.name, scene.venue)
    yield scene.caption
    for token in sorted(scene.tokens, key=lambda token: (not token.won, -token.space)):
        place = f"on {token.space}" if token.space else "at the start"
        yield f"{_player(token)} is {place} with {_count(token.hearts, 'heart')}"
    if not scene.tokens:
        yield "No players yet"


def _stairs(scene: StairScene) -> Iterator[str]:
    yield _opening("Staircase", scene.title, scene.venue)
    yield scene.caption
    for step in sorted(scene.steps, key=lambda step: -step.level):
        things = [c.name for c in scene.characters if c.level == step.level and not c.out]
        counts = (step.face_down, "face-down block"), (step.blocked, "blocked spot")
        things += [_count(count, noun) for count, noun in counts if count]
        yield f"Level {step.level}: {', '.join(things) or 'empty'}"
    if waiting := [c.name for c in scene.characters if c.level is None and not c.out]:
        yield f"To place: {', '.join(waiting)}"
    if out := [c.name for c in scene.characters if c.out]:
        yield f"Out: {', '.join(out)}"
    for score in _ranked(scene.scores):
        yield f"{_player(score)} has {_count(score.total, 'point')}"


def _sheet(scene: SheetScene) -> Iterator[str]:
    yield _opening("Score sheet", scene.title, scene.venue)
    yield scene.caption
    for score in _ranked(scene.scores):
        cells = [f"{a}: {b}" for a, b in zip(scene.headings, score.columns, strict=False) if b]
        details = f" ({', '.join(cells)})" if cells else ""
        yield f"{_player(score)} has {_count(score.total, 'point')}{details}"


def _card(card: Card) -> Iterator[str]:
    yield _opening(f"Winner's card for {_called(card.name)}", card.title, card.venue)
    yield card.date
    yield ", ".join(f"{figure.value} {figure.label}" for figure in card.figures)
    yield f"Serial {card.serial}" if card.serial else ""


def _opening(what: str, title: str, venue: str) -> str:
    return what + (f": {title}" if title else "") + (f" at {venue}" if venue else "")


def _ranked(scores: tuple[Score, ...]) -> list[Score]:
    return sorted(scores, key=lambda score: (not score.won, -score.total))


def _called(name: Name) -> str:
    return name.display.strip() or name.username


def _player(player: Token | Score) -> str:
    state = "winner" if player.won else "to play" if player.to_move else ""
    notes = ", ".join(filter(None, (state, player.notes)))
    return _called(player.name) + (f" ({notes})" if notes else "")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
