"""Addresses for people to open, with their QR codes."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import segno

from baccarat.actions.rates import Rates
from baccarat.fair_pool import FairPool
from baccarat.live.visitor import is_local
from baccarat.protocol.account import OneUseLink
from baccarat.protocol.api import Link

CODES_DRAWN_PER_MINUTE = 400

_thread = FairPool(1, "qr")

Drawn = TypeVar("Drawn", bound=Link)


def draw(rates: Rates, address: str, work: Callable[[], Drawn]) -> Awaitable[Drawn]:
    """A QR code takes milliseconds, so one that a visitor asks for is counted, and drawn off the loop."""
    rates.per_minute("QR codes", CODES_DRAWN_PER_MINUTE, address)
    return _thread.run(work)


def link_to(url: str) -> Link:
    return Link(url=url, qr=["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix])


def one_use_link(page: str, token: str, expires_at: int) -> OneUseLink:
    return OneUseLink(**dict(link_to(f"{page}#{token}")), expires_at=expires_at, local_only=is_local(page))
