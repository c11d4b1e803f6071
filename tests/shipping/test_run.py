"""`python3 run.py` in a fresh copy, on a machine that has no Node."""

import os
import shutil
import subprocess
import sys

import pytest

import run
from tests.support.server import Server

pytestmark = pytest.mark.timeout(600)


def test_it_sets_up_once_and_again_only_for_what_changed(tmp_path, copy_sources):
    checkout = copy_sources(tmp_path / "a fresh clone")
    programs = tmp_path / "programs"
    programs.mkdir()
    (programs / "sh").symlink_to(shutil.which("sh"))
    env = {"PATH": str(programs), "PYTHONPATH": ""}
    program = [sys.executable, checkout / "run.py"]

    # Any other command needs no client, and its standard output stays its own.
    options = {"env": os.environ | env, "capture_output": True, "text": True}
    odds = subprocess.run([*program, "odds", "--json"], **options)
    assert (odds.returncode, odds.stdout[:1]) == (0, "{"), odds.stderr
    assert "Installing Python packages" in odds.stderr
    assert "client" not in odds.stderr
    assert subprocess.run([*program, "odds", "--json"], **options).stderr == ""

    server = Server(tmp_path / "server", program=program, env=env)
    server.start_seconds = 400
    with server:
        assert server.output.count("Building the client") == 1
        player = server.connect(server.guest())
        player.place({"player": 100})
        player.until("payout")

        server.restart()
        assert server.output.count("Building the client") == 1

        page = checkout / "client/index.html"
        page.write_text(page.read_text().replace("</head>", '<meta name="edited" content="yes"></head>'))
        server.restart()
        assert 'name="edited"' in server.get("/").text
        assert server.output.count("Installing the client's packages") == 1


@pytest.mark.parametrize(
    ("arguments", "env", "extras"),
    [
        (["serve"], {}, []),
        (["serve", "--database", "sqlite:///postgres.db"], {}, []),
        (["backup", "postgres.backup"], {}, []),
        (["serve", "--database", "postgres://host/name"], {}, ["postgres"]),
        (["check", "--database=postgresql://host/name?sslmode=require"], {}, ["postgres"]),
        (["serve"], {"BACCARAT_DATABASE": "postgresql://host/name"}, ["postgres"]),
        (["serve", "--bus=nats://host"], {}, ["cluster"]),
        (["serve"], {"BACCARAT_BUS": "nats://host"}, ["cluster"]),
    ],
)
def test_extras_follow_the_flags_and_the_environment(monkeypatch, arguments, env, extras):
    monkeypatch.setattr(os, "environ", env)
    assert run.extras_for(arguments) == extras
