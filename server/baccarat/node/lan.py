"""This machine's addresses, and which of them the phones in the room are likeliest to reach."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import psutil

# VPNs, containers and virtual machines give their interfaces these names, on Linux, macOS and Windows.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|ham|cscotun|gpd|docker|br-|veth|virbr|lx[cd]br|cni|podman|vboxnet)"
    r"|vpn|tailscale|zerotier|wireguard|nordlynx|mullvad|warp|hamachi|vmnet|virtualbox",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"wl|wi-?fi|en0$", re.IGNORECASE)
# Home routers favour the first range, and container networks the last.
_PRIVATE = [IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


class Interface(NamedTuple):
    """A `tunnel` leads to one peer, and not to a network of neighbours."""

    name: str
    address: IPv4Address
    tunnel: bool = False


def interfaces() -> list[Interface]:
    """List the interfaces that are up and have an IPv4 address, likeliest first. Nothing is sent."""
    try:
        addresses, states = psutil.net_if_addrs(), psutil.net_if_stats()
    except OSError:
        return []
    return likeliest_first(
        Interface(name, IPv4Address(entry.address), bool(entry.ptp) or entry.netmask == "255.255.255.255")
        for name, entries in addresses.items()
        if name not in states or states[name].isup
        for entry in entries
        if entry.family == socket.AF_INET
    )


def likeliest_first(found: Iterable[Interface]) -> list[Interface]:
    return sorted((interface for interface in found if not interface.address.is_loopback), key=_doubts)


def _doubts(interface: Interface) -> tuple[int, ...]:
    name, address, tunnel = interface
    private = next((rank for rank, network in enumerate(_PRIVATE) if address in network), len(_PRIVATE))
    return (
        address.is_link_local,
        tunnel or bool(_VIRTUAL.search(name)),
        private == len(_PRIVATE),
        not _WIRELESS.match(name),
        # A machine has the first address of a network that it has made itself, as for virtual machines.
        address.packed[-1] == 1,
        private,
    )
