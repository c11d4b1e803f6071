import os
import sys

import pytest

import run
from tools.steps import SetupError, step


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
