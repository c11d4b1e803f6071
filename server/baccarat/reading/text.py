"""Bytes to text, for every file that the commands read."""

import codecs
import re
import unicodedata
from collections.abc import Iterator

from baccarat.errors import InputError

_BINARY_FORMATS = {
    b"\x1f\x8b": "a gzip archive: unpack it first",
    b"PK\x03\x04": "a zip archive or a workbook: unpack it, or save it as CSV",
    b"\xd0\xcf\x11\xe0": "an Office document: save it as CSV or plain text",
}
_WORD = re.compile(r"""[^\s,;|\-‐‑‒–—−()\[\]{}"'`“”‘’„«»、。【】「」『』]+""")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\x1a]")


def decode(data: bytes) -> str:
    """Decode UTF-8 or UTF-16, and drop the byte order mark."""
    for start, cause in _BINARY_FORMATS.items():
        if data.startswith(start):
            raise InputError(f"the file is {cause}")
    encoding = _unicode_encoding(data)
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        if error.end == len(data) and error.reason in ("truncated data", "unexpected end of data"):
            raise InputError("the file is cut short, in the middle of a character") from error
        raise InputError(
            f"the file is not {encoding.upper()} text (byte {error.start + 1}): save it as UTF-8"
        ) from error


def decode_list(data: bytes) -> str:
    """Decode as `decode` does, or else in one of the code pages in which spreadsheets save plain CSV."""
    try:
        return decode(data)
    except InputError:
        if b"\0" in data or data.startswith(tuple(_BINARY_FORMATS)):
            raise
    # The two Chinese code pages decode each other's bytes, so only the words can tell them apart.
    readings = [data.decode(encoding, "replace") for encoding in ("gb18030", "cp950")]
    best = max(readings, key=_chinese_results)
    return best if _chinese_results(best) else data.decode("cp1252", "replace")


def lines_of(text: str) -> list[str]:
    """Split text into lines as an editor counts them."""
    return re.split(r"\r\n|\r|\n", text)


def plain(text: str) -> str:
    """Make full-width forms plain, and drop invisible marks."""
    text = _INVISIBLE.sub("", text)
    if text.isascii():
        return text
    # Normalising takes time by the square of a run of accents, so it is done in pieces.
    return "".join(unicodedata.normalize("NFKC", text[at : at + 200]) for at in range(0, len(text), 200))


def words(line: str) -> Iterator[str]:
    """Yield what stands between spaces, commas, semicolons, hyphens, bars, brackets and quotes."""
    return (found[0] for found in _WORD.finditer(line))


def quoted(word: str) -> str:
    """Return a word from a file, short and safe enough for a terminal."""
    return repr(word if len(word) <= 40 else word[:40] + "…")


def _unicode_encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    start = data[:4096]
    if start.count(0) <= len(start) // 8:
        return "utf-8"
    return "utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"


def _chinese_results(text: str) -> int:
    return sum(map(text.count, "庄闲和莊閒閑"))
