"""Guests who enter a tournament and play it through by themselves, beside the browsers."""

import contextlib
import json
import threading

from websockets.exceptions import ConnectionClosed

from tests.support.tournament import Follower, enter

_LONGEST_WAIT_SECONDS = 600


class Field:
    """`choose(name, leaderboard)` returns a guest's stakes in hundredths, and whether they are secret."""

    def __init__(self, server, tournament, names, choose):
        self.server, self.tournament, self.choose = server, tournament, choose
        self.guests = [server.guest(name) for name in names]
        for guest in self.guests:
            enter(server, tournament, guest)
            threading.Thread(target=self._follow, args=[guest], daemon=True).start()

    def _follow(self, guest):
        played = [None]
        with contextlib.suppress(ConnectionClosed), Follower(self.server, self.tournament, guest) as follower:
            while follower.latest["tournament"]["status"] not in ("finished", "cancelled"):
                if (table := follower.latest["go_to"]) not in played:
                    played.append(table)
                    self._play(guest, self.server.connect(guest, table, key=self.tournament["code"]))
                follower.latest = json.loads(follower.connection.recv(_LONGEST_WAIT_SECONDS))

    def _play(self, guest, socket):
        answered = [None]
        while not (board := socket.until("leaderboard", timeout=_LONGEST_WAIT_SECONDS))["finished"]:
            on_turn = (
                board["betting"] == "together"
                or (board["turn"] or {}).get("player", {}).get("id") == guest.id
            )
            if board["you"]["playing"] and on_turn and board["round"] not in answered:
                answered.append(board["round"])
                stakes, secret = self.choose(guest.name, board)
                socket.send("bet", round=board["round"], revision=1, stakes=stakes, secret=secret)
                socket.send("deal", round=board["round"])
