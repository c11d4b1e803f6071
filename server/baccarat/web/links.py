"""Addresses for people to open, with their QR codes."""

import segno

from baccarat.protocol.account import OneUseLink
from baccarat.protocol.api import Link
from baccarat.web.site import is_local


def link_to(url: str) -> Link:
    return Link(url=url, qr=["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix])


def one_use_link(page: str, token: str, expires_at: int) -> OneUseLink:
    return OneUseLink(**dict(link_to(f"{page}#{token}")), expires_at=expires_at, local_only=is_local(page))
