import re

import pytest

from baccarat.errors import Refused
from baccarat.game.user_text import clean_code, clean_name
from tools.client_build import CLIENT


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


@pytest.mark.parametrize(
    "typed",
    ["k7m2-px9a", "Ｋ７Ｍ２　ＰＸ９Ａ", "K7M2–PX9A.", "ｋ７ｍ２ーｐｘ９ａ", "к7м2 рх9а", "\u200eK7M2PX9A"],
)
def test_a_code_is_the_same_from_any_keyboard(typed):
    assert clean_code(typed) == "K7M2PX9A"


@pytest.mark.parametrize(
    "name", ["\u3000", "a" * 41, "a\u202eb", "a" + "\u0301" * 20, "Ann ＃１Ｆ２Ｃ", "Ｈｏｓｔ"]
)
def test_the_client_can_translate_every_refusal_of_a_name(name):
    with pytest.raises(Refused) as refusal:
        clean_name(name)
    pattern = re.sub(r"U\+\w+|\b\d+\b", "{figure}", refusal.value.message)
    assert f'"{pattern}"' in (CLIENT / "src/locales/en/forms.ts").read_text(encoding="utf-8")
