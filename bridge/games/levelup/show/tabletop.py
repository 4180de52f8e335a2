"""Play by clicking on the staircase and one's cards. Every way is a command that is legal now."""

from collections import Counter
from collections.abc import Iterator, Mapping

from bridge.games.levelup.rules import answers, rounds, vote
from bridge.games.levelup.rules.cards import HIDDEN
from bridge.games.levelup.rules.hand import PLAYABLE
from bridge.games.levelup.rules.staircase import ABOVE
from bridge.games.levelup.rules.state import Player
from bridge.games.levelup.show import chat, describe, prompts
from bridge.games.levelup.show.describe import LevelUpStage, sentences
from bridge.games.rules import Command, Seat
from bridge.games.show import Ballot, Choice, Held, Prompt, Tabletop, Way


def tabletop(stage: LevelUpStage, seat: Seat) -> Tabletop:
    view, me = stage.view, stage.view.player(seat)
    votes = {player.seat: player.vote for player in view.players}
    cast = ballots(stage, votes) if view.phase in ("vote", "cancel") else []
    if me is None:
        return Tabletop(cast)
    legal = [command for command in answers.legal(view, seat) if _clicks(stage, command)]
    held = Counter(sorted(me.hand))
    guides = {f"card{card}": describe.explain(stage, card) for card in held}
    for command in legal:
        clicks = _clicks(stage, command)
        for done, guide in enumerate(_guides(stage, command), 1):
            guides[" ".join(clicks[:done])] = guide
    return Tabletop(
        cast,
        me.lineup,
        stage.say("levelup.cards.worth", count=rounds.worth(view, me)),
        [Held(card, describe.card_name(stage, card), copies) for card, copies in held.items()],
        [Way(_clicks(stage, command), _action(stage, command)) for command in legal],
        guides,
        _question(stage, me),
    )


def _question(stage: LevelUpStage, me: Player) -> Prompt | None:
    """The dialog, without what the staircase and the hand show."""
    if (dialog := prompts.prompt(stage, me.seat)) is None:
        return None
    say, phase = stage.say, stage.view.phase
    if phase in ("place", "move", "pick"):
        card = describe.card_name(stage, "empty_block")
        return Prompt(say(f"levelup.page.{phase}", card=card), [])
    if phase != "vote":
        text = dialog.text.removesuffix(describe.own_lineup(stage, me.lineup))
        return Prompt(text, dialog.choices)
    name = stage.setup.characters[vote.candidate(stage.view)]
    stakes = say("levelup.ask.vote", character=name, points=rounds.worth(stage.view, me))
    first = say("levelup.ask.vote_first") if vote.named(stage.view) else ""
    votes = {
        "yes": say("levelup.button.yes"),
        "no": f"{say('levelup.button.no')} ({say('levelup.cards.left', count=me.no)})",
        "play thwomp": describe.card_name(stage, "thwomp"),
    }
    legal = {chat.spell(stage, command) for command in answers.legal(stage.view, me.seat)}
    buttons = [Choice(label, action) for action, label in votes.items() if action in legal]
    return Prompt(sentences(stakes, first), buttons)


def ballots(stage: LevelUpStage, votes: Mapping[Seat, str]) -> list[Ballot]:
    def ballot(seat: Seat, cast: str) -> Ballot:
        face = {"": "awaited", HIDDEN: "down"}.get(cast, cast)
        is_vote = face in ("yes", *vote.AGAINST)
        label = describe.vote_name(stage, face) if is_vote else stage.say(f"levelup.ballot.{face}")
        return Ballot(seat, stage.cast.name(seat), face, label)

    return [ballot(seat, cast) for seat, cast in votes.items()]


def _clicks(stage: LevelUpStage, command: Command) -> list[str]:
    """Empty for a command that has a button."""
    match command.verb, command.args:
        case "place", (who, level):
            return [f"character{who}", f"step{level}"]
        case "up", (who,):
            return [f"character{who}", f"step{ABOVE[stage.view.levels[int(who)]]}"]
        case "pick", (level,):
            return [f"step{level}"]
        case "play", (card, *targets) if targets:
            kind = "seat" if PLAYABLE[card].on_player else "character"
            return [f"card{card}", *(kind + target for target in targets)]
    return []


def _guides(stage: LevelUpStage, command: Command) -> Iterator[str]:
    """One for each click but the last."""
    say, names = stage.say, stage.setup.characters
    match command.verb, command.args:
        case "place", (who, _):
            yield say("levelup.page.spot", character=names[int(who)])
        case "up", (who,):
            level = ABOVE[stage.view.levels[int(who)]]
            yield sentences(
                say("levelup.page.spot", character=names[int(who)]),
                say("levelup.ask.blocks", levels=level, count=1)
                if stage.view.blocks.get(level)
                else "",
            )
        case "play", (card, first, *second):
            yield sentences(describe.explain(stage, card), say("levelup.ask.target"))
            if second:
                yield say("levelup.ask.swap", character=names[int(first)])


def _action(stage: LevelUpStage, command: Command) -> str:
    """A player goes by their seat, as a name could be another's too."""
    if command.verb == "play" and PLAYABLE[command.args[0]].on_player:
        return f"play {command.args[0]} #{command.args[1]}"
    return chat.spell(stage, command)
