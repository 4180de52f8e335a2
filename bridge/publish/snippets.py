"""A post as text to paste into any other site."""

from html import escape
from typing import NamedTuple

from bridge.publish import markup
from bridge.publish.post import LINK_WORDS

_BRACKETS = str.maketrans("[]<>", "［］‹›")


class Snippets(NamedTuple):
    bbcode: str
    markdown: str
    html: str


def snippets(
    title: str, text: str, link: str, picture: str, alt: str, link_words: str = LINK_WORDS
) -> Snippets:
    """`link` and `picture` are web addresses, and either may be empty. The rest is plain text."""
    link, picture = markup.address(link), markup.address(picture)
    return Snippets(
        _bbcode(title, text, link, picture, link_words),
        markdown(title, text, link, [(picture, alt)] if picture else [], link_words),
        _html(title, text, link, picture, alt, link_words),
    )


def markdown(
    title: str, text: str, link: str, pictures: list[tuple[str, str]], link_words: str
) -> str:
    """Each picture is its address and its alt text. Addresses must already be safe."""
    heading = markup.markdown(title)
    blocks = [
        heading and f"**{heading}**",
        "  \n".join(markup.lines(text, markup.markdown)),
        # Discourse reads what follows a bar in alt text as an instruction.
        *(f"![{markup.markdown(alt.replace('|', '/'))}]({source})" for source, alt in pictures),
        link and f"[{markup.markdown(link_words)}]({link})",
    ]
    return "\n\n".join(filter(None, blocks))


def _bbcode(title: str, text: str, link: str, picture: str, link_words: str) -> str:
    blocks = [
        f"[b]{_bbcode_text(title)}[/b]",
        *markup.lines(text, _bbcode_text),
        picture and f"[img]{picture}[/img]",
        link and f"[url={link}]{_bbcode_text(link_words)}[/url]",
    ]
    return "\n".join(filter(None, blocks))


def _bbcode_text(text: str) -> str:
    # BBCode has no escape that all forums know, and some of them allow HTML too.
    return markup.inert(text.translate(_BRACKETS))


def _html(title: str, text: str, link: str, picture: str, alt: str, link_words: str) -> str:
    blocks = [
        f"<strong>{_html_text(title)}</strong>",
        "<br>".join(markup.lines(text, _html_text)),
        picture and f'<img src="{escape(picture)}" alt="{_html_text(alt)}">',
        link and f'<a href="{escape(link)}">{_html_text(link_words)}</a>',
    ]
    return "\n".join(f"<p>{block}</p>" for block in blocks if block)


def _html_text(text: str) -> str:
    return escape(markup.inert(text))
