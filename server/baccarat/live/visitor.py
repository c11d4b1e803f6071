"""Where this server is on the network, and who is on the other end of a request."""

import ipaddress
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.requests import cookie_parser

from baccarat.errors import InputError
from baccarat.live.origins import refuse_foreign

PLAYER_COOKIE = "baccarat_token"
HOST_COOKIE = "baccarat_host"

_ROOT = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


class Visit(NamedTuple):
    """A visit is a request's source. Limits count by `address`, and `base_url` is what the visitor typed."""

    address: str
    base_url: str
    foreign: bool
    bearer: str | None
    cookies: Mapping[str, str]
    origin: str | None = None
    # This is the server's public key, which all its nodes share and a restore keeps.
    server_key: str = ""
    # This is the path that the server lives under, or nothing.
    root: str = ""

    @property
    def from_page(self) -> bool:
        return self.origin is not None

    @property
    def secure(self) -> bool:
        return self.base_url.startswith("https:")

    @property
    def token(self) -> str | None:
        return self.cookie(PLAYER_COOKIE) if self.bearer is None else self.bearer

    @property
    def host_token(self) -> str | None:
        return self.cookie(HOST_COOKIE) if self.bearer is None else self.bearer

    def own_name(self, name: str) -> str:
        """Return a name for the cookie that no other server on this host name uses."""
        return f"{name}_{self.server_key[:8]}"

    def cookie_name(self, name: str) -> str:
        return self.own_name(name) if self.own_name(name) in self.cookies else name

    def cookie(self, name: str) -> str | None:
        return self.cookies.get(self.cookie_name(name)) or None

    def require_own_origin(self) -> None:
        if self.foreign and self.bearer is None:
            raise refuse_foreign(self.origin, self.base_url)


@dataclass(frozen=True, slots=True)
class Site:
    """`lan_url` is where other devices find a server that listens beyond loopback."""

    public_url: str | None = None
    lan_url: str | None = None
    trusted_proxies: Sequence[Network] = ()

    @property
    def root(self) -> str:
        """Return the path that the server lives under, such as `/baccarat`, or nothing."""
        return urlsplit(self.public_url or "").path

    def without_root(self, path: str) -> str:
        """A path outside the root stays as it is, so that probes and scripts can reach the port directly."""
        root = self.root
        return (path.removeprefix(root) or "/") if f"{path}/".startswith(f"{root}/") else path

    def visit(self, peer: str, headers: Mapping[str, str], server_key: str = "") -> Visit:
        """`headers` has lowercase names, and the values of a repeated one joined by commas."""
        scheme, host = "http", headers.get("host", "").lower()
        if self.trusts(peer):
            hops = [hop.strip() for hop in headers.get("x-forwarded-for", "").split(",") if hop.strip()]
            # Only the hops that trusted proxies added can be believed, and those are at the end.
            while hops and self.trusts(peer):
                peer = hops.pop()
            scheme = "https" if headers.get("x-forwarded-proto") == "https" else "http"
        origin = headers.get("origin")
        root = self.root
        public_origin = self.public_url and self.public_url.removesuffix(root)
        own = {f"{scheme}://{host}", f"https://{host}", public_origin}
        foreign = (
            origin not in own if origin else headers.get("sec-fetch-site") in ("cross-site", "same-site")
        )
        base_url = origin if origin and not foreign else f"{scheme}://{host}"
        if public_origin == f"https://{host}" and not origin:
            base_url = f"https://{host}"
        kind, _, token = headers.get("authorization", "").partition(" ")
        return Visit(
            address=_counted_as(peer),
            base_url=base_url,
            foreign=foreign,
            bearer=token.strip() if kind.lower() == "bearer" else None,
            cookies={} if foreign else cookie_parser(headers.get("cookie", "")),
            origin=origin or None,
            server_key=server_key,
            root=root,
        )

    def shared_url(self, visit: Visit) -> str:
        """Return the address to give to other people."""
        return self.public_url or (is_local(visit.base_url) and self.lan_url) or visit.base_url

    def trusts(self, peer: str) -> bool:
        address = _parse_address(peer) if self.trusted_proxies else None
        return address is not None and any(address in network for network in self.trusted_proxies)


def is_local(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
    except ValueError:
        return True
    address = _parse_address(host)
    return address.is_loopback or address.is_unspecified if address else host == "localhost"


def parse_public_url(url: str) -> str:
    """Return the URL's origin as a browser would give it, and then its path with no closing slash."""
    try:
        parts = urlsplit(url.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or parts.query or parts.fragment or parts.username:
        raise InputError(
            f"--public-url must be like https://example.org or https://example.org/baccarat, not {url!r}"
        )
    if not _ROOT.fullmatch(root := parts.path.rstrip("/")):
        raise InputError(f"--public-url's path may hold letters (a to z), digits and . _ ~ -, not {root!r}")
    origin = f"{parts.scheme}://{parts.netloc.lower()}"
    return origin.removesuffix(":443" if parts.scheme == "https" else ":80") + root


def parse_proxies(listed: Sequence[str]) -> list[Network]:
    try:
        return [
            ipaddress.ip_network(one.strip(), strict=False)
            for some in listed
            for one in some.split(",")
            if one
        ]
    except ValueError as error:
        raise InputError(
            f"--trusted-proxy must be an IP address or a range like 10.0.0.0/8: {error}"
        ) from None


def _parse_address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _counted_as(peer: str) -> str:
    if ":" not in peer or (address := _parse_address(peer)) is None:
        return peer
    # One household has a whole /64 of IPv6 addresses.
    return str(address if address.version == 4 else ipaddress.IPv6Network((int(address), 64), strict=False))
