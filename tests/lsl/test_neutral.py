"""With neutral names, nothing that an avatar reads or sees bears someone else's name."""

import re
from random import Random

import pytest

from board_art.atlas import NAMES, draw_atlas, drawing
from bridge.games.levelup.rules.hand import PLAYABLE
from bridge.inworld.layout import NEUTRAL_SHEET, SHEET
from bridge.sim.players import Player
from bridge.text import po
from bridge.text.wording import NEUTRAL, languages, wording
from tests.lsl.hud import Hud
from tests.lsl.test_six_languages import VIEWERS
from tests.lsl.venue import one_flavour

CROWDED = "koopa = [2, 5, 8, 11]\nblue_shell = [3, 6, 9, 12]\ngoomba = [1, 4, 7, 10]"
CARDS = [key for key in po.english(NEUTRAL) if key.startswith("levelup.name.")]
THEIRS = [*NAMES, "Level Up", "Koopa", "Shell", "blauer Panzer", "caparazón", "carapace", "casco"]
THEIRS += [
    "ノコノコ",
    "こうら",
    "マリオ",
    *(wording(code)(key) for code in languages() for key in CARDS),
]
PLAIN_WORDS = {"スター", "tubería", "tuyau", "cano", "röhre", "stern"}
"""Some languages call a card just "star" or "pipe", as they do those on the track."""
THEIRS = [name for name in THEIRS if name.lower() not in PLAIN_WORDS]
TRADEMARK = re.compile("|".join(re.sub(r"\\[ -]", ".", re.escape(name)) for name in THEIRS), re.I)


def trademarks(texts):
    return {text for text in texts if TRADEMARK.search(text)}


@pytest.mark.parametrize("theme", ["party", "classic", "practice"])
def test_no_phrase_has_one_in_any_language(theme):
    def phrases(neutral):
        says = [wording(code, theme, neutral) for code in languages()]
        return {
            re.sub("{.*?}", "", f) for say in says for key in say for f in say.phrase(key).forms
        }

    assert trademarks(phrases(True)) == set()
    assert len(trademarks(phrases(False))) > 100


def test_the_neutral_sheet_has_none(monkeypatch):
    written = []
    monkeypatch.setattr(drawing, "write", lambda _, at, text, *a, **k: written.append(text))
    draw_atlas(256, neutral=True)
    assert "Volt" in written and trademarks(written) == set()
    draw_atlas(256)
    assert "Mario" in written


async def all_that_is_read(v):
    """In a game that six people play to the win in six languages, asking all that they can."""
    read, avatars = set(), await v.rig.seat(v.thing, *VIEWERS)
    huds = [await Hud.worn(wearer) for wearer in (v.owner, avatars[1])]
    for line in ("/gr game", "/gr game x", "/gr options", "/gr", "/gr ready"):
        await v.say(v.owner, line)
    for avatar in avatars:
        avatar.language = VIEWERS[avatar.name]
        await v.say(avatar, "/order")
    await v.say(v.owner, "/gr start")
    asked = ["help", "where", "effects", "rules", "up nobody", *(f"play {c}" for c in PLAYABLE)]
    for avatar, line in zip(avatars * 9, asked * 2, strict=False):
        await v.say(avatar, f"/5 {line}")
    for avatar in avatars:
        Player(avatar, Random(avatar.name))
    await v.say(v.owner, "/gr skip")
    for _ in range(2000):
        await v.region.run(4)
        for thing in (v.thing, *(hud.thing for hud in huds)):
            read |= {thing.name, *(prim.text for prim in thing.prims)}
        if v.table.match.winners:
            break
    assert v.table.match.winners
    await v.region.run(10)
    for avatar in (v.owner, *avatars):
        read |= {said.text for said in avatar.heard}
        read |= {text for dialog in avatar.dialogs for text in (dialog.text, *dialog.buttons)}
    return read


@one_flavour
@pytest.mark.parametrize(
    ("game", "ours"),
    [
        ("snl", ["Slides & Ladders", "bull", "Falke", "バネ"]),
        ("levelup", ["Top Step", "Volt", "Amboss"]),
    ],
)
async def test_a_whole_game_has_none(venue, game, ours):
    held = {"snl-classic": "texture", NEUTRAL_SHEET: "texture"}
    v = await venue(inventory=held, game=game, neutral=True, files={"snl": {"board": CROWDED}})
    read = await all_that_is_read(v)
    assert trademarks(read) == set()
    assert [word for word in ours if not any(word in text for text in read)] == []


@one_flavour
@pytest.mark.parametrize(("neutral", "sheet"), [(True, SHEET), (False, NEUTRAL_SHEET)])
async def test_a_card_never_shows_another_name_than_its_characters(venue, neutral, sheet):
    v = await venue(inventory={sheet: "texture"}, game="levelup", neutral=neutral)
    assert v.prim("Volt" if neutral else "Mario")
    await v.host_saves(neutral=not neutral)
    await v.region.run(40)
    assert not any("Volt" in prim.text or "Mario" in prim.text for prim in v.thing.prims)
