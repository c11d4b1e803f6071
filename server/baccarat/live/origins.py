"""Refusing a page of another origin, which most often is the table's own page behind a proxy."""

import time

import structlog

from baccarat.errors import Refused

LOG_EVERY_SECONDS = 60

_CURE = (
    "If a proxy is in front of the table, it must pass the Host header whole (in nginx: "
    "proxy_set_header Host $http_host), or the table must be started with --public-url."
)

log = structlog.get_logger()
_quiet_until = 0.0


def refuse_foreign(origin: str | None, base_url: str) -> Refused:
    """`base_url` is the address that the request was for, as it reached this server."""
    global _quiet_until
    if origin is None:
        return Refused("foreign_origin", "Pages of another origin may not do this.", 403)
    if origin.partition("://")[2].rpartition(":")[0] == base_url.partition("://")[2]:
        cause = "The request reached the table without the port of the page's address."
    else:
        cause = "The request reached the table under another address than the page's."
    # Anyone can cause this line, so it is rationed and its length is bounded.
    if time.monotonic() >= _quiet_until:
        _quiet_until = time.monotonic() + LOG_EVERY_SECONDS
        log.warning("foreign_origin", page=origin[:300], reached=base_url[:300], cause=cause, cure=_CURE)
    return Refused("foreign_origin", f"{cause} {_CURE}", 403)
