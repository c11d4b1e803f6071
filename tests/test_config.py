import pytest

from baccarat.config import load_config
from baccarat.errors import InputError
from baccarat.rules.bets import Rules

TEXT = """starting_balance = 50
[[tables]]
id = "club"
name = "百家乐 café"
commission_percent = 4.35
side_bets = ["lucky_6"]
card_seconds = 0.01

[[tables]]
id = "ez"
variant = "ez"
commission_percent = 5
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_loads_as_notepad_saves_it(tmp_path, encoding):
    path = tmp_path / "table.toml"
    path.write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    config = load_config(path)
    club, ez = config.tables
    assert (config.starting_balance, config.limits.pledges_per_shoe) == (50, 512)
    assert (club.title, club.rules) == ("百家乐 café", Rules(commission_bp=435, side_bets=("lucky_6",)))
    assert (ez.title, ez.rules) == ("ez", Rules(variant="ez", commission_bp=0))


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("deck = 6", "tables[1].deck is not a setting (did you mean decks?)"),
        ("decks = 9", "tables[1].decks must be a whole number from 6 to 8, not 9"),
        ('decks = "8"', "tables[1].decks must be a whole number from 6 to 8, not '8'"),
        ("min_bet = 0.5", "tables[1].min_bet must be a whole number from 1 to"),
        ("min_bet = 501", "tables[1]: min_bet (501) must not be above max_bet (500)"),
        ("commission_percent = 4.999", "with two decimals at most, not 4.999"),
        ("betting_seconds = nan", "tables[1].betting_seconds must be a number of seconds"),
        ('variant = "no-commission"', "(did you mean no_commission?)"),
        ('side_bets = ["lucky6"]', "(did you mean lucky_6?)"),
        ("starting_balance = 5", "it belongs at the top of the file"),
        ("[limits]\nguest_per_minute = 5", "(did you mean guests_per_minute?)"),
        ('[[tables]]\nid = "a"', "two tables have the id 'a'"),
        ("[[tables]]", "tables[2].id is missing"),
        ('[[tables]]\nid = "a/b"', "tables[2].id must be 1 to 40 letters"),
        ('[[table]]\nid = "b"', "(did you mean tables?)"),
        ("decks: 8", "is not valid TOML: Expected '=' after a key in a key/value pair (at line 3"),
    ],
)
def test_a_wrong_file_names_itself_the_key_and_what_is_allowed(tmp_path, line, told):
    path = tmp_path / "table.toml"
    path.write_text(f'[[tables]]\nid = "a"\n{line}\n')
    with pytest.raises(InputError) as error:
        load_config(path)
    assert str(error.value).startswith(str(path))
    assert told in str(error.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*nothing\.toml"):
        load_config(tmp_path / "nothing.toml")
