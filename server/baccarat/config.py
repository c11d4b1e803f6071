"""The config file. Here amounts are chips and times are seconds, as a host writes them."""

import difflib
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator
from pydantic_core import ErrorDetails

from baccarat.errors import InputError
from baccarat.reading.files import MIB, read_file
from baccarat.reading.text import decode
from baccarat.reading.toml_text import read_toml
from baccarat.rules import bets
from baccarat.rules.bets import Rules, ShoeKind, SideSpot, Variant

MAX_CHIPS = 1_000_000_000
MAX_TABLES = 2000
MAX_BLOCKED_WORDS = 1000
MAX_CONFIG_BYTES = MIB
MAX_MISTAKES_LISTED = 20


def _whole(low: int, high: int) -> Any:
    return Field(ge=low, le=high, description=f"a whole number from {low:,} to {high:,}")


def _seconds(low: float, high: float) -> Any:
    return Field(ge=low, le=high, description=f"a number of seconds from {low:g} to {high:g}")


def _listed(choices: tuple[object, ...]) -> str:
    return ", ".join(map(str, choices))


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")


class Limits(_Section):
    guests_per_minute: Annotated[int, _whole(1, 1_000_000)] = 400
    messages_per_second: Annotated[int, _whole(1, 1_000_000)] = 20
    sockets_per_address: Annotated[int, _whole(1, 1_000_000)] = 1000
    sockets_per_account: Annotated[int, _whole(1, 1_000_000)] = 32
    pledges_per_shoe: Annotated[int, _whole(1, 100_000)] = 512
    pledges_per_round: Annotated[int, _whole(1, 100_000)] = 256

    @property
    def connections_per_address(self) -> int:
        """This limit grows with `sockets_per_address`, so a host with a larger crowd raises one setting."""
        return 2 * max(self.sockets_per_address, 1000)

    @property
    def messages_per_address(self) -> int:
        return self.connections_per_address * self.messages_per_second // 20


class TableSettings(_Section):
    id: str = Field(
        pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$",
        description="1 to 40 letters (a to z), digits, hyphens or underscores, in quotes",
    )
    name: str = Field(
        default="", pattern=r"^[^\x00-\x1f\x7f]{0,60}$", description="one line of up to 60 characters"
    )
    shoe: ShoeKind = Field(default="sealed", description=f"one of {_listed(bets.SHOE_KINDS)}")
    scoreboard: bool = Field(default=False, description="true or false")
    decks: Annotated[int, _whole(bets.DECKS[0], bets.DECKS[-1])] = 8
    cut_card: Annotated[int, _whole(bets.CUT_CARDS[0], bets.CUT_CARDS[-1])] = 14
    variant: Variant = Field(default="classic", description=f"one of {_listed(bets.VARIANTS)}")
    commission_percent: float = Field(
        default=5,
        ge=0,
        le=bets.COMMISSIONS_BP[-1] / 100,
        description="a number from 0 to 25, with two decimals at most",
    )
    tie_pays: Annotated[int, _whole(*bets.TIE_PAYS)] = 8
    side_bets: list[SideSpot] = Field(default=[], description=f"a list from {_listed(bets.SIDE_SPOTS)}")
    min_bet: Annotated[int, _whole(1, MAX_CHIPS)] = 1
    max_bet: Annotated[int, _whole(1, MAX_CHIPS)] = 500
    max_side_bet: Annotated[int | None, _whole(1, MAX_CHIPS)] = None
    betting_seconds: Annotated[float, _seconds(0.001, 3600)] = 15
    card_seconds: Annotated[float, _seconds(0, 600)] = 0.8
    result_seconds: Annotated[float, _seconds(0, 3600)] = 4
    shuffle_seconds: Annotated[float, _seconds(0, 3600)] = 8
    seed_seconds: Annotated[float, _seconds(0.001, 600)] = 2
    squeeze_seconds: Annotated[float, _seconds(0, 600)] = 0
    idle_seconds: Annotated[float, _seconds(0, 604_800)] = 300

    @field_validator("commission_percent")
    @classmethod
    def _has_two_decimals(cls, percent: float) -> float:
        if Decimal(str(percent)) * 100 % 1:
            raise ValueError("has more than two decimals")
        return percent

    @model_validator(mode="after")
    def _limits_agree(self) -> Self:
        if self.min_bet > self.max_bet:
            raise ValueError(f"min_bet ({self.min_bet}) must not be above max_bet ({self.max_bet})")
        if self.max_side_bet is not None and not self.min_bet <= self.max_side_bet <= self.max_bet:
            raise ValueError(
                f"max_side_bet must be from min_bet ({self.min_bet}) to max_bet ({self.max_bet})"
            )
        return self

    @model_validator(mode="after")
    def _scoreboard_is_real(self) -> Self:
        if self.scoreboard and self.shoe != "real":
            raise ValueError('a scoreboard shows real cards, so it needs shoe = "real"')
        return self

    @property
    def title(self) -> str:
        return self.name or self.id

    @property
    def rules(self) -> Rules:
        return Rules(
            decks=self.decks,
            cut_card=self.cut_card,
            variant=self.variant,
            commission_bp=round(self.commission_percent * 100) if self.variant == "classic" else 0,
            tie_pays=self.tie_pays,
            side_bets=tuple(dict.fromkeys(self.side_bets)),
            shoe=self.shoe,
        )


