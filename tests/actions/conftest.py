import pytest

from tests.support.house import House
from tests.support.rig import rig_on


@pytest.fixture
def rig(sqlite_url):
    house = House(sqlite_url)
    with rig_on(house) as opened:
        yield opened
    assert house.problems() == []
    house.database.close()
