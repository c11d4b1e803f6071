"""Addresses for people to open, with their QR codes."""

import segno

from baccarat.protocol.api import Link


def link_to(url: str) -> Link:
    return Link(url=url, qr=["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix])
