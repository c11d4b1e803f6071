"""A file's bytes, up to a limit."""

import sys
from pathlib import Path
from typing import BinaryIO

from baccarat.errors import InputError

MIB = 2**20
MAX_LIST_BYTES = 4 * MIB


def read_argument(name: str, limit_bytes: int) -> bytes:
    """Return the file that a command was given, where `-` is standard input."""
    if name != "-":
        return read_file(Path(name), limit_bytes)
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return read_at_most(sys.stdin.buffer, limit_bytes)


def read_file(path: Path, limit_bytes: int) -> bytes:
    try:
        check_size(path.stat().st_size, limit_bytes)
        with path.open("rb") as stream:
            return read_at_most(stream, limit_bytes)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def read_at_most(stream: BinaryIO, limit_bytes: int) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(MIB):
        size += len(chunk)
        check_size(size, limit_bytes)
        chunks.append(chunk)
    return b"".join(chunks)


def check_size(size_bytes: int, limit_bytes: int) -> None:
    if size_bytes > limit_bytes:
        raise InputError(f"the file is larger than the limit of {limit_bytes // MIB} MiB")
