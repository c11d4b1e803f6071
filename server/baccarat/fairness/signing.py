"""The server's Ed25519 key, and the signed audit file."""

import json
import re
import secrets
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from baccarat.fairness.shuffle import digest

# A file has the first format if its rules name no kind of shoe.
SEALED_FORMAT = "baccarat-audit/1"
LATEST_FORMAT = "baccarat-audit/2"

# With sorted keys this is the RFC 8785 form of all that the format allows, which has no floats.
_encode = partial(json.dumps, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
_ABOVE_UTF16_UNIT = re.compile("[\U00010000-\U0010ffff]")
_FIELD_PRIME = 2**255 - 19


def new_signing_key() -> str:
    return secrets.token_hex(32)


def public_key_of(signing_key: str) -> str:
    return _private_key(signing_key).public_key().public_bytes_raw().hex()


def fingerprint(public_key: str) -> str:
    """Return a key's short name, for people to compare by eye."""
    name = digest(public_key)
    return " ".join(name[start : start + 4] for start in range(0, 16, 4))


def sign_audit(head: Mapping[str, Any], rounds: Iterable[Mapping[str, object]], signing_key: str) -> bytes:
    """Return the whole audit file. Rounds are encoded one at a time, so that other threads run in between."""
    name = LATEST_FORMAT if "shoe" in head.get("rules", ()) else SEALED_FORMAT
    fields = {**head, "format": name, "public_key": public_key_of(signing_key)}
    before = _encode({key: value for key, value in fields.items() if key < "rounds"})
    after = _encode({key: value for key, value in fields.items() if key > "rounds"})
    parts = [f'{before[:-1]},"rounds":['.encode()]
    for place, round_ in enumerate(rounds):
        parts += (b"," if place else b"", _encode(round_).encode())
    parts.append(b"]" if after == "{}" else f"],{after[1:-1]}".encode())
    signature = _private_key(signing_key).sign(b"".join([*parts, b"}"]))
    return b"".join([*parts, f',"signature":"{signature.hex()}"}}'.encode()])


def signed_form(audit: Mapping[str, Any]) -> bytes:
    """Return the bytes that are signed. A file with no RFC 8785 form raises `TypeError` or `ValueError`."""
    unsigned = {key: value for key, value in audit.items() if key != "signature"}
    text = _encode(unsigned)
    # Python sorts keys by code point and RFC 8785 by UTF-16 unit.
    if not text.isascii() and _ABOVE_UTF16_UNIT.search(text):
        text = _encode(_in_utf16_order(unsigned), sort_keys=False)
    return text.encode()


def is_signed(message: bytes, public_key: str, signature: str) -> bool:
    key = bytes.fromhex(public_key)
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(bytes.fromhex(signature), message)
    except InvalidSignature:
        return False
    return not _has_small_order(key)


def _in_utf16_order(value: object) -> object:
    if isinstance(value, dict):
        return {
            key: _in_utf16_order(value[key]) for key in sorted(value, key=lambda key: key.encode("utf-16-be"))
        }
    return list(map(_in_utf16_order, value)) if isinstance(value, list) else value


def _has_small_order(key: bytes) -> bool:
    """Return whether a key is one of the eight points under which one signature fits many files."""
    y = int.from_bytes(key, "little") % 2**255
    order_eight = 121666 * (2 * y**2 - 1) - 121665 * y**4
    return y * (y**2 - 1) * order_eight % _FIELD_PRIME == 0


def _private_key(signing_key: str) -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(signing_key))
