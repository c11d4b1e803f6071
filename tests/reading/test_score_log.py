from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat.errors import InputError
from baccarat.reading.score_log import read_digit_meanings, read_score_log
from baccarat.reading.text import decode_list

COLUMN = "B\nP\nP\nT\nB\n"


def letters(text, digits="", column=None):
    log = read_score_log(text, read_digit_meanings(digits), column)
    return "".join(winner[0].upper() for winner in log.winners)


@pytest.mark.parametrize(
    "text",
    [
        "BPPTB",
        "bp pt\r\nb\r\n",
        "b, p, P, t, B,",
        "B,P,P\nT,B",
        "['Banker', 'PLAYER', \"player\", 'Tie', 'banker']",
        "庄闲闲和庄",
        "莊，閒，閒，和，莊",
        "庄家 闲家 闲家 和局 庄家",
        "Friday night\nB P P T B",
        "sep=;\nResult;\n" + COLUMN.replace("\n", ";\n"),
        "Friday, table 2,,\n,,\nWinner,,\n" + COLUMN.replace("\n", ",,\n"),
        "Round,Winner,Stake\n1,B,10\n2,P,10\n3,P,5\n4,T,5\n5,B,10\n",
        "Hand,Side,Remarks\n1,B,lucky start\n2,P,so close\n3,P,once more\n4,T,\n5,B,went home\n",
        "Table,7\nShoe,12\nRound,Winner\n1,B\n2,P\n3,P\n4,T\n5,B\n",
        "Player,Banker,Winner\n1,9,B\n8,2,P\n7,6,P\n4,4,T\n0,5,B\n",
        "\twinner\n0\tBanker\n1\tPlayer\n2\tPlayer\n3\tTie\n4\tBanker\n",
    ],
)
def test_logs_as_players_keep_them(text):
    assert letters(text) == "BPPTB"


HEADINGS = [
    "Result",
    "Results",
    "winner",
    "Outcome",
    "Table",
    "Table B",
    "Shoe 12",
    "Baccarat",
    "Bet",
    "Side",
]
HEADINGS += [
    "Result (B/P/T)",
    "Winner (Banker, Player or Tie)",
    "Player vs Banker log",
    "B/P/T",
    "Time",
    "Title",
]
HEADINGS += ["2026-03-01", "# my log", "结果", "百家乐路单", "Résultat", "Played on Friday", "Column1"]


@pytest.mark.parametrize("heading", HEADINGS)
def test_a_heading_is_passed_over_and_reported(heading):
    log = read_score_log(f"{heading}\n\n{COLUMN}", {})
    assert len(log.winners) == 5
    assert log.remarks == [f"line 1 is taken as a heading: {heading!r}"]


@pytest.mark.parametrize(
    "slip", ["X", "BPXB", "B P X B", "Bankr", "Plyer", "Tei", "庄闲合", "B oops", "BPPB oops", "7"]
)
def test_a_slip_in_the_first_line_is_not_taken_for_a_heading(slip):
    with pytest.raises(InputError, match=r"^line 1: "):
        letters(f"{slip}\n{COLUMN}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Result\nB\n\nDragon\nP", "line 4: 'Dragon' is not a result"),
        ("Result\nDragon\nB\nP", "line 2: 'Dragon' is not a result"),
        ("BBPP\nBPPXB", "line 2: 'X', sign 4 of 'BPPXB', is not a result"),
        ("Result\nBanker again\nB\nP", "line 2: 'again'"),
        ("Banker won\nPlayer won\nB", "line 2: 'won'"),
        ("BPPTBBPP\0TB", r"line 1: '.x00', sign 9"),
        ("hello", "line 1: 'hello'"),
        ("Result\n1\n2\n", "line 2: '1' has the digit 1.*--digits"),
        ("Bet,Winner\nB,P\nB,B\n", "'Bet', 'Winner'.*--column"),
        ("Round,Winner,Stake\n1,**Banker**,5\n2,P,5\n3,B,5\n", r"line 2: '\*\*Banker\*\*' is not"),
        ("Hand,Date,Side\n1,2025-03-01,Dragon\n2,2025-03-01,P\n3,2025-03-01,B\n", "line 2: 'Dragon'"),
        ('Round,Winner\n1,"Dragon, again&nbsp;"\n2,P\n3,B\n', "line 2: 'Dragon'"),
        ("Round,Side\n1,one\n2,two\n3,three\n", "the columns are 'Round', 'Side'"),
        ("Round,Winner\n1,B\n2,\n3,P\n", "line 3: there is no result"),
    ],
)
def test_what_is_unknown_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        letters(decode_list(text.encode()))


@pytest.mark.parametrize(("text", "encoding"), [("庄闲和", "gbk"), ("莊閒和", "gbk"), ("莊閒和", "big5")])
def test_a_chinese_spreadsheets_code_page(text, encoding):
    assert letters(decode_list(text.encode(encoding))) == "BPT"


def test_digits_mean_what_they_are_said_to():
    assert letters("1 2 2\n31", "1=B,2=P,3=T") == "BPPTB"
    assert letters("Result\n1\n2\n0", "0: tie, 1: player, 2: banker") == "PBT"
    with pytest.raises(InputError, match="has the digit 3"):
        letters("123", "1=B,2=P")
    for mapping in ("1=X", "BPT", "12=B", "1=B,1=P"):
        with pytest.raises(InputError, match="--digits cannot use"):
            read_digit_meanings(mapping)


def test_round_numbers_are_not_mistaken_for_results():
    sheet = "Round,Winner\n1,2\n2,2\n3,1\n"
    with pytest.raises(InputError, match="--column"):
        letters(sheet, "1=B,2=P,3=T")
    assert letters(sheet, "1=B,2=P,3=T", "winner") == "PPB"
    with pytest.raises(InputError, match="no header with a column 'Winner'"):
        letters(COLUMN, column="Winner")


@given(st.lists(st.sampled_from([*'BPT庄,;"\n\t\0İ1 ', "Result", "Tie"]) | st.text(max_size=2)).map("".join))
def test_noise_gives_results_or_a_refusal(text):
    with suppress(InputError):
        assert len(letters(text)) <= len(text)
