import asyncio
import threading

import pytest

from baccarat.actions import passwords
from baccarat.actions.accounts import _count_try
from baccarat.actions.rates import Rates
from baccarat.errors import Refused
from baccarat.fair_pool import Asker, asker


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


def test_a_strangers_guesses_stop_the_stranger_and_not_the_owner():
    rates = Rates(clock=lambda: 0)
    for _ in range(10):
        _count_try(rates, "ada", "party", 7)
    for _ in range(100):
        with pytest.raises(Refused, match="one login: the limit is 10"):
            _count_try(rates, "ada", "party", 7)
    _count_try(rates, "ada", "home", None)
    _count_try(rates, "ada", "party", None)


def test_tries_are_limited_for_one_address():
    rates = Rates(clock=lambda: 0)
    for number in range(60):
        _count_try(rates, f"login{number}", "one address", number)
    with pytest.raises(Refused, match="one address: the limit is 60"):
        _count_try(rates, "bo", "one address", None)


def test_a_login_that_many_guess_at_leaves_each_address_one_try():
    rates = Rates(clock=lambda: 0)
    for number in range(100):
        _count_try(rates, "ada", f"address {number // 5}", None)
    _count_try(rates, "ada", "home", None)
    for address in ("address 0", "home"):
        with pytest.raises(Refused, match="by everyone: the limit is 100"):
            _count_try(rates, "ada", address, None)


def test_a_full_queue_of_passwords_still_takes_another_address():
    release = threading.Event()

    async def check(address, work):
        asker.set(Asker(address, None))
        return await passwords._off_the_loop(work)

    async def use():
        checks = [check("crowd", release.wait) for _ in range(70)] + [check("home", lambda: "in")]
        answers = asyncio.gather(*checks, return_exceptions=True)
        asyncio.get_running_loop().call_soon(release.set)
        return await answers

    answers = asyncio.run(use())
    assert answers.count(True) == 1 + passwords.MAX_HASHES_WAITING
    assert answers[-1] == "in"
