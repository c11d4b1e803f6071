import gzip
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat.errors import InputError
from baccarat.fairness import audit_file
from baccarat.fairness.audit_file import as_audit, read_json
from baccarat.fairness.verifier import verify_audit
from baccarat.reading.json_text import MAX_NESTING
from tests.support.audits import as_file, signed_again, vector

WHOLE = vector("audit.json")
AUDIT = signed_again(
    WHOLE | {"rounds": WHOLE["rounds"][:2], "ended": "closed", "note": ['庄\\"[{', True, None]}
)
DATA = as_file(AUDIT)
SPLINTERS = [
    b"{",
    b"}",
    b"[",
    b"]",
    b'"',
    b"\\",
    b",",
    b":",
    b"-",
    b".5",
    b"e9",
    b"null",
    b"\\ud800",
    b"\0",
    b"\xff",
]


def read_audit(data):
    return as_audit(read_json(data))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_file_that_was_saved_again_has_the_same_verdict(encoding, mark):
    text = json.dumps(AUDIT, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n") + "\r\n"
    verdict = verify_audit((mark + text).encode(encoding))
    assert verdict.ok
    assert verdict == verify_audit(DATA)


UNREADABLE = [
    (b"", "empty"),
    (b"\xef\xbb\xbf \r\n", "empty"),
    (b"[1, 2]", "not an audit file"),
    (b'{"format": ["baccarat-audit/1"]}', "not an audit file"),
    (b'{"format": "poker/1"}', "its format is 'poker/1'"),
    (DATA.replace(b"audit/1", b"audit/3"), "newer"),
    (DATA.replace(b'"stake"', b'"stake": 1, "st\\u0061ke"', 1), "'stake' is repeated"),
    (DATA.replace(b"1800", b"NaN"), "NaN"),
    (DATA.replace(b"1800", b"9" * 5000), "thousands of digits"),
    (DATA.replace(b'"shoe":', b'"shoe"'), "not JSON.*line 1, column 39"),
    (DATA.replace(b"main", b"m\xe2in"), "not UTF-8"),
    (DATA + b"\n" + DATA, "goes on after.*line 2"),
    (DATA.decode().encode("utf-16")[:-1], "cut short"),
    (gzip.compress(DATA), "gzip"),
    (b"<!doctype html>", "web page"),
    (b"[" * 1_000_000, "nested deeper"),
]


@pytest.mark.parametrize(("data", "cause"), UNREADABLE, ids=[cause for _, cause in UNREADABLE])
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_audit(data)


def test_a_file_cut_at_any_byte_is_called_cut_short():
    for size in range(1, len(DATA)):
        with pytest.raises(InputError, match="cut short"):
            read_audit(DATA[:size])


@given(st.text('[]{}"\\a', max_size=80))
def test_the_limit_of_nesting_is_exact_whatever_the_strings_hold(text):
    value = text
    for _ in range(MAX_NESTING - 1):
        value = [text, value]
    assert read_audit(as_file({"format": AUDIT["format"], text: value}))[text] == value
    with pytest.raises(InputError, match="limit of 32 levels"):
        read_audit(as_file({"format": AUDIT["format"], text: [value]}))


def test_a_file_of_empty_lists_is_refused_before_it_fills_memory(monkeypatch):
    monkeypatch.setattr(audit_file, "MAX_CONTAINERS", 1000)
    with pytest.raises(InputError, match="1,000 lists and objects"):
        read_audit(as_file([[]] * 1000))


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(
            st.integers(0, len(DATA)), st.integers(0, 8), st.sampled_from(SPLINTERS) | st.binary(max_size=4)
        ),
        min_size=1,
        max_size=3,
    )
)
def test_a_damaged_file_is_refused_or_fails_or_means_the_same(splices):
    data = DATA
    for start, length, splinter in splices:
        data = data[:start] + splinter + data[start + length :]
    with suppress(InputError):
        assert not verify_audit(data).ok or json.loads(data) == AUDIT


@given(st.binary())
def test_noise_is_refused(data):
    with pytest.raises(InputError):
        verify_audit(data)
