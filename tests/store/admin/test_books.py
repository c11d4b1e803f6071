"""The books, corrupted in each way that `baccarat check` claims to catch."""

import json
import re
from contextlib import closing

import pytest

from baccarat.store.admin import books
from baccarat.store.db.database import Database, is_sqlite
from baccarat.store.db.revisions import changing_schema
from tests.support.databases import play
from tests.support.server import run_cli

ADA = "(SELECT min(key) FROM players)"
FIRST = "(SELECT min(key) FROM rounds)"
OPEN = "(SELECT max(key) FROM rounds)"
WELCOME = f"kind = 'welcome' AND player = {ADA}"
PAID = f"kind = 'settlement' AND player = {ADA} AND round = {FIRST}"
LAST_PAID = f"key = (SELECT max(key) FROM ledger WHERE kind = 'settlement' AND player = {ADA})"
COLUMNS = "at, kind, player, round, to_player, to_stakes, to_house, to_commission, to_bank, balance"

# What must be reported, and the statements that do the harm.
HARMS = {
    "an entry that does not sum to zero": (
        "sums to 1, not to zero",
        f"UPDATE ledger SET to_bank = to_bank + 1 WHERE {WELCOME}",
    ),
    "two wrong entries that cancel out": (
        "sums to -1, not to zero",
        f"UPDATE ledger SET to_bank = to_bank + CASE WHEN player = {ADA} THEN 1 ELSE -1 END "
        "WHERE kind = 'welcome'",
    ),
    "a gift passed off as winnings": (
        "that a welcome entry never touches",
        f"UPDATE ledger SET to_house = to_bank, to_bank = 0 WHERE {WELCOME}",
        f"UPDATE wallets SET net = net + 100000 WHERE player = {ADA}",
    ),
    "a loss hidden in the bank": (
        "that a settlement entry never touches",
        f"UPDATE ledger SET to_house = to_house - 7, to_bank = 7 WHERE {PAID}",
        f"UPDATE wallets SET net = net + 7 WHERE player = {ADA}",
    ),
    "a stake paid by the bank": (
        "that a stake entry never touches",
        "UPDATE ledger SET to_bank = to_player, to_player = 0 WHERE kind = 'stake'",
    ),
    "a balance one hundredth up": (
        "but their entries sum to",
        f"UPDATE wallets SET balance = balance + 1 WHERE player = {ADA}",
    ),
    "a balance with no entries": ("but their entries sum to 0$", f"DELETE FROM ledger WHERE player = {ADA}"),
    "a negative balance": ("negative balance, -5", f"UPDATE wallets SET balance = -5 WHERE player = {ADA}"),
    "a net result": (
        "but their settlements come to",
        f"UPDATE wallets SET net = net + 1 WHERE player = {ADA}",
    ),
    "a balance in history": ("the entries up to it", f"UPDATE ledger SET balance = balance + 1 WHERE {PAID}"),
    "a missing player": ("belongs to no player", f"DELETE FROM players WHERE key = {ADA}"),
    "a missing wallet": ("belongs to no wallet", f"DELETE FROM wallets WHERE player = {ADA}"),
    "a wallet that was given nothing": (
        "a balance of 5 in cup, but their entries sum to 0$",
        f"INSERT INTO wallets (player, scope, balance) VALUES ({ADA}, 'cup', 5)",
    ),
    "bets from the wrong wallet": ("that table main does not use", "UPDATE tables SET scope = 'cup'"),
    "a stake never settled": ("holds 2100 .* settled it 0 times", f"DELETE FROM ledger WHERE {PAID}"),
    "a stake settled twice": (
        "settled it 2 times",
        f"INSERT INTO ledger ({COLUMNS}, balance_version, bets) "
        f"SELECT {COLUMNS}, 999, bets FROM ledger WHERE {PAID}",
    ),
    "a stake settled while it is open": (
        "which is open, .* settled it 1 times",
        f"UPDATE ledger SET round = {OPEN} WHERE {PAID}",
    ),
    "a settlement with no bet": (
        "stake of 0 .* settled it 1 times",
        f"DELETE FROM bets WHERE round = {FIRST}",
    ),
    "a settlement with no round": ("in round None", f"UPDATE ledger SET round = NULL WHERE {PAID}"),
    "a lost bet": ("stake of 0 .* holds 2100", f"DELETE FROM bets WHERE round = {OPEN}"),
    "a bet never paid for": ("stake of 2100 .* holds 0", f"DELETE FROM ledger WHERE round = {OPEN}"),
    "an open bet raised for nothing": (
        "has paid 2100 .* but has 9000 on its spots",
        f"""UPDATE bets SET stakes = '{{"tie":9000}}' WHERE round = {OPEN}""",
    ),
    "an open bet that is not one": (
        "an unreadable amount",
        f"UPDATE bets SET stakes = '[' WHERE round = {OPEN}",
    ),
    "a round left behind": (
        "never settled, though its table has gone on",
        "UPDATE tables SET round = 'next'",
    ),
    "a round with no table": ("never settled, though its table has gone on", "DELETE FROM tables"),
    "a void round that keeps its stakes": (
        "which is void, but the ledger holds 2100",
        f"UPDATE rounds SET status = 'void' WHERE key = {OPEN}",
    ),
    "a round called off by the house": (
        "only a restore may call a round off",
        f"UPDATE rounds SET status = 'void' WHERE key = {OPEN}",
    ),
    "a round's handle": ("the totals of round", f"UPDATE rounds SET staked = 1 WHERE key = {FIRST}"),
    "a round's payouts": ("the totals of round", f"UPDATE rounds SET returned = 1 WHERE key = {FIRST}"),
    "a round's commission": ("the totals of round", f"UPDATE rounds SET commission = 1 WHERE key = {FIRST}"),
    "a wrong payout that adds up": (
        "but the cards give",
        f"UPDATE ledger SET to_player = to_player + 100, to_house = to_house - 100 WHERE {LAST_PAID}",
        f"UPDATE wallets SET balance = balance + 100, net = net + 100 WHERE player = {ADA}",
    ),
    "a wrong commission": (
        "but the cards give",
        f"UPDATE ledger SET to_commission = to_commission + 1, to_house = to_house - 1 WHERE {PAID}",
    ),
    "other cards": ("but the cards give", f"UPDATE rounds SET cards = '4C 4D 4H 4S' WHERE key = {FIRST}"),
    "a false record of bets": ("differs from what was paid", f"UPDATE ledger SET bets = '[]' WHERE {PAID}"),
    "an unfinished hand": ("cannot be read", f"UPDATE rounds SET cards = '2C' WHERE key = {FIRST}"),
    "no cards": ("cannot be read", f"UPDATE rounds SET cards = NULL WHERE key = {FIRST}"),
    "a missing shoe": ("cannot be read", "DELETE FROM shoes"),
    "an unknown spot": (
        "cannot be read",
        f"""UPDATE bets SET stakes = '{{"x":100}}' WHERE round = {FIRST}""",
    ),
}

