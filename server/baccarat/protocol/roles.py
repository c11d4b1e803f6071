"""What the routes for moderators', dealers' and streams' links take and answer."""

from pydantic import ConfigDict

from baccarat.protocol.api import Link
from baccarat.protocol.parts import GivenRole, Model, Role
from baccarat.protocol.socket import Id

MAX_ROLE_LINKS = 200


class NewRoleLink(Model):
    """The body of `POST /api/console/roles`. `name` tells the host whose link it is.

    A stream's may name a `tournament` in place of a `table`, and one of its tables stands for it.
    """

    model_config = ConfigDict(strict=True, extra="forbid")

    role: GivenRole
    table: Id | None = None
    tournament: Id | None = None
    name: str = ""


class RoleLink(Model):
    """`expires_at` is null once a link has been used, and for a stream's, which works until it is revoked."""

    id: str
    role: GivenRole
    table: str | None
    tournament: str | None
    name: str
    created_at: int
    expires_at: int | None


class RoleLinks(Model):
    """`GET /api/console/roles`, newest first."""

    items: list[RoleLink]


class MadeRoleLink(RoleLink, Link):
    """`POST /api/console/roles`. The token follows the `#` of `url`, and is shown only now."""

    local_only: bool


class RoleSession(Model):
    """`POST /api/roles/session`"""

    token: str
    role: Role
    table: str | None
