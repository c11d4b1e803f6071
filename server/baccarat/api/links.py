"""Addresses for people to open, with their QR codes."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import segno

from baccarat.actions.rates import Rates
from baccarat.api.shared_work import SharedWork
from baccarat.fair_pool import FairPool
from baccarat.live.visitor import is_local
from baccarat.protocol.account import OneUseLink
from baccarat.protocol.api import Invite, Link

CODES_DRAWN_PER_MINUTE = 400

_thread = FairPool(1, "qr")
_invitations: SharedWork[Link] = SharedWork(keep_seconds=60)

Drawn = TypeVar("Drawn", bound=Link)


def draw(rates: Rates, address: str, work: Callable[[], Drawn]) -> Awaitable[Drawn]:
    """A QR code takes milliseconds, so one that a visitor asks for is counted, and drawn off the loop."""
    rates.per_minute("QR codes", CODES_DRAWN_PER_MINUTE, address)
    return _thread.run(work)


def link_to(url: str) -> Link:
    return Link(url=url, qr=["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix])


def one_use_link(page: str, token: str, expires_at: int) -> OneUseLink:
    return OneUseLink(**dict(link_to(f"{page}#{token}")), expires_at=expires_at, local_only=is_local(page))


async def invite_to(rates: Rates, address: str, base: str, page: str, id: str, code: str | None) -> Invite:
    """`page` is `tables` or `tournaments`. A private one has a `code`."""
    url = f"{base}/{page}/{id}" + (f"?key={code}" if code else "")
    link = await _invitations.get(url, lambda: draw(rates, address, lambda: link_to(url)))
    return Invite(**dict(link), short_url=f"{base}/j/{code or id}", code=code, local_only=is_local(base))
