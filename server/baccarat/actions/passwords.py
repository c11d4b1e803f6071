"""Logins and passwords as people type them, and Argon2 away from the event loop."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from pwdlib import PasswordHash

from baccarat.errors import Refused
from baccarat.fair_pool import FairPool
from baccarat.protocol.account import MAX_PASSWORD_CHARACTERS, MIN_PASSWORD_CHARACTERS

# One hash is worked out at a time, since each takes 64 MiB and a share of the cores that deal.
MAX_HASHES_WAITING = 64

Answer = TypeVar("Answer")

_LOGIN = re.compile(r"[\w.@+-]{2,64}")
_ARGON2 = PasswordHash.recommended()
_thread = FairPool(1, "argon2")


def fold_login(typed: str) -> str | None:
    """Return the login as it is kept, whatever its case or width, or None if it cannot be one."""
    login = unicodedata.normalize("NFKC", typed.casefold()).casefold().strip()
    unmarked = "".join("a" if unicodedata.category(letter)[0] == "M" else letter for letter in login)
    return login if _LOGIN.fullmatch(unmarked) else None


async def hash_password(password: str) -> str:
    if not MIN_PASSWORD_CHARACTERS <= len(password) <= MAX_PASSWORD_CHARACTERS:
        limits = f"{MIN_PASSWORD_CHARACTERS} to {MAX_PASSWORD_CHARACTERS}"
        raise Refused("invalid_password", f"A password has {limits} characters.")
    return await _off_the_loop(lambda: _ARGON2.hash(_encoded(password)))


async def matches(password: str, stored: str | None) -> bool:
    """With nothing stored this does the same work, so its time does not tell which logins exist."""
    if stored is None:
        await _off_the_loop(lambda: _ARGON2.hash(_encoded(password)))
        return False
    return await _off_the_loop(lambda: _ARGON2.verify(_encoded(password), stored))


def _encoded(password: str) -> bytes:
    # Keyboards differ in how they compose an accent.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


async def _off_the_loop(work: Callable[[], Answer]) -> Answer:
    # An address with no hash waiting always gets a place, so others cannot keep it from signing in.
    if _thread.waiting >= MAX_HASHES_WAITING and _thread.asker_is_waiting:
        raise Refused("rate_limited", "Many people are signing in. Try again in a minute.", 429)
    return await _thread.run(work)
