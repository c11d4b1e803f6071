"""Which strategy is meant: a built-in, a name in a user's file, or a callable."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from types import ModuleType
from typing import Any

from baccarat.errors import InputError
from baccarat.reading.files import MAX_LIST_BYTES, read_file
from baccarat.reading.text import decode, quoted
from baccarat.rules.bets import CHIP, SPOTS, Spot
from baccarat.strategy.faults import describe_exception
from baccarat.strategy.systems import SYSTEMS
from baccarat.strategy.view import Strategy

DEFAULT_SPOT: Spot = "banker"
DEFAULT_UNIT = 10 * CHIP


@dataclass(frozen=True, slots=True)
class BuiltIn:
    name: str
    spot: Spot
    unit: int

    def start(self) -> Strategy:
        return SYSTEMS[self.name](self.spot, self.unit)


@dataclass(frozen=True, slots=True)
class Own:
    """A user's strategy. `source` is a callable, or a class whose instances are."""

    name: str
    source: Callable[..., Any]

    def start(self) -> Strategy:
        strategy: Strategy = self.source() if isinstance(self.source, type) else self.source
        return strategy


Chosen = BuiltIn | Own


def choose(strategy: object, spot: str = DEFAULT_SPOT, unit: int = DEFAULT_UNIT) -> Chosen:
    """Return the strategy that a caller names. Only a built-in uses `spot` and `unit`."""
    if callable(strategy):
        return _own(getattr(strategy, "__name__", type(strategy).__name__), strategy)
    if not isinstance(strategy, str):
        raise TypeError(f"a strategy is a callable, a class or a name, not a {type(strategy).__name__}")
    if strategy not in SYSTEMS:
        return _own(strategy, _load(strategy))
    if spot not in SPOTS:
        raise InputError(f"{quoted(str(spot))} is not a spot: they are {', '.join(SPOTS)}")
    if unit < CHIP or unit % CHIP:
        raise InputError(f"the unit must be one whole chip or more, not {Decimal(unit) / CHIP:g} chips")
    return BuiltIn(strategy, spot, unit)


def _own(name: str, source: object) -> Own:
    if not callable(source):
        raise InputError(f"{name} is a {type(source).__name__}, and a strategy is a function or a class")
    if isinstance(source, type) and not any("__call__" in vars(base) for base in source.__mro__):
        raise InputError(f"the class {name} needs a method __call__(self, view)")
    method = (source if isinstance(source, type) else type(source)).__call__
    if inspect.iscoroutinefunction(source) or inspect.iscoroutinefunction(method):
        raise InputError(f"{name} is written with async def, and a strategy needs a plain def")
    return Own(name, source)


def _load(argument: str) -> object:
    file, _, name = argument.rpartition(":")
    if argument.lower().endswith(".py"):
        raise InputError(f"name the strategy in the file, as in {argument}:my_strategy")
    if not file:
        raise InputError(
            f"{quoted(argument)} is not file.py:name, or one of the built-ins: {', '.join(SYSTEMS)}"
        )
    found = vars(_run_file(Path(file).expanduser()))
    if name not in found:
        defined = [key for key, it in found.items() if getattr(it, "__module__", "") == found["__name__"]]
        raise InputError(f"{file} has no {quoted(name)}. It defines: {', '.join(defined) or 'nothing'}")
    return found[name]


def _run_file(path: Path) -> ModuleType:
    data = read_file(path, MAX_LIST_BYTES)
    try:
        source = decode(data)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    module = ModuleType(f"baccarat_strategy_{path.stem}")
    module.__file__ = str(path)
    # Dataclasses look their module up by name, and the file may import the files beside it.
    sys.modules[module.__name__] = module
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot load {path}: {describe_exception(error, str(path))}") from error
    return module
