from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat.errors import InputError
from baccarat.reading.cards import read_cards
from baccarat.reading.text import decode_list


def codes(data):
    return " ".join(map(str, read_cards(decode_list(data))))


@pytest.mark.parametrize(
    "data",
    [
        b"KH TS 2 T",
        b"kh,10s;2\t0",
        b"Kh-0s-2-10\n",
        b'["KH", "TS"]\r\n(\'2\') {t}\r\n\r\n',
        b"KH\rTS\r2\rT",
        "K♥ 10♠ 2 T".encode("utf-8-sig"),
        "K♥\ufe0f\u00a010♤ – 2 — T".encode("utf-16"),
        "ＫＨ，１０Ｓ、２　Ｔ".encode(),
        "“KH” TS\u00a02 T".encode("cp1252"),
    ],
)
def test_cards_as_people_write_them(data):
    assert codes(data) == "KH TS 2 T"


@pytest.mark.parametrize("word", ["1", "11", "KX", "H", "♥", "KHS", "KH9S", "2.5", "Joker", "00", "\x1b"])
def test_a_word_that_is_no_card_is_named_with_its_line(word):
    with pytest.raises(InputError) as refusal:
        read_cards(f"A 2\r\n\r\n3 {word} 4")
    assert str(refusal.value).startswith(f"line 3: {word!r} is not a card")


@given(st.binary() | st.text().map(str.encode))
def test_noise_gives_cards_or_a_refusal(data):
    with suppress(InputError):
        assert codes(codes(data).encode()) == codes(data)