UNGUARD = {
    True: [
        "PRAGMA ignore_check_constraints = ON",
        "DROP TRIGGER ledger_no_update",
        "DROP TRIGGER ledger_no_delete",
        "DROP INDEX ledger_settled_once",
    ],
    False: [
        "SET LOCAL session_replication_role = replica",
        "ALTER TABLE ledger DROP CONSTRAINT ledger_zero",
        "ALTER TABLE wallets DROP CONSTRAINT wallets_balance",
        "DROP INDEX ledger_settled_once",
    ],
}


class Undo(Exception):
    pass


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def played(request, tmp_path_factory):
    if request.param == "postgres":
        url = request.getfixturevalue("postgres").create_database()
    else:
        url = f"sqlite:///{tmp_path_factory.mktemp('books')}/table.db"
    play(url)
    return url


def problems_after(url, statements):
    """What the check finds once the constraints are out of the way and the harm is done, which is undone."""
    with pytest.raises(Undo), changing_schema(Database(url)) as connection:
        for statement in [*UNGUARD[is_sqlite(connection)], *statements]:
            connection.exec_driver_sql(statement)
        problems = books.find_problems(connection)
        raise Undo
    return problems


def test_sound_books_have_no_problems(played):
    assert problems_after(played, []) == []


@pytest.mark.parametrize("harm", HARMS)
def test_the_check_catches(played, harm):
    said, *statements = HARMS[harm]
    problems = problems_after(played, statements)
    assert any(re.search(said, problem) for problem in problems), problems


def test_the_list_of_problems_is_bounded(played, monkeypatch):
    monkeypatch.setattr(books, "MAX_PROBLEMS", 3)
    assert len(problems_after(played, ["UPDATE ledger SET to_bank = 1, balance = 1"])) == 3


def test_the_command_exits_with_its_verdict(sqlite_url):
    _, ada, _ = play(sqlite_url)
    sound = run_cli("check", "--json", env={"BACCARAT_DATABASE": sqlite_url})
    assert (sound.returncode, json.loads(sound.stdout)) == (0, {"ok": True, "problems": []})

    with closing(Database(sqlite_url)) as database, database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE wallets SET balance = balance + 1 WHERE player = {ADA}")
    wrong = run_cli("check", "--database", sqlite_url, "--json")
    verdict = json.loads(wrong.stdout)
    assert (wrong.returncode, verdict["ok"], len(verdict["problems"])) == (1, False, 1)
    assert ada.id in verdict["problems"][0]
    in_words = run_cli("check", "--database", sqlite_url)
    assert in_words.returncode == 1
    assert "WRONG" in in_words.stdout and verdict["problems"][0] in in_words.stdout
