"""`python3 run.py` in a fresh copy, on a machine that has no Node and no ensurepip."""

import os
import shutil
import subprocess
import sys
import venv

import pytest

import run
from tests.support.server import Server
from tools.steps import SetupError, step

pytestmark = pytest.mark.timeout(600)


@pytest.fixture
def checkout(tmp_path, copy_sources):
    return copy_sources(tmp_path / "a fresh clone")


@pytest.fixture
def env(tmp_path):
    """Only a shell is on the path, and ensurepip is missing as it is from Debian's Python."""
    folder = tmp_path / "bare machine"
    folder.mkdir()
    (folder / "sh").symlink_to(shutil.which("sh"))
    (folder / "ensurepip.py").write_text("raise ModuleNotFoundError('No module named ensurepip')")
    return {"PATH": str(folder), "PYTHONPATH": str(folder)}


def test_a_python_with_no_pip_at_all_gets_the_line_that_installs_it(tmp_path, checkout, env):
    venv.create(tmp_path / "python", symlinks=True)
    command = [tmp_path / "python/bin/python", checkout / "run.py"]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1] == f"sudo apt install python3.{sys.version_info.minor}-venv"


def test_it_sets_up_once_and_again_only_for_what_changed(tmp_path, checkout, env):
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


def test_a_failed_step_shows_all_that_the_installer_said_and_guesses_no_cause():
    with pytest.raises(SetupError) as failure:
        step("Installing", [sys.executable, "-c", "print('no compiler', *range(99), sep='\\n'); exit(1)"])
    assert str(failure.value).startswith("no compiler\n")
    assert str(failure.value).endswith("98\n\nInstalling failed, for the reason above.")
