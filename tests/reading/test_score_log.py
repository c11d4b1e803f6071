import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat.errors import InputError
from baccarat.reading.results import read_digit_meanings
from baccarat.reading.score_log import read_score_log
from baccarat.reading.text import decode_list
from tests.support.audits import vector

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
        "Player\tBanker\tWinner\n1\t\tB\n\t1\tP\n\t\tP\n\t\tT\n\t\tB\n",
        "Round,Winner\nBPP\nT B\n",
        "Player,Banker,Who\n1,9,B\n8,2,P\n7,6,P\n4,4,T\n0,5,B\n",
        "Banker,Player\nPlayer,Tie\nBanker,\n",
        "Round,Player,Banker,Tie\n1,,x,\n2,x,,\n3,1,0,0\n4,,,✓\n5,,B,\n",
        "Player,Banker,Winner\n1,,B\n1,,P\n,1,P\n1,,T\n,1,B\n",
        "局,备注,结果\n1,好，再来,庄\n2,,闲\n3,,闲\n4,,和\n5,,庄\n",
        "Round,Winner\n5,B\n4,T\n3,P\n2,P\n1,B\n",
        "Round,Winner\n79,B\n80,P\n1,P\n2,T\n3,B\n",
        "Date,Winner\n2026-01-05,B\n2026-01-04,T\n2026-01-03,P\n2026-01-02,P\n2026-01-01,B\n",
        '[["B"], ["P", "P", "T"], null, {"shoe": 2}, "B"]',
        '{"shoe": 1}\n{"won": "B"}\n{"won": "P"}\n{"won": "P"}\n{"won": "T"}\n{"won": "B"}\n',
        '{"shoes": [{"id": 1, "results": ["B", "P"]}, {"id": 2, "results": ["P", "T", "B"]}]}',
    ],
)
def test_logs_as_players_keep_them(text):
    assert letters(text) == "BPPTB"


def sample(name):
    return decode_list((Path(__file__).parent / "score_logs" / name).read_bytes())


@pytest.mark.parametrize(
    ("name", "results", "remark"),
    [
        ("header-read-as-results.csv", "PBB", "line 1 is taken as a heading"),
        ("own-export.csv", "BBP", "read from its end"),
        ("header-names-sides.csv", "PBT", "the column 'won by'"),
        ("header-chinese.csv", "PB", "the column '勝方'"),
        ("line-break-in-header.csv", "PB", "the column 'Winner'"),
        ("line-break-in-note.csv", "PBB", "lines 2 to 3 are one row"),
        ("blank-result.csv", "PB", "line 3 has no result"),
        ("history-one-line.json", "BPT", "the field 'history'"),
        ("records.json", "PB", "the field 'outcome'"),
        ("header-only.csv", "", "the file has no results"),
        ("empty.txt", "", "the file has no results"),
    ],
)
def test_the_sample_logs(name, results, remark):
    assert letters(sample(name)) == results
    assert remark in "\n".join(read_score_log(sample(name), {}).remarks)


def test_a_column_or_a_field_may_be_named():
    assert letters(sample("header-names-sides.csv"), column="won by") == "PBT"
    assert letters(sample("header-only.csv"), column="winner") == ""
    assert letters('[{"bet": "B", "Winner": 2}]', "2=P", "winner") == "P"


def test_an_export_is_read_oldest_first_however_it_was_sorted_or_saved():
    header, *rows = sample("own-export.csv").splitlines()
    for ordered in (rows, rows[::-1]):
        text = "\n".join([header, *ordered])
        assert letters(text) == letters(text.replace("2026-01-05", "1/5/26")) == "BBP"


def test_a_record_with_no_result_is_passed_over():
    log = read_score_log('[{"shoe": 1}, {"outcome": "B"}, {"outcome": null}, {"outcome": "P"}]', {})
    assert log.winners == ["banker", "player"]
    assert log.remarks[1:] == [
        "item 2 has no result, and is passed over",
        "records with no 'outcome' are passed over: 1",
    ]
    assert letters('[{"shoe": 1}]') == letters('{"table": "main", "history": []}') == letters("[]") == ""


def test_an_audit_file_is_a_score_log():
    audit = vector("audit.json")
    assert read_score_log(json.dumps(audit), {}).winners == [each["winner"] for each in audit["rounds"]]


def test_an_object_beside_the_records_is_not_a_record_passed_over():
    taken, passed = "results are taken from the field 'winner'", "records with no 'winner' are passed over: 1"
    assert read_score_log(json.dumps(vector("audit.json")), {}).remarks == [taken]
    for text in (
        '{"rules": {"decks": 8}, "rounds": [{"winner": "B"}, {"note": "void"}]}',
        '{"1": {"winner": "B"}, "2": {"note": "void"}}',
    ):
        assert read_score_log(text, {}).remarks == [taken, passed]


def test_remarks_beyond_the_limit_are_counted():
    remarks = read_score_log("Shoe,Winner\n1,B\n" + "1,\n" * 100, {}).remarks
    assert (len(remarks), remarks[-1]) == (31, "72 more remarks are not listed")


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
        ('Round,Winner,Note\n1,B,"oh\n2,P,\n', "line 2: a quote is opened and never closed"),
        ('Round,Note,Winner\n1,"a\nb",B\n2,,P\n3,,Dragon\n', "line 5: 'Dragon'"),
        ("Player,Banker,Tie\nP,,\n,B,\nP,B,\n", "line 4: mark one side only"),
        ('[{"winner": "B"}, {"winner": "Dragon"}]', "item 2: 'Dragon'"),
        ('[{"bet": "B", "winner": "P"}]', "'bet', 'winner'.*--column"),
        ('{"winner": "B", "winner": "P"}', "'winner' is repeated"),
        ('{"history": ["B",\n"P"', "line 2, column 4: the JSON is broken or cut short"),
        pytest.param(f"[{'1' * 5000}]", "item 1: .* has the digit 1", id="a long number"),
        pytest.param("[" * 5000, "limit of 32 levels", id="deep lists"),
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


@given(
    st.lists(st.sampled_from([*'BPT庄,;[]{}:"\n\t\0İ1 ', "Result", "Tie"]) | st.text(max_size=2)).map("".join)
)
def test_noise_gives_results_or_a_refusal(text):
    with suppress(InputError):
        assert len(letters(text)) <= len(text)
