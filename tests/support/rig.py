"""Actions with no server."""

import asyncio
from contextlib import contextmanager

import pytest
from pydantic import TypeAdapter

from baccarat.actions import players as player_actions
from baccarat.actions.rates import Rates
from baccarat.actions.services import Services
from baccarat.bus import Bus
from baccarat.config import Config
from baccarat.errors import Refused
from baccarat.store.db.executor import Store
from baccarat.store.people import players
from baccarat.store.people.accounts import Owner


class Rig:
    """Actions on a real database, with no server. Their clock is `house.now`."""

    def __init__(self, house, runner):
        self.house = house
        self._runner = runner
        self._heard = []
        self.waited_for = []
        self.services = Services(
            store=Store(house.database, lambda: None),
            bus=Bus(TypeAdapter(object), self._heard.append),
            config=Config(),
            rates=Rates(lambda: house.now / 1000),
            caught_up=self._caught_up,
            signing_key="11" * 32,
            public_key="",
            clock=lambda: house.now,
        )

    async def _caught_up(self, table):
        self.waited_for.append(table)

    def do(self, action, *arguments):
        return self._runner.run(action(self.services, *arguments))

    def play(self, action, *arguments):
        """Run an action that calls back, and return what it called back with."""

        async def run():
            answers = []
            action(self.services, *arguments, answers.append)
            # The writer answers in order, so the action is answered before this is.
            await self.services.store.write(lambda connection: None)
            return answers

        return self._runner.run(run())

    def refusal(self, action, *arguments):
        """Return the code that an action is refused with. A refused action announces nothing."""
        self.heard()
        with pytest.raises(Refused) as refused:
            self.do(action, *arguments)
        assert self.heard() == []
        return refused.value.code

    def heard(self):
        """Return what has been announced since the last call."""
        heard, self._heard[:] = list(self._heard), []
        return heard

    def kinds(self):
        return [message.kind for message in self.heard()]

    def player(self, token):
        return self.house.read(players.identify, [players.hash_token(token)])[0]

    def owner(self):
        token = self.do(player_actions.create_guest, "home", "Ada").token
        return Owner(self.player(token).key, players.hash_token(token)), token


@contextmanager
def rig_on(house):
    with asyncio.Runner() as runner:
        opened = Rig(house, runner)
        try:
            yield opened
        finally:
            runner.run(opened.services.store.close())


def act(house, action, *arguments):
    """Do one action in a `House`, and return its answer."""
    with rig_on(house) as rig:
        return rig.do(action, *arguments)
