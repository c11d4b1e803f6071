"""What the console's set-up check finds."""

from typing import Literal

from baccarat.protocol.parts import Model

Finding = Literal[
    "link_ok",
    "link_local",
    "address_ok",
    "address_differs",
    "address_unchecked",
    "visitors_ok",
    "proxy_untrusted",
    "proxy_hides_visitors",
    "backup_ok",
    "backup_coming",
    "backup_unscheduled",
    "backup_old",
    "backup_failed",
    "disk_ok",
    "disk_low",
]


class Check(Model):
    """`subject` is the address, folder or cause in question. `ok` is null where that is unknown."""

    finding: Finding
    ok: bool | None
    subject: str = ""


class SetupCheck(Model):
    checks: list[Check]
