import pytest

from baccarat.errors import Refused
from baccarat.web.words import clean_name


@pytest.mark.parametrize(
    "name",
    [
        "Host 2",
        "Host1",
        "Host (official)",
        "The Host Bob",
        "h o s t",
        "Ho\u200bst",
        "Hóst",
        "ＨＯＳＴ",
        "主持人小王",
    ],
)
def test_no_name_passes_for_the_host(name):
    with pytest.raises(Refused) as refusal:
        clean_name(name)
    assert refusal.value.code == "reserved_name"


@pytest.mark.parametrize("name", ["Ada #1F2C", "Ada＃ 1f2c", "Ada #1F\u200b2C"])
def test_no_name_forges_a_namesakes_tag(name):
    with pytest.raises(Refused) as refusal:
        clean_name(name)
    assert refusal.value.code == "invalid_name"


@pytest.mark.parametrize("name", ["Ghost", "Hostetler", "Badminton", "#1 fan", "Ada 1984", "🍀"])
def test_a_name_that_only_comes_close_is_kept(name):
    assert clean_name(name) == name
