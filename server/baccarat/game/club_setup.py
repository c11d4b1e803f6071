"""The club's settings, between the API's units and the config file's, which decides what is allowed."""

from typing import Any

from pydantic import ValidationError

from baccarat.config import ClubConfig, explain
from baccarat.errors import Refused
from baccarat.game.user_text import clean_text
from baccarat.protocol.club import ClubEdit
from baccarat.rules.bets import CHIP


def from_config(config: ClubConfig) -> dict[str, Any]:
    values = config.model_dump(include=set(ClubConfig.model_fields))
    return {"name": values.pop("club_name"), **values, "starting_balance": config.starting_balance * CHIP}


def checked(order: ClubEdit) -> dict[str, Any]:
    """Return the fields that `order` sets, tidied."""

    def line(typed: str, what: str) -> str:
        return clean_text(typed, what, "invalid_setting", 422) if typed.strip() else ""

    words = [line(word, "blocked word") for word in order.blocked_words]
    try:
        config = ClubConfig(
            starting_balance=order.starting_balance // CHIP,
            fresh_stacks=order.fresh_stacks,
            club_name=line(order.name, "club's name"),
            blocked_words=list(dict.fromkeys(filter(None, words))),
            links_in_chat=order.links_in_chat,
            slow_mode_seconds=order.slow_mode_seconds,
            house_players=order.house_players,
        )
    except ValidationError as error:
        raise Refused("invalid_setting", explain(error, ClubConfig), 422) from None
    values = from_config(config) | {"announcement": line(order.announcement, "host's announcement")}
    return {name: values[name] for name in order.model_fields_set}
