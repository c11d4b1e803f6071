"""A table's settings are kept in the config file's units, and the API speaks in its own."""

from typing import Any

from pydantic import ValidationError

from baccarat.config import TableSettings, explain
from baccarat.errors import Refused
from baccarat.game.user_text import is_blank
from baccarat.protocol.console import TableSetup
from baccarat.rules.bets import CHIP

_AMOUNTS = ("min_bet", "max_bet", "max_side_bet")
# Each field of the API, with its setting and how many of the one make the other.
_SCALED = {
    "commission_bp": ("commission_percent", 100),
    **{
        f"{time}_ms": (f"{time}_seconds", 1000)
        for time in ("betting", "card", "result", "shuffle", "seed", "squeeze", "idle")
    },
}


def setup_of(settings: TableSettings) -> TableSetup:
    fields = settings.model_dump(exclude={"id"})
    for name, (setting, scale) in _SCALED.items():
        fields[name] = round(fields.pop(setting) * scale)
    for name in _AMOUNTS:
        fields[name] = fields[name] and fields[name] * CHIP
    return TableSetup.model_validate(fields)


def edited(settings: TableSettings, changes: dict[str, Any]) -> TableSettings:
    """`changes` has any fields of a `TableSetup`."""
    try:
        setup = TableSetup.model_validate(setup_of(settings).model_dump() | changes)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, ("setup", *first["loc"][:1])))
        raise Refused("invalid_setting", f"{place[:100]}: {first['msg']}", 422) from None
    # An empty name stands for the table's id, as in the config file. A blank one would show nothing.
    if changes.get("name") and is_blank(setup.name):
        raise Refused("invalid_setting", "A table's name needs at least one visible character.", 422)
    fields = settings.model_dump()
    for name in changes:
        value = getattr(setup, name)
        if name in _SCALED:
            fields[_SCALED[name][0]] = value / _SCALED[name][1]
        else:
            fields[name] = value and value // CHIP if name in _AMOUNTS else value
    return checked(fields)


def checked(fields: dict[str, Any]) -> TableSettings:
    try:
        return TableSettings.model_validate(fields)
    except ValidationError as error:
        raise Refused("invalid_setting", explain(error, TableSettings), 422) from None


def logged(settings: TableSettings) -> dict[str, Any]:
    """Return a new table's setup for the host's log, without what only other kinds of shoe have."""
    others = {"shoe", "seed_ms", "scoreboard"} if settings.shoe == "sealed" else None
    return setup_of(settings).model_dump(exclude=others)


def differences(before: TableSettings, after: TableSettings) -> dict[str, Any]:
    old = setup_of(before).model_dump()
    return {name: value for name, value in setup_of(after).model_dump().items() if value != old[name]}
