"""A Japanese reader's pages at an English table, where any Latin word stands out."""

import re

from tests.web.play.tabs import link_for
from tests.web.public.club import opened
from tests.web.public.test_languages import CAST, Words

UNTRANSLATED = {
    *re.findall("[A-Za-z]+", " ".join([*CAST.characters, "Mario SNL Level Up UP Runner"])),
    *("P", "S", "M", "Esc", "Enter", "gr", "me", "PAUSE", "pause", "yes", "no"),
}


async def test_the_seat_and_the_console_have_no_english_even_from_before_they_opened(game, tab):
    async with opened(game=game) as club:
        await club.join("あき", "ふみ", "ゆき")
        readers = {"seat": club.people[0], "console": club.owner}
        for who in readers.values():
            await club.say(who, "lang ja")
        await club.start()
        await club.play(4)
        for kind, who in readers.items():
            command = "seat" if kind == "seat" else "gr console"
            page = await tab().open(await link_for(club.board, who, command))
            html = re.sub(r"(?s)<script.*?</script>| data-[\w-]+=\S+", "", page.state["html"])
            text = " ".join(filter(None, Words(html).found))
            assert "これまでの流れ" in text
            assert set(re.findall("[A-Za-z]+", text)) <= UNTRANSLATED, kind
