"""The backup file: gzip around lines of JSON, the same for either database.

    {"format": "baccarat-backup/1", "revision": …, "made_at": …}
    {"table": …, "columns": […]}       for each table, followed by
    [[…], […]]                         its rows, many to a line, with bytes in base64
    {"rows": …}                        their count, which ends the file

Every later version must read this format.
"""

import gzip
import os
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from sqlalchemy import Table

from baccarat.errors import InputError
from baccarat.reading.files import MIB
from baccarat.reading.json_text import PIECE_BYTES, measure

# One audit file is the largest thing that a line holds.
MAX_LINE_BYTES = 256 * MIB
MAX_ROWS_A_LINE = 1000

_SQLITE_MAGIC = b"SQLite format 3\0"
_GZIP_MAGIC = b"\x1f\x8b"
_FAMILY = b'{"format":"baccarat-backup/'
_YEAR_3000_MS = 32_503_680_000_000

Rows = list[tuple[Any, ...]]


class Header(BaseModel):
    format: Literal["baccarat-backup/1"] = "baccarat-backup/1"
    revision: str
    made_at: int = Field(ge=0, le=_YEAR_3000_MS)


class Section(BaseModel):
    table: str
    columns: list[str]


class End(BaseModel):
    rows: int


_MARK: TypeAdapter[Section | End] = TypeAdapter(Section | End)


def row_coder(table: Table, columns: list[str]) -> TypeAdapter[Rows]:
    cells = tuple(table.c[name].type.python_type | None for name in columns)
    config = ConfigDict(strict=True, ser_json_bytes="base64", val_json_bytes="base64")
    return TypeAdapter(list[tuple[cells]], config=config)  # type: ignore[valid-type]


@contextmanager
def creating(path: Path) -> Iterator[gzip.GzipFile]:
    """Open a file that only its owner may read, and that takes its name once it is whole and on disk."""
    try:
        target = Path(os.path.realpath(path))
        if path.exists() and not path.is_file():
            raise InputError(f"cannot write {path}: it is not an ordinary file")
        if path.exists() and _start_of(path) == _SQLITE_MAGIC:
            raise InputError(f"{path} is a database, and a backup would replace it: choose another name")
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".baccarat-", suffix=".partial")
        try:
            with os.fdopen(handle, "wb") as file:
                with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file) as stream:
                    yield stream
                file.flush()
                os.fsync(handle)
            put_in_place(Path(draft), target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def put_in_place(draft: Path, target: Path) -> None:
    """Rename `draft` in a way that outlasts a power cut."""
    draft.replace(target)
    if sys.platform != "win32":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


class BackupFile:
    """A backup that has been read to its end once, and whose checksum was right."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._reading():
            if path.exists() and not path.is_file():
                raise InputError(f"cannot read {path}: it is not an ordinary file")
            self.header = self._read_header()
            with gzip.open(path) as stream:
                unfinished = 0
                while piece := stream.read(MIB):
                    end = piece.find(b"\n") + 1
                    if unfinished + (end or len(piece)) > MAX_LINE_BYTES:
                        raise self._damaged(f"a line is longer than the limit of {MAX_LINE_BYTES // MIB} MiB")
                    unfinished = len(piece) - piece.rfind(b"\n") - 1 if end else unfinished + len(piece)

    def batches(self, tables: list[Table]) -> Iterator[tuple[Table, list[str], Rows]]:
        """Yield the rows of `tables`, a line at a time. The file must have those tables and no others."""
        awaited, count = {table.name: table for table in tables}, 0
        width = max(len(table.c) for table in tables)
        with self._reading(), gzip.open(self.path) as stream:
            stream.readline(MIB)
            line = self._read_line(stream, width)
            while isinstance(mark := _MARK.validate_json(line), Section):
                table = awaited.pop(mark.table, None)
                if table is None or sorted(mark.columns) != sorted(table.c.keys()):
                    raise self._damaged(f"its table {mark.table[:60]!r} does not match its schema")
                coder = row_coder(table, mark.columns)
                while (line := self._read_line(stream, width)).startswith(b"[["):
                    rows = coder.validate_json(line)
                    count += len(rows)
                    yield table, mark.columns, rows
            if awaited or mark.rows != count or stream.read(1):
                raise self._damaged("it does not hold the rows that were written")

    def _read_line(self, stream: gzip.GzipFile, width: int) -> bytearray:
        """Read a line, and refuse it as soon as it holds more than its rows of `width` cells could."""
        line = bytearray()

        def pieces() -> Iterator[bytes]:
            while not line.endswith(b"\n") and (piece := stream.readline(PIECE_BYTES)):
                line.extend(piece)
                yield piece

        for shape in measure(pieces()):
            if shape.containers > MAX_ROWS_A_LINE + 1 or shape.values > MAX_ROWS_A_LINE * width:
                raise self._damaged(f"a line holds more than the limit of {MAX_ROWS_A_LINE:,} rows")
        # Pydantic aborts the process when memory runs out. Asking for its room first raises `MemoryError`.
        bytes(4 * len(line))
        return line

    def _read_header(self) -> Header:
        start = _start_of(self.path)
        if start == _SQLITE_MAGIC:
            raise InputError(
                f"{self.path} is a SQLite database, not a backup: make one from it with "
                f"`baccarat backup FILE --database sqlite:///{self.path}`"
            )
        if start == _FAMILY[: len(_SQLITE_MAGIC)]:
            raise InputError(f"{self.path} is a backup that has been unpacked: pack it again with gzip")
        line = b""
        if start.startswith(_GZIP_MAGIC):
            with gzip.open(self.path) as stream:
                line = stream.readline(MIB)
        if not line.startswith(_FAMILY):
            raise InputError(
                f"{self.path} is {'not a file' if start else 'empty, and was not'} made by `baccarat backup`"
            )
        if not line.startswith(_FAMILY + b'1"'):
            raise InputError(
                f"{self.path} was made by a newer version of baccarat-table: upgrade this program"
            )
        return Header.model_validate_json(line)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except EOFError:
            raise self._damaged("it is cut off") from None
        except (gzip.BadGzipFile, zlib.error):
            raise self._damaged("its bytes have changed since it was written") from None
        except ValidationError:
            # The error itself would quote the line, which may hold a secret.
            raise self._damaged("a line is missing or cannot be read") from None
        except OSError as error:
            raise InputError(f"cannot read {self.path}: {error.strerror}") from None

    def _damaged(self, how: str) -> InputError:
        return InputError(f"the backup {self.path} is damaged: {how}. Nothing was restored")


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(len(_SQLITE_MAGIC))
