"""docs/settings.md, held to the code."""

import json
import re
from importlib import import_module

import pytest
import typer

from baccarat.actions.rates import Rates
from baccarat.config import Config, Limits, TableSettings, load_config
from baccarat.errors import Refused
from tests.support.process import ROOT

PAGE = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
PACKAGE = ROOT / "server" / "baccarat"
SERVER_FOLDERS = ("actions", "api", "bus", "dealing", "game", "live", "node", "protocol", "store")
A_LIMIT = re.compile(r"^((?:MAX|MIN|TRIES)_\w+|[A-Z]\w+_PER_MINUTE) =", re.MULTILINE)


def rows(heading):
    """The cells of the table under a heading, without their backticks."""
    section = PAGE.partition(f"# {heading}\n")[2].partition("\n#")[0]
    lines = [line for line in section.splitlines() if line.startswith("|")][2:]
    assert lines
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines]


def fixed_limits():
    headings = re.findall(r"^### (.+)", PAGE.partition("# Fixed limits\n")[2], re.M)
    return [row for heading in headings for row in rows(heading)]


def test_every_flag_and_variable():
    found = {}
    for name in ("serve", "console", "check", "backup", "restore"):
        app = typer.Typer(add_completion=False)
        app.command()(import_module(f"baccarat.cli.{name}").command)
        for option in typer.main.get_command(app).params:
            if option.opts[0].startswith("--"):
                found.setdefault(option.opts[0], ([], option))[0].append(name)
    listed = rows("Flags")
    assert {flag: (names, variable) for flag, names, variable, *_ in listed} == {
        flag: (", ".join(names), option.envvar or "") for flag, (names, option) in found.items()
    }
    for flag, _, _, default, _ in listed:
        if (real := found[flag][1].default) is not None:
            assert default == ("off" if real is False else str(real))


@pytest.mark.parametrize(
    ("heading", "model"),
    [("The config file", Config), ("`[limits]`", Limits), ("`[[tables]]`", TableSettings)],
)
def test_every_config_key(heading, model):
    def default(field):
        return "required" if field.is_required() else json.dumps(field.default).replace("null", "none")

    assert [row[:3] for row in rows(heading)] == [
        [name, default(field), field.description]
        for name, field in model.model_fields.items()
        if name not in ("limits", "tables")
    ]


def test_the_example_config_loads(tmp_path):
    (tmp_path / "example.toml").write_text(PAGE.partition("```toml")[2].partition("```")[0], encoding="utf-8")
    assert [table.id for table in load_config(tmp_path / "example.toml").tables] == ["main", "high"]


def test_every_fixed_limit():
    """Each row names its constant in a comment, which readers of the page do not see."""
    listed = {
        (name, value.split()[0])
        for _, value in fixed_limits()
        for name in re.findall(r"<!-- (\w+) -->", value)
    }
    constants, limits = set(), set()
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        source = path.read_text(encoding="utf-8")
        for name in re.findall(r"^([A-Z_]+) = ", source, re.M):
            value = getattr(import_module(".".join(["baccarat", *parts]).removesuffix(".__init__")), name)
            if isinstance(value, int | float) and value < 2**64:
                constants.add((name, f"{value:,}"))
                if parts[0] in SERVER_FOLDERS and name in A_LIMIT.findall(source):
                    limits.add((name, f"{value:,}"))
    assert listed - constants == set(), "these rows of docs/settings.md are out of date"
    assert limits - listed == set(), "these need a row in docs/settings.md"


@pytest.mark.parametrize(("how", "words"), [("chat", "Chat lines"), ("reactions", "Reactions")])
def test_the_limits_on_speech(how, words):
    def allowed(speakers, addresses):
        rates = Rates(clock=lambda: 0)
        for count, (speaker, address) in enumerate(zip(speakers, addresses, strict=True)):
            try:
                rates.speak(how, "main", speaker, address)
            except Refused:
                return count
        return None

    one, many = ["one"] * 999, range(999)
    value = f"{allowed(one, one)} from a player, {allowed(many, one)} from an address, "
    value += f"{allowed(many, many)} at a table"
    assert [f"{words} in ten seconds", value] in fixed_limits()
