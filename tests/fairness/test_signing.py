import json

import pytest
import rfc8785
from hypothesis import example, given
from hypothesis import strategies as st

from baccarat.fairness.signing import fingerprint, new_signing_key, public_key_of, sign_audit, signed_form
from baccarat.fairness.verifier import verify_audit
from tests.support.audits import signed_again, vector

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53) + 1, 2**53 - 1) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize("rounds", [0, 1, 83])
def test_a_signed_file_is_what_the_libraries_would_sign(rounds):
    head = vector("audit-side-bets.json") | {"ended": "closed", "table": 'tâble "一"'}
    played = head.pop("rounds")[:rounds]
    expected = signed_again(head | {"rounds": played})
    for added in ("format", "public_key", "signature"):
        del head[added]
    data = sign_audit(head, iter(played), bytes(range(32)).hex())
    assert json.loads(data) == expected
    assert verify_audit(data).ok


@given(st.dictionaries(st.text(max_size=3), VALUES, max_size=4))
@example({"\U0001f0a1": 1, "\ufb33": "\x7f\x1f\u2028"})
@example({"a": [{"\ufb33": {"b": 1, "a": 2}, "\U0001f0a1": None}]})
def test_the_signed_form_is_rfc_8785(fields):
    assert signed_form(fields | {"signature": "x"}) == rfc8785.dumps(fields)


def test_keys():
    assert new_signing_key() != new_signing_key()
    # The first test of RFC 8032, section 7.1.
    public_key = public_key_of("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60")
    assert public_key == "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"
    assert fingerprint(vector("audit.json")["public_key"]) == "9de9 f419 b678 fdb8"
