"""What the routes of a player's account take and answer."""

from pydantic import Field

from baccarat.protocol.api import Link
from baccarat.protocol.parts import Model

MIN_PASSWORD_CHARACTERS = 8
MAX_PASSWORD_CHARACTERS = 256
MAX_BOT_TOKENS = 20


class Credentials(Model):
    """The body of `POST /api/session`."""

    login: str
    password: str = Field(repr=False)


class NewCredentials(Credentials):
    """The body of `PUT /api/me/login`. An account that has a password must give it."""

    current_password: str | None = Field(default=None, repr=False)


class OneUseLink(Link):
    """Its token follows the `#`, which a browser never sends. `local_only` is as in an invitation."""

    expires_at: int
    local_only: bool


class LinkToken(Model):
    """The body of `POST /api/session/link` and `POST /api/console/session`."""

    token: str = Field(repr=False)


class BotToken(Model):
    id: str
    name: str
    created_at: int


class BotTokens(Model):
    """`GET /api/me/tokens`"""

    items: list[BotToken]


class NewBotToken(BotToken):
    """`POST /api/me/tokens`. The token is not kept, so this is the only time that it is shown."""

    token: str
