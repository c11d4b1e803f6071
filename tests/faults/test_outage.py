"""A database that cannot be written for a while, under a server that stays up."""

import contextlib
import resource
import subprocess

import pytest

from tests.support.bank import assert_sound, bank_config
from tests.support.bot import Bots
from tests.support.process import wait_for
from tests.support.wire import Wire

CONFIG = bank_config(betting_seconds=1)
CONFIG["tables"].append({"id": "slow", "betting_seconds": 150})


def answer_to(player, **bet):
    """Send a bet until it is answered: one that is inside a database that hangs gets no answer."""

    def attempt():
        player.send("bet", **bet)
        with contextlib.suppress(AssertionError):
            return player.until("bet_accepted", "bet_rejected", "error", timeout=2)

    return wait_for(attempt, "an answer to the bet")


def assert_rides_out(server, outage):
    player = server.connect(server.guest(), "slow")
    round = player.place({"tie": 100})["round"]
    watcher = server.connect()
    with Bots([server]) as bots:
        bots.until("bet_accepted")
        with outage:
            watcher.until("stalled", stalled=True)
            answer = answer_to(player, round=round, revision=2, stakes={"banker": 700})
            assert (answer["type"], answer["code"]) == ("error", "unavailable")
            assert (answer["round"], answer["revision"]) == (round, 2)
            wait_for(lambda: server.get("/readyz").status_code == 503, "/readyz to tell the truth")
            assert server.get("/healthz").status_code == 200
            assert server.post("/api/guests", json={"name": "Late"}).status_code == 503
        wait_for(lambda: watcher.until("stalled", "snapshot")["stalled"] is False, "the table to go on")
        wait_for(lambda: player.bet(round, {"banker": 700}, 2)["type"] == "bet_accepted", "the bet to stand")
        server.wait_until_ready()
        bots.until("payout")
        assert_sound(server, bots)
    assert "Traceback" not in server.output


@pytest.fixture
def small_disk(tmp_path):
    """A folder with 16 MB of its own, or None where nothing may be mounted."""
    folder = tmp_path / "disk"
    folder.mkdir()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder], capture_output=True
    ).returncode:
        yield None
    else:
        yield folder
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextlib.contextmanager
def filled(folder):
    with pytest.raises(OSError, match="No space left"):
        (folder / "filler").write_bytes(bytes(16 * 2**20))
    yield
    (folder / "filler").unlink()


@contextlib.contextmanager
def files_cannot_grow(server):
    if not hasattr(resource, "prlimit"):
        pytest.skip("a full disk is made only on Linux")
    _, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    before = resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE, (1, hard))
    yield
    resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE, before)


def test_a_full_disk(small_disk, serve):
    server = serve(CONFIG, database=small_disk and f"sqlite:///{small_disk}/table.db")
    assert_rides_out(server, filled(small_disk) if small_disk else files_cannot_grow(server))


def test_a_disk_that_takes_neither_the_database_nor_the_log(serve):
    server = serve(CONFIG)
    assert_rides_out(server, files_cannot_grow(server))


@contextlib.contextmanager
def between(harm, mend):
    harm()
    yield
    mend()


def test_postgres_goes_away(own_postgres, serve):
    server = serve(CONFIG, database=own_postgres.create_database())
    assert_rides_out(server, between(own_postgres.stop, own_postgres.start))


def test_the_way_to_postgres_goes_silent(postgres, postgres_url, serve):
    with Wire(postgres.port) as wire:
        server = serve(CONFIG, database=wire.reroute(postgres_url))
        assert_rides_out(server, between(wire.silence, wire.mend))


@pytest.mark.parametrize("statement", [b"INSERT INTO nodes", b"INSERT INTO tables"])
def test_a_start_outlives_a_commit_whose_answer_is_lost(postgres, postgres_url, serve, statement):
    with Wire(postgres.port) as wire:
        wire.at_commit = lambda sent: "lose_answer" if statement in sent and not wire.commits_cut else None
        server = serve(database=wire.reroute(postgres_url))
        assert wire.commits_cut == 1
        server.connect(server.guest()).until("shoe_committed")
