"""The log is one JSON object a line on standard error. Tracebacks omit local variables, and so secrets."""

import logging
import os
import queue
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import structlog

MAX_LINES_WAITING = 10_000
LAST_LINES_SECONDS = 2
_STANDARD_ERROR = 2


class BackgroundHandler(logging.Handler):
    """This handler has its own thread, so that a full pipe or a paused console holds up nothing else."""

    def __init__(self, descriptor: int) -> None:
        super().__init__()
        self._descriptor = descriptor
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._dropped = 0
        self._writer = threading.Thread(target=self._write_lines, name="log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        if self._lines.qsize() >= MAX_LINES_WAITING:
            self._dropped += 1
            return
        try:
            self._report_dropped()
            self._lines.put(self.format(record))
        except Exception:
            self.handleError(record)

    def finish(self) -> None:
        """Give the lines that are waiting a short time to be written."""
        self._report_dropped()
        self._lines.put(None)
        self._writer.join(LAST_LINES_SECONDS)

    def _report_dropped(self) -> None:
        if self._dropped:
            notice = {"msg": "log_lines_dropped", "levelname": "WARNING", "lines": self._dropped}
            self._lines.put(self.format(logging.makeLogRecord(notice)))
            self._dropped = 0

    def _write_lines(self) -> None:
        while (line := self._lines.get()) is not None:
            unwritten = f"{line}\n".encode()
            # A blocked write to `sys.stderr` would hold its lock, which Python needs in order to exit.
            # A failed write, as on a full disk, loses only its own line.
            with suppress(OSError):
                while unwritten:
                    unwritten = unwritten[os.write(self._descriptor, unwritten) :]


@contextmanager
def to_standard_error() -> Iterator[None]:
    stamps: list[structlog.typing.Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
    ]
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=lambda *_: logging.getLogger("baccarat"),
    )
    # Neither Python's warnings nor the logging module's own failures may write to standard error directly.
    logging.captureWarnings(True)
    logging.raiseExceptions = False
    handler = BackgroundHandler(_STANDARD_ERROR)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processor=structlog.processors.JSONRenderer(),
            foreign_pre_chain=[*stamps, structlog.stdlib.ExtraAdder(["lines"])],
        )
    )
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("baccarat").setLevel(logging.INFO)
    try:
        yield
    finally:
        handler.finish()
