"""Discourse: upload each picture, then reply to a topic or open one in a category."""

import re
import time
from typing import Any

import aiohttp
from pydantic import SecretStr, field_validator
from yarl import URL

from bridge.publish import markup
from bridge.publish.client import Client, attach, check
from bridge.publish.post import Held, Picture, Post, PostRejected
from bridge.publish.site import Secret, Site, tidy, web_address
from bridge.publish.snippets import markdown

MAX_TITLE = 200
MAX_TEXT = 20_000

# The forum may live in a subfolder, and a topic's address may end in the number of a reply.
_PLACES = {
    "topic_id": re.compile(r"(.*?)/t/(?:[^/]*[^/0-9][^/]*/)?([0-9]{1,10})(?:/[0-9]+|/last)?/?"),
    "category": re.compile(r"(.*?)/c/(?:[^/]+/)*?([0-9]{1,10})(?:/l/\w+|/none|/all)?/?"),
}
_ADDRESS_ADVICE = (
    "Open the topic or category on the forum and paste its whole address, "
    "such as https://forum.example.com/t/game-nights/123."
)
_NOT_ALLOWED = (
    "The forum refused the key. Check that it is not revoked, "
    "and that its user may upload and post there."
)
_DEAD_STATUSES = {
    401: _NOT_ALLOWED,
    403: _NOT_ALLOWED,
    404: "The forum has no such topic or category, or is not a Discourse forum.",
}
_MODERATED = (
    "The forum shows this user's posts only once a moderator approves them. "
    "Its admin can let the user post freely."
)
_NOT_DISCOURSE = "The site did not answer as a Discourse forum does. Check its address."


class Discourse(Site):
    kind = "discourse"

    address: str = ""
    username: str = ""
    key: Secret = SecretStr("")

    @field_validator("address")
    @classmethod
    def _read_address(cls, pasted: str) -> str:
        url = web_address(pasted, _ADDRESS_ADVICE)
        _place(url)
        return str(url.with_query(None).with_fragment(None))

    @field_validator("username")
    @classmethod
    def _read_username(cls, pasted: str) -> str:
        name = tidy(pasted).removeprefix("@")
        if not re.fullmatch(r"[\w.-]{1,60}", name):
            raise ValueError("Give the forum username to post as, not a full name or an email.")
        return name

    @field_validator("key")
    @classmethod
    def _read_key(cls, pasted: SecretStr) -> SecretStr:
        key = tidy(pasted.get_secret_value())
        if not re.fullmatch(r"[A-Za-z0-9_-]{16,}", key):
            raise ValueError(
                "That is not a whole API key. The forum shows the long key only once, "
                "when its admin makes it."
            )
        return SecretStr(key)

    @property
    def url(self) -> URL:
        return _place(URL(self.address))[0]

    @property
    def label(self) -> str:
        forum, field, number = _place(URL(self.address))
        return f"{forum.host}, {field.removesuffix('_id')} {number}, as {self.username}"

    @property
    def place(self) -> tuple[object, ...]:
        forum, field, number = _place(URL(self.address))
        host = (forum.host or "").removeprefix("www.")
        return host, None if forum.is_default_port() else forum.port, forum.path, field, number

    async def send(self, client: Client, post: Post, made: float) -> None:
        pictures = [(await self._upload(client, p), p.alt) for p in post.pictures]
        link = markup.address(post.link)
        title = markup.fit(post.title, MAX_TITLE, markup.one_line)
        raw = markup.fit(
            post.text, MAX_TEXT, lambda text: markdown(title, text, link, pictures, post.link_words)
        )
        _, field, number = _place(URL(self.address))
        fields = {"raw": raw, field: number}
        if field == "category":
            # A forum refuses a title that is short or was used before.
            stamp = time.strftime("%Y-%m-%d %H.%M.%S UTC", time.gmtime(made))
            fields["title"] = f"{markup.fit(title, MAX_TITLE, markup.inert)} ({stamp})"
        answer = await self._call(client, "posts.json", fields)
        if answer.get("action") == "enqueued" or answer.get("hidden") is True:
            raise Held(_MODERATED)
        if "id" not in answer:
            raise PostRejected(_NOT_DISCOURSE)

    async def _upload(self, client: Client, picture: Picture) -> str:
        form = aiohttp.FormData()
        form.add_field("upload_type", "composer")
        form.add_field("type", "composer")  # its name in older forums
        attach(form, "file", picture)
        # An upload shows nowhere until a post names it.
        source = (await self._call(client, "uploads.json", form, repeatable=True)).get("short_url")
        if not isinstance(source, str) or not re.fullmatch(r"upload://[\w.]{1,100}", source):
            raise PostRejected(_NOT_DISCOURSE)
        return source

    async def _call(
        self,
        client: Client,
        path: str,
        body: aiohttp.FormData | dict[str, Any],
        *,
        repeatable: bool = False,
    ) -> dict[str, Any]:
        key = self.key.get_secret_value()
        headers = {"Api-Key": key, "Api-Username": self.username, "User-Agent": "snl-bridge"}
        reply = await client.post(self.url / path, headers, body, repeatable=repeatable)
        errors, extras = reply.body.get("errors"), reply.body.get("extras")
        said = (
            "; ".join(map(str, errors)) if isinstance(errors, list) else reply.body.get("message")
        )
        wait = extras.get("wait_seconds") if isinstance(extras, dict) else None
        check(reply, dead=_DEAD_STATUSES, said=said, wait=wait, key=key)
        return reply.body


def _place(url: URL) -> tuple[URL, str, int]:
    """The forum's own address, and the field and number that say where in it to post."""
    readings = [
        (found[1], field, int(found[2]))
        for field, pattern in _PLACES.items()
        if (found := pattern.fullmatch(url.path))
    ]
    if not readings:
        raise ValueError(_ADDRESS_ADVICE)
    folder, field, number = min(readings)  # the shortest folder, should a name be "t" or "c"
    return url.with_path(folder or "/"), field, number
