"""Bluesky, or another server of the AT Protocol: log in, upload each picture, and post."""

import asyncio
import io
import re
from datetime import UTC, datetime
from typing import Any

from aiohttp import BytesPayload
from PIL import Image
from pydantic import SecretStr, field_validator
from yarl import URL

from bridge.publish import markup
from bridge.publish.client import Client, check
from bridge.publish.post import Dead, Picture, Post, PostRejected
from bridge.publish.site import Secret, Site, tidy, web_address

MAX_TEXT = 300
"""Bluesky counts whole letters, of which a text never has more than it has UTF-16 units."""
MAX_ALT = 1000
MAX_PICTURES = 4
MAX_PICTURE_BYTES = 1_000_000
ADULT_LABEL = "sexual"
"""The milder of the two labels that keep a post from all who have not turned adult content on."""

_REFUSED = (
    "Bluesky refused the handle or the app password. Make a new app password, and add it here."
)
_NOT_BLUESKY = "The server did not answer as Bluesky does. Check its address."
_DEAD_STATUSES = {401: _REFUSED, 403: _REFUSED, 404: _NOT_BLUESKY}


class Bluesky(Site):
    kind = "bluesky"

    handle: str = ""
    password: Secret = SecretStr("")
    server: str = ""

    @field_validator("handle")
    @classmethod
    def _read_handle(cls, pasted: str) -> str:
        # Bluesky's own pages put marks of direction around a handle, and those get copied.
        handle = markup.one_line(tidy(pasted)).lower().rstrip("/").rpartition("/profile/")[2]
        if not re.fullmatch(r"@?[a-z0-9-]+(\.[a-z0-9-]+)+", handle):
            raise ValueError("Give the account's whole handle, such as myclub.bsky.social.")
        return handle.removeprefix("@")

    @field_validator("password")
    @classmethod
    def _read_password(cls, pasted: SecretStr) -> SecretStr:
        password = tidy(pasted.get_secret_value())
        if not re.fullmatch(r"[a-z0-9]{4}(-[a-z0-9]{4}){3}", password):
            raise ValueError(
                "That is not an app password, which looks like abcd-efgh-ijkl-mnop. "
                "Never give the account's own password."
            )
        return SecretStr(password)

    @field_validator("server")
    @classmethod
    def _read_server(cls, pasted: str) -> str:
        advice = "Give the server as https://name, or leave it empty for Bluesky's own."
        url = web_address(pasted.strip() or "bsky.social", advice)
        return "https://bsky.social" if url.host == "bsky.app" else str(url.origin())

    @property
    def url(self) -> URL:
        return URL(self.server)

    @property
    def label(self) -> str:
        return f"Bluesky, as @{self.handle}"

    @property
    def place(self) -> tuple[object, ...]:
        return (self.handle,)

    async def send(self, client: Client, post: Post, made: float) -> None:
        login = {"identifier": self.handle, "password": self.password.get_secret_value()}
        session = await self._call(client, "server.createSession", "", login)
        token, account = session.get("accessJwt"), session.get("did")
        if not (isinstance(token, str) and re.fullmatch(r"[\w.-]+", token) and account):
            raise PostRejected(_NOT_BLUESKY)
        if session.get("active") is False:
            raise Dead("The account is deactivated or suspended. Log in to Bluesky to see why.")
        images = [await self._upload(client, token, p) for p in post.pictures[:MAX_PICTURES]]
        record = {"$type": "app.bsky.feed.post", "createdAt": datetime.now(UTC).isoformat()}
        body = {
            "repo": account,
            "collection": record["$type"],
            "record": record | _content(post, images),
        }
        if "uri" not in await self._call(
            client, "repo.createRecord", token, body, repeatable=False
        ):
            raise PostRejected(_NOT_BLUESKY)

    async def _upload(self, client: Client, token: str, picture: Picture) -> dict[str, Any]:
        """An upload shows nowhere until a post names it."""
        data, kind, (width, height) = await asyncio.to_thread(_within_limit, picture.data)
        payload = BytesPayload(data, content_type=kind)
        if not (blob := (await self._call(client, "repo.uploadBlob", token, payload)).get("blob")):
            raise PostRejected(_NOT_BLUESKY)
        alt = markup.fit(picture.alt, MAX_ALT, markup.one_line)
        return {"image": blob, "alt": alt, "aspectRatio": {"width": width, "height": height}}

    async def _call(
        self,
        client: Client,
        method: str,
        token: str,
        body: BytesPayload | dict[str, Any],
        *,
        repeatable: bool = True,
    ) -> dict[str, Any]:
        headers = {"User-Agent": "snl-bridge"} | (
            {"Authorization": f"Bearer {token}"} if token else {}
        )
        url = self.url / "xrpc" / f"com.atproto.{method}"
        reply = await client.post(url, headers, body, repeatable=repeatable)
        key = token or self.password.get_secret_value()
        check(reply, dead=_DEAD_STATUSES, said=reply.body.get("message"), wait=None, key=key)
        return reply.body


def _content(post: Post, images: list[dict[str, Any]]) -> dict[str, Any]:
    """Only a facet makes a link or a mention, so people's text needs no escaping."""
    link = markup.address(post.link)
    words = markup.fit(post.link_words, 60, markup.one_line) if link else ""

    def render(text: str) -> str:
        return "\n".join(filter(None, [*markup.lines(text, markup.one_line), words]))

    text = markup.fit(f"{post.title}\n{post.text}", MAX_TEXT, render)
    content: dict[str, Any] = {"text": text}
    if words:
        end = len(text.encode())
        index = {"byteStart": end - len(words.encode()), "byteEnd": end}
        feature = {"$type": "app.bsky.richtext.facet#link", "uri": link}
        content["facets"] = [{"index": index, "features": [feature]}]
    if images:
        content["embed"] = {"$type": "app.bsky.embed.images", "images": images}
    if post.adult:
        labels = [{"val": ADULT_LABEL}]
        content["labels"] = {"$type": "com.atproto.label.defs#selfLabels", "values": labels}
    return content


def _within_limit(png: bytes) -> tuple[bytes, str, tuple[int, int]]:
    """One of our pictures, as a JPEG if it is too large as it is; its type; and its size."""
    image, data, kind = Image.open(io.BytesIO(png)), png, "image/png"
    for quality in (92, 80, 60, 30):
        if len(data) > MAX_PICTURE_BYTES:
            image.convert("RGB").save(file := io.BytesIO(), "JPEG", quality=quality)
            data, kind = file.getvalue(), "image/jpeg"
    return data, kind, image.size
