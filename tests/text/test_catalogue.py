"""Every shipped language against the English."""

import re

import pytest

from bridge.inworld import chat, ops
from bridge.text import po
from bridge.text.fit import size
from bridge.text.wording import wording

SHIPPED = ["de", "es", "fr", "pt", "ja"]
UPDATE = (
    "Run `snl-bridge language write {} bridge/text/catalogue`, and translate each entry that it "
    "leaves empty or marks fuzzy."
)

each_language = pytest.mark.parametrize("code", SHIPPED)
each_theme = pytest.mark.parametrize("theme", ["party", "classic"])


@each_language
@pytest.mark.parametrize("theme", ["", *po.themes()])
def test_every_phrase_is_there_and_current_with_its_facts_and_plurals(code, theme):
    catalog = po.open_catalog(po.CATALOGUE / code / theme / "messages.po")
    sources = {entry.context: po.forms_of(entry.id) for entry in catalog}
    phrases, faults = po.read(po.CATALOGUE / code, theme)
    assert faults == []
    for key, original in po.english(theme).items():
        assert key in phrases, f"{key} is missing. {UPDATE.format(code)}"
        assert sources[key] == original.forms, f"{key} is outdated. {UPDATE.format(code)}"
        assert phrases[key].facts() - {"count"} == original.facts() - {"count"}, key
        assert len(phrases[key].forms) == (catalog.num_plurals if original.forms[1:] else 1), key
        typed = r"(?<![\w}])/[a-z]+"
        commands = [set(re.findall(typed, p.forms[0])) for p in (original, phrases[key])]
        assert commands[0] == commands[1], key


@each_language
@each_theme
def test_the_terms_and_an_invitation_fit_a_dialog_whole(code, theme):
    say, most = wording(code, theme), lambda *keys: max(map(say, keys), key=size)
    names = most("table.terms_public", "table.terms_unnamed")
    terms = " ".join([say("table.terms"), say("table.terms_theme"), names])
    intro = most("snl.about.intro", "snl.about.intro_quick", "levelup.intro")
    assert size(f"Mario SNL\n{intro}\n\n{terms}") <= 511
    crowded = " ".join([say("table.terms"), names, say("seats.limit", count=6)])
    assert size(f"Level Up!\n{say('levelup.intro')}\n\n{crowded}") <= 511
    pose = say("snl.ask.named_pose", pose="p" * 90, kind="k" * 30)
    space = say("snl.ask.place", space=100, label="l" * 40)
    lines = [say("snl.ask.pose", other="n" * 48, pose=pose, space=space)]
    lines.append(say("snl.ask.stop_any_time"))
    pull = [most("snl.ask.yes_skips", "snl.ask.yes_skips_double"), say("snl.ask.no_goes_back")]
    crowd = [say("snl.ask.no_is_free"), say("snl.ask.already_in", list="n" * 48)]
    assert max(size("\n".join(lines + rest)) for rest in (pull, crowd)) <= ops.DIALOG_BYTES


def test_no_doubtful_word_is_consent_and_a_pose_is_no_pause():
    assert not {"はい", "受ける", "si", "ok"} & set(chat.spoken("bare_yes"))
    assert {"pause", "pausa", "一時停止"} <= set(chat.spoken("pause"))
    assert not {"ポーズ", "pose"} & set(chat.spoken("pause"))
    meanings = [set(chat.spoken(key)) for key in ("pause", "resume", "yes", "no", "stop")]
    assert sum(map(len, meanings)) == len(set().union(*meanings))


@each_language
def test_typing_the_yes_button_of_an_invitation_is_a_yes(code):
    assert wording(code)("snl.button.accept").lower() in chat.spoken("bare_yes", [code])


def test_a_name_of_ours_is_translated_and_a_venues_own_is_not():
    say = wording("de")
    assert [say.shipped("pose.name", name) for name in ("Waltz", "Salsa")] == ["Walzer", "Salsa"]
