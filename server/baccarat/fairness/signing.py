"""The server's Ed25519 key, and the signed audit file."""

import json
import secrets
from collections.abc import Iterable, Mapping

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from baccarat.fairness.shuffle import digest

FORMAT = "baccarat-audit/1"

# This is the RFC 8785 form of integers and ASCII keys, which is all that the server writes.
_encode = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode


def new_signing_key() -> str:
    return secrets.token_hex(32)


def public_key_of(signing_key: str) -> str:
    return _private_key(signing_key).public_key().public_bytes_raw().hex()


def fingerprint(public_key: str) -> str:
    """A key's short name, for people to compare by eye."""
    name = digest(public_key)
    return " ".join(name[start : start + 4] for start in range(0, 16, 4))


def sign_audit(head: Mapping[str, object], rounds: Iterable[Mapping[str, object]], signing_key: str) -> bytes:
    """The whole audit file. Rounds are encoded one at a time, so that other threads run in between."""
    fields = {**head, "format": FORMAT, "public_key": public_key_of(signing_key)}
    before = _encode({key: value for key, value in fields.items() if key < "rounds"})
    after = _encode({key: value for key, value in fields.items() if key > "rounds"})
    parts = [f'{before[:-1]},"rounds":['.encode()]
    for place, round_ in enumerate(rounds):
        parts += (b"," if place else b"", _encode(round_).encode())
    parts.append(b"]" if after == "{}" else f"],{after[1:-1]}".encode())
    signature = _private_key(signing_key).sign(b"".join([*parts, b"}"]))
    return b"".join([*parts, f',"signature":"{signature.hex()}"}}'.encode()])


def _private_key(signing_key: str) -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(signing_key))
