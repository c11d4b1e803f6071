"""The address and the QR code that `baccarat serve` prints."""

import io
import socket
import sys
from ipaddress import IPv4Address
from types import SimpleNamespace

import psutil
import pytest
import segno
from rich.console import Console
from rich.text import Text

from baccarat.cli.qr import print_qr
from baccarat.node import lan

URL = "http://192.168.1.20:8000"


@pytest.mark.parametrize(
    "machine",
    [
        {"wlp3s0": "10.1.2.3", "tun0": "192.168.200.6", "docker0": "172.17.0.1", "lo": "127.0.0.1"},
        {"en0": "172.20.10.2", "utun4": "10.8.0.2", "bridge100": "192.168.64.1"},
        {"Wi-Fi": "10.0.0.23", "Ethernet 2": "192.168.56.1", "NordLynx": "10.5.0.2"},
        {"以太网": "192.168.1.7", "Ethernet 3": "10.212.134.9", "vEthernet (WSL)": "172.29.0.1"},
        {"eth0": "203.0.113.7", "tailscale0": "100.101.1.2", "br-3f2a": "192.168.16.1"},
        {"enp2s0": "192.168.0.4", "wlan0": "169.254.3.3"},
    ],
)
def test_the_rooms_network_comes_first_and_the_others_follow(machine):
    found = [lan.Interface(name, IPv4Address(address)) for name, address in machine.items()]
    ranked = lan.likeliest_first(reversed(found))
    assert ranked[0] == found[0]
    assert {interface.name for interface in ranked} == machine.keys() - {"lo"}


def test_a_tunnel_of_any_name_comes_last_and_an_interface_that_is_down_is_left_out(monkeypatch):
    def entry(address, netmask="255.255.255.0", ptp=None, family=socket.AF_INET):
        return [SimpleNamespace(family=family, address=address, netmask=netmask, ptp=ptp)]

    addresses = {
        "office": entry("192.168.9.2", ptp="192.168.9.1"),
        "home": entry("192.168.8.2", netmask="255.255.255.255"),
        "wlan0": entry("192.168.1.2"),
        "eth0": entry("10.0.0.2") + entry("fe80::2", family=socket.AF_INET6),
    }
    states = {name: SimpleNamespace(isup=name != "wlan0") for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert [interface.name for interface in lan.interfaces()] == ["eth0", "office", "home"]


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_the_qr_code_is_black_on_white_in_any_theme(monkeypatch, encoding):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    print_qr(URL)
    sys.stdout.seek(0)
    console, seen = Console(), []
    for line in map(Text.from_ansi, sys.stdout.read().strip("\n").splitlines()):
        cells = [(mark, line.get_style_at_offset(console, at)) for at, mark in enumerate(line.plain)]
        for inked in ("▀█", "▄█") if encoding == "utf-8" else ("",):
            row = [
                (style.color if mark in inked else style.bgcolor).get_truecolor().hex for mark, style in cells
            ]
            seen.append(row if inked else row[::2])
    modules = segno.make_qr(URL).matrix_iter(border=2)
    wanted = [["#000000" if dark else "#ffffff" for dark in row] for row in modules]
    assert seen[: len(wanted)] == wanted
