import asyncio
import threading

import pytest

from baccarat.errors import Refused
from baccarat.web import passwords
from baccarat.web.rates import Rates
from baccarat.web.routes.accounts import _count_try
from baccarat.web.site import Visit


def test_passwords_are_salted_argon2id_worked_out_off_the_event_loop_even_for_no_login(monkeypatch):
    threads = []
    encoded = passwords._encoded
    monkeypatch.setattr(
        passwords, "_encoded", lambda text: threads.append(threading.get_ident()) or encoded(text)
    )

    async def use():
        first, second = [await passwords.hash_password("nine beats eight") for _ in range(2)]
        assert first.startswith("$argon2id$")
        assert first != second
        assert await passwords.matches("nine beats eight", first)
        assert not await passwords.matches("nine beats eight", None)

    asyncio.run(use())
    assert len(threads) == 4
    assert threading.get_ident() not in threads


def test_tries_are_limited_for_one_login_and_for_one_address():
    class Node:
        rates = Rates()

    def try_from(address, login):
        _count_try(Node, Visit(address, "", False, None, {}), login)

    for number in range(10):
        try_from(f"address {number}", "ada")
    with pytest.raises(Refused, match="one login: the limit is 10"):
        try_from("another address", "ada")
    for number in range(60):
        try_from("one address", f"login{number}")
    with pytest.raises(Refused, match="one address: the limit is 60"):
        try_from("one address", "bo")
