import re
from html.parser import HTMLParser

from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bridge.publish import markup
from bridge.publish.snippets import snippets

LINK, PICTURE = "https://bridge.test/g/1", "https://bridge.test/g/1.png"
WORDS = """@everyone <@1> [url] [/b] <script> :smile: https://evil.test evil.test www.1a.test
    ** __ ~~ || ` ``` ![x](y) &amp; #tag 1. 2) --- === Ann é 🎲"""
PIECES = [*WORDS.split(), *"\\\"'-+>|$ \n\t\u202e"]
names = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag not in ("p", "br"):
            self.tags.append((tag, *(name for name, _ in attributes)))

    def handle_data(self, data):
        self.text += data


def letters(text):
    return re.sub(r"[\s\u200b\u202e]", "", text)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(names)
@example("x\n===")
@example("x\n\n    code")
def test_any_name_stays_text(name):
    title = f"{name} wins{name}."
    made = snippets(title, name, LINK, PICTURE, name)
    renderer = MarkdownIt().enable(["table", "strikethrough"])
    for page in Page(made.html), Page(renderer.render(made.markdown)):
        assert page.tags == [("strong",), ("img", "src", "alt"), ("a", "href")]
        assert letters(page.text) == letters(f"{title}{name}See the game")
        assert not re.search(r"@\w|#\w|:\w+:|://|[a-z]\.\w|\u202e", page.text)
    tags = re.findall(r"[<\[]/?\w*", made.bbcode)
    assert tags == ["[b", "[/b", "[img", "[/img", "[url", "[/url"]
    unescaped = re.sub(r"\\.", "·", markup.discord(name))
    assert not re.search(r"[\\*_~|`<>\[#]|^-|^\d+\. |@\w|:\w|://", unescaped)


def test_ordinary_words_are_left_alone():
    assert snippets("Zoë wins!", "Rolls: 12. Time: 3.5 min.", LINK, PICTURE, "A board") == (
        f"[b]Zoë wins![/b]\nRolls: 12. Time: 3.5 min.\n[img]{PICTURE}[/img]\n"
        f"[url={LINK}]See the game[/url]",
        f"**Zoë wins!**\n\nRolls: 12. Time: 3.5 min.\n\n![A board]({PICTURE})\n\n"
        f"[See the game]({LINK})",
        "<p><strong>Zoë wins!</strong></p>\n<p>Rolls: 12. Time: 3.5 min.</p>\n"
        f'<p><img src="{PICTURE}" alt="A board"></p>\n<p><a href="{LINK}">See the game</a></p>',
    )


def test_an_address_cannot_run_code_or_break_out():
    for snippet in snippets("Title", "", "javascript:alert(1)", 'https://a.test/)"] <x>', ""):
        assert "javascript" not in snippet
        assert "https://a.test/%29%22%5D%20%3Cx%3E" in snippet


def test_a_name_keeps_its_direction_to_itself():
    assert markup.one_line("\u2068שרה\u2069 12 · \u2068דן") == "\u2068שרה\u2069 12 · דן"
