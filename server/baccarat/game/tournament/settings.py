"""A tournament's settings, and why some cannot work."""

from typing import Any, get_args

from pydantic import ValidationError

from baccarat.config import MAX_CHIPS, TableSettings
from baccarat.errors import Refused
from baccarat.game import table_setup
from baccarat.game.user_text import clean_text
from baccarat.protocol.leaderboard import Betting
from baccarat.protocol.parts import Model
from baccarat.protocol.tournaments import MAX_HANDS, MAX_SEATS_IN_TURNS, MAX_STAGES, NewTournament, Stage
from baccarat.rules.bets import CHIP

MAX_TOURNAMENT_NAME = 50


class Settings(Model):
    """`table` is the pattern of every table. Nothing here changes once the tournament has started."""

    name: str
    stack: int
    stages: list[Stage]
    betting: Betting
    secret_bets: int
    table: TableSettings

    def table_at(self, table: str, stage: int, number: int, of: int) -> TableSettings:
        """Return the settings of table `number`, in a stage that has `of` tables."""
        name = self.table.name or self.name
        title = f"{name[:MAX_TOURNAMENT_NAME]} · {stage}-{number}" if of > 1 else name
        return self.table.model_copy(update={"id": table, "name": title})


def checked(order: NewTournament) -> Settings:
    """Return the settings that were asked for, or raise `Refused` with the cause."""
    try:
        name = clean_text(order.name, "tournament's name", "invalid_setting")
    except Refused as refusal:
        raise _invalid(refusal.message) from None
    if len(name) > MAX_TOURNAMENT_NAME:
        raise _invalid(f"A tournament's name has at most {MAX_TOURNAMENT_NAME} characters.")
    if order.betting not in get_args(Betting):
        raise _invalid("betting must be together or turns.")
    if not 0 <= order.secret_bets <= MAX_HANDS:
        raise _invalid(f"secret_bets must be from 0 to {MAX_HANDS}.")
    if not 1 <= len(order.stages) <= MAX_STAGES:
        raise _invalid(f"stages must list from 1 to {MAX_STAGES} stages.")
    table = table_setup.edited(TableSettings(id="tournament"), order.setup)
    if table.scoreboard:
        raise _invalid("A scoreboard takes no bets, so it cannot hold a tournament.")
    if order.stack % CHIP or order.stack > MAX_CHIPS * CHIP:
        raise _invalid(f"stack must be whole chips, a multiple of {CHIP}, and at most {MAX_CHIPS:,} chips.")
    if order.stack < table.min_bet * CHIP:
        raise _invalid(
            f"The stack of {order.stack // CHIP:,} chips is below the minimum bet of {table.min_bet:,}."
        )
    stages = [_stage(number, fields) for number, fields in enumerate(order.stages, 1)]
    for number, stage in enumerate(stages, 1):
        if fault := _fault(stage, number == len(stages), order.betting, table.shoe):
            raise _invalid(f"Stage {number}: {fault}")
    fields = {"name": name, "stages": stages, "table": table}
    return Settings.model_validate(order.model_dump(include={"stack", "betting", "secret_bets"}) | fields)


def _stage(number: int, fields: dict[str, Any]) -> Stage:
    try:
        return Stage.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise _invalid(f"Stage {number}: {''.join(map(str, first['loc']))[:100]}: {first['msg']}") from None


def _fault(stage: Stage, is_last: bool, betting: str, shoe: str) -> str | None:
    if is_last:
        unwanted = stage.seats is not None or stage.advance is not None
        return "the last stage is at one table, and has neither seats nor advance." if unwanted else None
    if stage.advance is None:
        return "every stage but the last needs advance, the number who go on from each table."
    if stage.seats and shoe == "real":
        return "real cards are dealt at one table, so a stage cannot have seats."
    if stage.seats and stage.advance > stage.seats:
        return f"{stage.advance} cannot advance from a table of {stage.seats} seats."
    if betting == "turns" and (stage.seats or stage.advance) > MAX_SEATS_IN_TURNS:
        return f"a table that bets in turns has at most {MAX_SEATS_IN_TURNS} seats."
    return None


def _invalid(message: str) -> Refused:
    return Refused("invalid_setting", message, 422)