class ClubConfig(_Section):
    """The host can also change these keys from the console."""

    starting_balance: Annotated[int, _whole(0, 1000 * MAX_CHIPS)] = 1000
    fresh_stacks: Annotated[int | None, _whole(0, 1000)] = None
    club_name: str = Field(
        default="", pattern=r"^[^\x00-\x1f\x7f]{0,60}$", description="one line of up to 60 characters"
    )
    blocked_words: list[Annotated[str, Field(max_length=40, pattern=r"[^\s*]")]] = Field(
        default=[],
        max_length=MAX_BLOCKED_WORDS,
        description=f"a list of up to {MAX_BLOCKED_WORDS:,} words, each of 1 to 40 characters",
    )
    links_in_chat: bool = Field(default=True, description="true or false")
    slow_mode_seconds: Annotated[int, _whole(0, 3600)] = 0
    house_players: bool = Field(default=True, description="true or false")


class Config(ClubConfig):
    limits: Limits = Field(default=Limits(), description="a section headed [limits]")
    tables: list[TableSettings] = Field(
        default=[],
        max_length=MAX_TABLES,
        description=f"up to {MAX_TABLES:,} sections, each headed [[tables]]",
    )

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        seen: set[str] = set()
        for table in self.tables:
            if table.id in seen:
                raise ValueError(f"two tables have the id {table.id!r}; each needs its own")
            seen.add(table.id)
        return self


DEFAULT_TABLES = (
    TableSettings(id="main", name="Main table"),
    TableSettings(
        id="speed",
        name="Speed table",
        betting_seconds=8,
        card_seconds=0.45,
        result_seconds=2.5,
        shuffle_seconds=5,
    ),
    TableSettings(
        id="squeeze",
        name="Squeeze table",
        variant="no_commission",
        side_bets=["player_pair", "banker_pair", "perfect_pair", "lucky_6"],
        max_side_bet=100,
        squeeze_seconds=6,
    ),
    TableSettings(id="blind", name="Blind table", shoe="blind"),
)


def load_config(path: Path) -> Config:
    try:
        return Config.model_validate(read_toml(decode(read_file(path, MAX_CONFIG_BYTES))))
    except InputError as error:
        raise InputError(f"{path}: {error}" if str(path) not in str(error) else str(error)) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None
    except ValidationError as error:
        raise InputError(f"{path}: {explain(error, Config)}") from None


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    """Return each wrong key of `model`, with what is allowed there."""
    mistakes = error.errors(include_url=False)
    listed = dict.fromkeys(_explain_one(details, model) for details in mistakes[:MAX_MISTAKES_LISTED])
    unlisted = len(mistakes) - MAX_MISTAKES_LISTED
    return "; ".join(listed) + (f"; and {unlisted:,} more" if unlisted > 0 else "")


def _explain_one(details: ErrorDetails, model: type[BaseModel]) -> str:
    place = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in details["loc"])[1:]
    *sections, key = [part for part in details["loc"] if isinstance(part, str)] or [""]
    for section in sections:
        model = Limits if section == "limits" else TableSettings
    if details["type"] == "extra_forbidden":
        return f"{place} is not a setting{_where_it_belongs(key, model)}"
    if details["type"] == "value_error" and key in ("", "tables"):
        return f"{place}: {details['ctx']['error']}".removeprefix(": ")
    if key not in model.model_fields:
        return details["msg"]
    field = model.model_fields[key]
    if details["type"] == "missing":
        return f"{place} is missing: it must be {field.description}"
    choices = (
        (*bets.VARIANTS, *bets.SIDE_SPOTS, *bets.SHOE_KINDS) if details["type"] == "literal_error" else ()
    )
    given = repr(details["input"])[:60]
    return f"{place} must be {field.description}, not {given}{_suggestion(str(details['input']), choices)}"


def _where_it_belongs(key: str, model: type[BaseModel]) -> str:
    sections: dict[type[BaseModel], str] = {
        Config: "at the top of the file, above every section",
        Limits: "under [limits]",
        TableSettings: "under [[tables]]",
    }
    for other, section in sections.items():
        if key in other.model_fields:
            return f" here: it belongs {section}"
    return f"{_suggestion(key, tuple(model.model_fields))}; the settings are {', '.join(model.model_fields)}"


def _suggestion(given: str, choices: tuple[str, ...]) -> str:
    close = difflib.get_close_matches(given[:100].lower(), choices, n=1)
    return f" (did you mean {close[0]}?)" if close else ""
