"""Small files that could cost a great deal, each given to the real command under a cap on its memory."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import baccarat
from baccarat.config import MAX_TABLES, TableSettings, load_config
from baccarat.reading.json_text import measure
from baccarat.rules.bets import SIDE_SPOTS
from baccarat.store.admin.backup import tables_kept
from baccarat.store.admin.backup_file import BackupFile
from tests.support.memory import leave_little_room
from tests.support.server import BACCARAT, environment, run_cli

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

CAP_KIB = 256 * 1024
RELEASED_BACKUP = Path(__file__).parents[1] / "ops" / "releases" / "1.0.0" / "table.backup"
AUDIT_START = '{"format": "baccarat-audit/1", "more": ['
LONG_NUMBER = "9" * 5000


@pytest.fixture
def capped(tmp_path):
    """Run a command in which `FILE` stands for `content`."""

    def run(content, *arguments):
        (tmp_path / "FILE").write_bytes(content if isinstance(content, bytes) else content.encode())
        return subprocess.run(
            ["sh", "-c", f'ulimit -d {CAP_KIB}; exec "$@"', "sh", *BACCARAT, *arguments],
            cwd=tmp_path,
            env=environment({"OPENBLAS_NUM_THREADS": "1", "BACCARAT_DATABASE": "sqlite:///new.db"}),
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )

    return run


@pytest.fixture
def cramped(tmp_path):
    """As `capped`, but forked to spare the imports, and with less room than `capped` leaves after them."""

    def run(content, *arguments):
        (tmp_path / "FILE").write_text(content)
        return run_cli(*arguments, cwd=tmp_path, prepare=leave_little_room)

    return run


def assert_refused(done, cause):
    assert (done.returncode, done.stdout) == (2, ""), done.stderr[-500:]
    assert cause in done.stderr
    assert len(done.stderr) < 10_000


def backup_with(line):
    header, section, *_ = gzip.decompress(RELEASED_BACKUP.read_bytes()).splitlines(keepends=True)
    return gzip.compress(header + section + line + b"\n", compresslevel=1)


def test_each_cap_is_real_and_running_out_is_said_plainly(capped, cramped):
    for run in (capped, cramped):
        assert_refused(run(AUDIT_START + "[]," * 4_900_000 + "0]}", "audit", "FILE"), "not enough memory")


BACKUPS = {
    "empty rows": (lambda: backup_with(b"[" + b"[]," * 15_000_000 + b"[]]"), "limit of 1,000 rows"),
    "one wide row": (lambda: backup_with(b"[[" + b"0," * 15_000_000 + b"0]]"), "limit of 1,000 rows"),
    "many columns": (lambda: backup_with(b'{"columns":[' + b"0," * 15_000_000 + b"0]}"), "limit of 1,000"),
    "a long line": (lambda: backup_with(b"") + gzip.compress(b" " * 2**20) * 257, "limit of 256 MiB"),
    "a long text": (lambda: backup_with(b'[["a","' + b"a" * 120 * 2**20 + b'"]]'), "not enough memory"),
    "a long number": (lambda: backup_with(b'{"rows":%s}' % LONG_NUMBER.encode()), "cannot be read"),
}


@pytest.mark.parametrize("name", BACKUPS)
def test_a_backup(name, capped, tmp_path):
    make, cause = BACKUPS[name]
    assert_refused(capped(make(), "restore", "FILE"), cause)
    assert not (tmp_path / "new.db").exists()


def test_a_released_backup_restores_under_the_cap(capped):
    done = capped(RELEASED_BACKUP.read_bytes(), "restore", "FILE")
    assert done.returncode == 0, done.stderr


CONFIGS = {
    "a dotted key": ("a." * 30_000 + "a = 1", "line 1: a key has more than the limit of 8 parts"),
    "a quoted one": ("\n[" + '"#" . ' * 30_000 + "a]", "line 2: a key has more than the limit of 8 parts"),
    "many sections": ("".join(f"[{n}.a.a.a.a.a]\n" for n in range(50_000)), "limit of 120,000"),
    "fewer sections": ("".join(f"[{n}.a.a.a.a.a]\n" for n in range(19_000)), "and 18,980 more"),
    "a long number": (f"starting_balance = {LONG_NUMBER}", "limit of 500 characters"),
    "a long hex number": (f"starting_balance = 0x{LONG_NUMBER}", "limit of 500 characters"),
}


@pytest.mark.parametrize("name", CONFIGS)
def test_a_config(name, capped, cramped):
    text, cause = CONFIGS[name]
    # Only this one is within the limits, and so is parsed.
    run = capped if name == "fewer sections" else cramped
    assert_refused(
        run(text, "serve", "--config", "FILE", "--port", "0", "--database", "sqlite:///new.db"), cause
    )


def test_the_fullest_real_config_is_within_the_limits(tmp_path):
    table = TableSettings(
        id="a", name="a." * 15 + '"#', side_bets=list(SIDE_SPOTS), max_side_bet=5
    ).model_dump()
    rows = (
        ", ".join(f"{key}={json.dumps(value)}" for key, value in (table | {"id": f"t{n}"}).items())
        for n in range(MAX_TABLES)
    )
    comment = f"# {'.' * 80} {LONG_NUMBER}\n"
    (tmp_path / "full.toml").write_text(
        comment + "tables = [\n" + "".join(f"{{{row}}},\n" for row in rows) + "]"
    )
    assert len(load_config(tmp_path / "full.toml").tables) == MAX_TABLES


LOGS = {
    "wide and long": ("Winner" + ",a" * 15_000 + "\n" + "B,1\n" * 90_000, 90_000),
    "one streak": ("B" * 200_000, 200_000),
    "a run of accents": ("Title a" + "\u0301\u0316" * 200_000 + "\nB\nP", 2),
}


@pytest.mark.parametrize("name", LOGS)
def test_a_score_log_within_the_limits_is_drawn(name, capped):
    text, results = LOGS[name]
    done = capped(text, "roads", "FILE")
    assert f"Banker {results - text.count('P')}, Player" in done.stdout, done.stderr[-500:]


def test_a_score_log_with_too_many_columns(capped):
    assert_refused(
        capped("Winner" + ",a" * 100_000 + "\n" + "B,1\n" * 50_000, "roads", "FILE"), "20,000 columns"
    )


AUDITS = {
    "floats": (lambda: "0.1," * 2_500_000, "limit of 100,000 numbers with a point"),
    "short texts": (lambda: '"",' * 20_000_000, "limit of 20,000,000 values"),
    "a long number": (lambda: LONG_NUMBER + ",", "thousands of digits"),
}


@pytest.mark.parametrize("name", AUDITS)
def test_an_audit_file(name, capped):
    make, cause = AUDITS[name]
    assert_refused(capped(AUDIT_START + make() + "0]}", "audit", "FILE"), cause)


@pytest.mark.parametrize("flag", ["simulate --shoes", "simulate --seed", "odds --decks", "serve --port"])
def test_a_long_number_in_a_flag(flag, cramped):
    assert_refused(cramped("", *flag.split(), LONG_NUMBER), flag.split()[1])


def test_a_long_number_in_a_call():
    for call in (baccarat.simulate, lambda decks: baccarat.exact_odds(baccarat.Rules(decks=decks))):
        with pytest.raises(baccarat.InputError, match="limit of 4,300 digits"):
            call(10**5000)
    with pytest.raises(TypeError, match="thousands of digits"):
        baccarat.deal([10**5000])


@given(st.text('[]{},"\\a', max_size=30), st.integers(1, 9))
def test_json_is_measured_alike_wherever_its_pieces_end(text, size):
    data = json.dumps([text, {text: [text, 1]}, []]).encode()
    *_, shape = measure(data[start : start + size] for start in range(0, len(data), size))
    assert shape == (3, 4, 4)


def test_the_fullest_line_that_a_backup_holds_is_read(tmp_path):
    widest = max(tables_kept("0001"), key=lambda table: len(table.c))
    cells = [{int: 1, bool: True, str: '[[,\\"{' * 9}[column.type.python_type] for column in widest.c]
    header = gzip.decompress(RELEASED_BACKUP.read_bytes()).partition(b"\n")[0].decode()
    lines = [{"table": widest.name, "columns": widest.c.keys()}, [cells] * 1000, {"rows": 1000}]
    (tmp_path / "full").write_bytes(gzip.compress("\n".join([header, *map(json.dumps, lines)]).encode()))
    ((_, _, rows),) = BackupFile(tmp_path / "full").batches([widest])
    assert rows == [tuple(cells)] * 1000
