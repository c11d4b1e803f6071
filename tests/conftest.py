import contextlib
import gc
import itertools
import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from baccarat.cli import backup, restore  # noqa: E402
from tests.support.house import House  # noqa: E402
from tests.support.nats import Nats  # noqa: E402
from tests.support.postgres import Postgres  # noqa: E402
from tests.support.server import Server  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


# A test needs a browser or an outside server if it is in one of these folders or has one of these fixtures.
_OUTSIDE_FOLDERS = {"benchmarks", "browser", "cluster", "shipping"}
_OUTSIDE_FIXTURES = {"postgres", "own_postgres", "nats"}
_LONGEST_FIRST = ["shipping", "cluster", "cli", "faults", "benchmarks", "browser"]


def pytest_addoption(parser):
    parser.addoption("--fast", action="store_true", help="only tests that need no browser or outside server")


def pytest_configure(config):
    config.addinivalue_line("markers", "motion: the test's pages animate, unless it says otherwise")


def pytest_ignore_collect(collection_path, config):
    is_outside = collection_path.parent == Path(__file__).parent and collection_path.name in _OUTSIDE_FOLDERS
    return True if is_outside and config.getoption("fast") else None


def _needs_outside_server(item):
    """A parameter such as "postgres" names a fixture that the test asks for as it runs."""
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    named = [value for value in parameters if isinstance(value, str)]
    return not _OUTSIDE_FIXTURES.isdisjoint([*item.fixturenames, *named])


def pytest_collection_modifyitems(config, items):
    if config.getoption("fast"):
        config.hook.pytest_deselected(items=[item for item in items if _needs_outside_server(item)])
        items[:] = [item for item in items if not _needs_outside_server(item)]
    # Workers take a file at a time, and finish together if the longest files go first.
    places = {folder: place for place, folder in enumerate(_LONGEST_FIRST)}
    items.sort(key=lambda item: places.get(item.path.parent.name, len(places)))


def pytest_collection_finish():
    # What is imported and collected lasts for the whole run, and need not be searched for cycles.
    gc.freeze()


def _fail_a_skip(report):
    if report.skipped and os.environ.get("FAIL_ON_SKIP") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"FAIL_ON_SKIP is set. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_a_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_a_skip((yield))


@pytest.fixture(scope="session")
def postgres(pytestconfig):
    """Shared by all tests. One that stops PostgreSQL takes `own_postgres`."""
    if pytestconfig.getoption("fast"):
        pytest.fail('--fast cannot tell that this test needs PostgreSQL: give it the fixture "postgres"')
    with Postgres() as running:
        yield running


@pytest.fixture
def own_postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def postgres_url(postgres):
    return postgres.create_database()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'table.db'}"


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """An empty database of each kind."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def nats(tmp_path):
    with Nats(tmp_path / "nats") as running:
        yield running


@contextlib.contextmanager
def _servers(folder):
    numbers = itertools.count(1)
    started = []

    def serve(config=None, *, wait=True, **options):
        started.append(Server(folder / f"server-{next(numbers)}", config, **options))
        return started[-1].start(wait)

    yield serve
    for server in started:
        server.stop()
        # pytest shows this only beside a failure.
        print(f"--- {server.folder.name} ---\n{server.output[-6000:]}")


@pytest.fixture
def serve(tmp_path):
    """`serve(config, database=…, flags=…, env=…)` starts a `Server` that lasts for this test."""
    with _servers(tmp_path) as start:
        yield start


@pytest.fixture(scope="module")
def serve_for_module(tmp_path_factory):
    """As `serve`, for a module's fixture whose server several tests share."""
    with _servers(tmp_path_factory.mktemp("servers")) as start:
        yield start


@pytest.fixture
def server(serve):
    """A server with one fast table, `main`."""
    return serve()


@pytest.fixture
def house(database_url):
    """The store and the dealer's moves in this process, on each database."""
    opened = House(database_url)
    yield opened
    opened.database.close()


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
