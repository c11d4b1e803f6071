"""The vectors, and audit files signed by the libraries alone, with none of the product's code."""

import json
from pathlib import Path

import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

VECTORS = Path(__file__).parents[1] / "vectors"

_KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))


def vector(name):
    return json.loads((VECTORS / name).read_bytes())


def signed_again(audit):
    unsigned = {key: value for key, value in audit.items() if key != "signature"}
    unsigned["public_key"] = _KEY.public_key().public_bytes_raw().hex()
    return {**unsigned, "signature": _KEY.sign(rfc8785.dumps(unsigned)).hex()}


def as_file(audit):
    return json.dumps(audit).encode()
