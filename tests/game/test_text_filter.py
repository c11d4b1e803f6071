import pytest

from baccarat.game.text_filter import has_blocked_word, has_link

WORDS = ["rat", "Évil twin", "toad*", "*worm*", "笨蛋", "дурак", "1488", "🐀", "ass"]


@pytest.mark.parametrize(
    "text",
    [
        "you RAT!",
        "RÄT",
        "r a t",
        "r.a-t",
        "r\u200ba\u3164t",
        "\uff52\uff41\uff54",
        "r\u0430t",
        "RA\u03a4",
        "\U0001d42b\U0001d41a\U0001d42d",
        "r4t",
        "r@t",
        "BigRat",
        "rat99",
        "rat_king",
        "你是rat吧",
        "ev1l tw1n",
        "eviltwin",
        "T0ADS",
        "bookworms",
        "你这个笨 蛋啊",
        "ДУPAK",
        "1488",
        "a🐀b",
        "a$$",
    ],
)
def test_a_blocked_word_is_seen_through_its_disguise(text):
    assert has_blocked_word(text, WORDS)
    assert not has_blocked_word(text, [])


@pytest.mark.parametrize(
    "text",
    ["baccarat", "rats", "rather", "for a tie", "stoad", "evil", "笨", "14880", "I won 455", "class", "🐁"],
)
def test_an_innocent_word_is_let_through(text):
    assert not has_blocked_word(text, WORDS)


@pytest.mark.parametrize(
    "text",
    [
        "https://x.test/a",
        "see SPAM.xyz",
        "discord.gg/abc",
        "去example.com看",
        "\uff41。com",
        "a\u200b.com",
        "a@b.org",
    ],
)
def test_a_link_is_found(text):
    assert has_link(text)


@pytest.mark.parametrize(
    "text", ["pays 0.95", "well... no", "Tie. Again!", "好。再来", "9:8, e.g. a natural"]
)
def test_ordinary_talk_holds_no_link(text):
    assert not has_link(text)
