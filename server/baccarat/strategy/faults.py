"""What went wrong in a strategy, and on which line of its author's file."""

import inspect
import linecache
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import CodeType, FrameType
from typing import Any

from baccarat.errors import InputError
from baccarat.strategy.systems import System
from baccarat.strategy.view import Strategy, View


class BadStakes(Exception):
    """A strategy's answer that a table would refuse. The message completes "the strategy ..."."""


def raised(when: str, source: Callable[..., Any], error: BaseException) -> InputError:
    """Return the error for an exception that came out of a strategy or of its class."""
    code = _code_of(source)
    return InputError(f"{when}: the strategy raised {describe_exception(error, code and code.co_filename)}")


def refused(when: str, strategy: Strategy, view: View, answer: object, cause: BadStakes) -> InputError:
    """Return the error for an answer that a table would refuse."""
    message = f"{when}: the strategy {cause}"
    if not isinstance(strategy, System) and (code := _code_of(strategy)):
        line = _line_that_returns(code, strategy, view, answer)
        message += _place(code.co_filename, line or code.co_firstlineno)
    return InputError(message)


def describe_exception(error: BaseException, file: str | None) -> str:
    """Return an exception's type and message, and the last line of `file` that it passed through."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f"{type(error).__name__}: {error.msg}{_place(error.filename, error.lineno)}"
    lines = [at for frame, at in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    what = f"{type(error).__name__}: {error}".removesuffix(": ")
    return what + _place(file, lines[-1]) if file and lines else what


def _place(file: str, line: int) -> str:
    return f"\n  {file}, line {line}: {linecache.getline(file, line).strip()}".removesuffix(": ")


def _code_of(source: Callable[..., Any]) -> CodeType | None:
    while isinstance(source, partial):
        source = source.func
    if not inspect.isroutine(source):
        source = (source if isinstance(source, type) else type(source)).__call__
    code: CodeType | None = getattr(inspect.unwrap(source), "__code__", None)
    return code


def _line_that_returns(code: CodeType, strategy: Strategy, view: View, answer: object) -> int | None:
    """Ask once more and watch, since watching every call would slow a backtest severalfold.

    A strategy that gives another answer the second time has no line to show.
    """
    lines = []

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "return" and frame.f_code is code:
            lines.append(frame.f_lineno)

    profiler = sys.getprofile()
    sys.setprofile(watch)
    try:
        with suppress(Exception, SystemExit):
            if strategy(view) == answer:
                return lines[-1]
    finally:
        sys.setprofile(profiler)
    return None
