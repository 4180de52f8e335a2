"""Discord, through a channel's webhook."""

import json
import re
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import aiohttp
from pydantic import SecretStr, field_validator
from yarl import URL

from bridge.publish import markup
from bridge.publish.client import Client, Reply, attach, check, file_name
from bridge.publish.post import Dead, Post, PostRejected
from bridge.publish.site import Secret, Site, tidy, web_address

MAX_CONTENT = 2000
MAX_THREAD_NAME = 100
MAX_ALT = 1024
MAX_FILES = 10

_PATH = re.compile(r"(/api(?:/v\d+)?/webhooks/[0-9]{1,20}/[\w-]+)(?:/slack|/github)?/?", re.ASCII)
_DISCORD_HOST = re.compile(r"^(?:\w+\.)?discord(?:app)?\.com$")
_THREAD = re.compile(
    r"(?:https://[\w.]+/channels/\d+/(?:\d+/threads/)?)?(\d+)(?:/\d+)?/?", re.ASCII
)
_WEBHOOK_ADVICE = (
    "That is not a webhook address. In Discord, open the channel's settings, then Integrations, "
    "then Webhooks, and press Copy Webhook URL."
)
_GONE = "Discord no longer accepts this webhook. Make a new one and add it here."
_NOT_DISCORD = "The site did not answer as Discord does. Check the webhook's address."
_DEAD_STATUSES = {401: _GONE, 403: "Discord does not let this webhook post there.", 404: _GONE}
_FORUM_NEEDS_THREAD = 220001
_DEAD_CODES = {
    10003: "Discord cannot find the thread. Add the site again with another thread, or none.",
    40067: "This forum requires a tag. Make tags optional, or add the site again with a thread.",
    160005: "The thread is locked. Unlock it, or add the site again with another thread.",
}


class Discord(Site):
    kind = "discord"

    webhook: Secret = SecretStr("")
    thread: str = ""

    @field_validator("webhook")
    @classmethod
    def _read_webhook(cls, pasted: SecretStr) -> SecretStr:
        url = web_address(pasted.get_secret_value(), _WEBHOOK_ADVICE)
        if not (path := _PATH.fullmatch(url.path)):
            raise ValueError(_WEBHOOK_ADVICE)
        thread = cls._read_thread(url.query.get("thread_id", ""))
        return SecretStr(str(url.with_path(path[1]) % ({"thread_id": thread} if thread else {})))

    @field_validator("thread")
    @classmethod
    def _read_thread(cls, pasted: str) -> str:
        if not (text := tidy(pasted)):
            return ""
        if not (found := _THREAD.fullmatch(text)):
            raise ValueError("For the thread, right-click it in Discord and choose Copy Link.")
        return found[1]

    @property
    def url(self) -> URL:
        pasted = URL(self.webhook.get_secret_value())
        # With no version Discord answers as v6 did, which gave `retry_after` in milliseconds.
        url = pasted.with_path("/".join(["/api/v10", *pasted.parts[-3:]]), keep_query=True)
        url %= {"wait": "true"}  # or a lost post is a 204
        return url % {"thread_id": self.thread} if self.thread else url

    @property
    def label(self) -> str:
        thread = self.url.query.get("thread_id")
        return f"Discord webhook …{self.url.parts[-2][-6:]}" + (
            f", thread …{thread[-6:]}" if thread else ""
        )

    @property
    def place(self) -> tuple[object, ...]:
        # Discord has several names, and a webhook's number is the same under each.
        host = _DISCORD_HOST.sub("discord.com", self.url.host or "")
        return host, self.url.port, self.url.parts[-2], self.url.query.get("thread_id")

    async def send(self, client: Client, post: Post, made: float) -> None:
        reply = await self._execute(client, post, {})
        # A webhook does not say what kind of channel it is in, but a forum's refusal does.
        if reply.body.get("code") == _FORUM_NEEDS_THREAD:
            name = markup.fit(post.title, MAX_THREAD_NAME, markup.inert) or "A game"
            reply = await self._execute(client, post, {"thread_name": name})
        code = reply.body.get("code")
        if isinstance(code, int) and code in _DEAD_CODES:
            raise Dead(_DEAD_CODES[code])
        said, wait = reply.body.get("message"), reply.body.get("retry_after")
        check(reply, dead=_DEAD_STATUSES, said=said, wait=wait, key=self.url.name)
        if reply.status != HTTPStatus.NO_CONTENT and "id" not in reply.body:
            raise PostRejected(_NOT_DISCORD)

    async def _execute(self, client: Client, post: Post, more: dict[str, Any]) -> Reply:
        pictures = list(enumerate(post.pictures[:MAX_FILES]))
        payload = {
            "content": _content(post),
            "allowed_mentions": {"parse": []},
            "attachments": [
                {
                    "id": number,
                    "filename": file_name(picture),
                    "description": markup.fit(picture.alt, MAX_ALT, markup.one_line),
                }
                for number, picture in pictures
            ],
            **more,
        }
        form = aiohttp.FormData(quote_fields=False, default_to_multipart=True)
        form.add_field("payload_json", json.dumps(payload), content_type="application/json")
        for number, picture in pictures:
            attach(form, f"files[{number}]", picture)
        agent = f"DiscordBot (snl-bridge, {version('snl-bridge')})"
        return await client.post(self.url, {"User-Agent": agent}, form)


def _content(post: Post) -> str:
    title = markup.fit(post.title, 300, markup.discord)
    link = markup.address(post.link)

    def render(text: str) -> str:
        # The angle brackets stop a preview, which would show the picture twice.
        parts = [
            title and f"**{title}**",
            *markup.lines(text, markup.discord),
            link and f"<{link}>",
        ]
        return "\n".join(filter(None, parts))

    return markup.fit(post.text, MAX_CONTENT, render)
