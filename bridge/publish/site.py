"""What every kind of site has: settings that a host pastes, and a way to send."""

from abc import abstractmethod
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, PlainSerializer, SecretStr
from yarl import URL

from bridge.publish.client import Client
from bridge.publish.post import Post

MAX_FIELD = 500

# Hidden when printed, and whole only in the JSON that is stored.
Secret = Annotated[SecretStr, PlainSerializer(SecretStr.get_secret_value, when_used="json")]


class Site(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True, validate_default=True)

    kind: ClassVar[str]

    @property
    @abstractmethod
    def url(self) -> URL:
        """Where calls go. It may be secret."""

    @property
    @abstractmethod
    def label(self) -> str:
        """Enough for the host to tell sites apart, and no secret."""

    @property
    @abstractmethod
    def place(self) -> tuple[object, ...]:
        """Equal for two sites whose posts would land together, however each was pasted."""

    @abstractmethod
    async def send(self, client: Client, post: Post, made: float) -> None:
        """Deliver the post, or raise `Trouble`."""


def tidy(pasted: str) -> str:
    """Drop what comes along when something is copied from a chat or a document."""
    if len(pasted) > MAX_FIELD:
        raise ValueError(f"That is too long: a field holds at most {MAX_FIELD} characters.")
    return pasted.strip(" \t\r\n\u00a0\u200b\ufeff<>\"'“”`")


def web_address(pasted: str, advice: str) -> URL:
    """Read an address, with or without its https://, or raise the advice."""
    text = tidy(pasted)
    try:
        url = URL(text if "://" in text else f"https://{text}")
        fit = url.scheme in ("https", "http") and url.host and url.port and "@" not in url.authority
    except ValueError:
        fit = False
    if not fit or not text.isprintable() or " " in text:
        raise ValueError(advice)
    return url
