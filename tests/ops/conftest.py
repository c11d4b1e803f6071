import itertools
import json

import pytest

from baccarat.cli import backup, restore


@pytest.fixture
def new_database(request, tmp_path):
    """`new_database("sqlite")` or `new_database("postgres")` is the URL of another empty one."""
    numbers = itertools.count(1)

    def make(kind):
        if kind == "postgres":
            return request.getfixturevalue("postgres").create_database()
        return f"sqlite:///{tmp_path}/the table {next(numbers)}.db"

    return make


@pytest.fixture
def back_up(tmp_path, capsys):
    """The `backup` command, in this process. Returns the file."""

    def run(url, name="table.backup"):
        backup.command(tmp_path / name, url)
        capsys.readouterr()
        return tmp_path / name

    return run


@pytest.fixture
def put_back(capsys):
    """The `restore` command, in this process. Returns its JSON."""

    def run(file, url, force=False):
        capsys.readouterr()
        restore.command(file, url, force, as_json=True)
        return json.loads(capsys.readouterr().out)

    return run
