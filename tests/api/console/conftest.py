import pytest

from tests.support.casino import CONFIG, Casino


@pytest.fixture(scope="package", params=["sqlite", "postgres"])
def casino(request, tmp_path_factory):
    """One server for each database. A test makes its own tables and guests, and leaves the rest alone."""
    database = request.getfixturevalue("postgres").create_database() if request.param == "postgres" else None
    with Casino(tmp_path_factory.mktemp("casino"), CONFIG, database=database) as running:
        yield running
    print(running.output[-6000:])
