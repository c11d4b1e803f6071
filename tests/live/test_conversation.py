import asyncio
import re

from baccarat.bus.messages import Chatted
from baccarat.live import conversation
from baccarat.live.conversation import Conversation
from baccarat.protocol.parts import Person
from baccarat.protocol.socket import ChatLine


def line(change):
    said = ChatLine(id=str(change), at=0, player=Person(id="a", name="Ada", tag="A"), text=f"line {change}")
    return Chatted(table="main", change=change, message=said)


def test_an_early_line_waits_for_the_one_before_and_only_a_lost_one_is_a_gap(monkeypatch):
    monkeypatch.setattr(conversation, "EARLY_SECONDS", 0)

    async def talk():
        gaps = asyncio.Queue()
        chat = Conversation([], 0, lambda: gaps.put_nowait(chat.changes))
        sent = [re.findall(rb"line (\d)", chat.add(line(change))) for change in (2, 1, 1, 4)]
        return sent, [said.id for said in chat.lines], await gaps.get(), gaps.empty()

    assert asyncio.run(talk()) == ([[], [b"1", b"2"], [], []], ["1", "2"], 2, True)
