"""Guests on sockets who play a round when told to, so that a page can be watched at each step."""

# Only the Deal button closes a window, and the cut card is some eighty rounds away.
BRISK = {"betting_seconds": 300, "card_seconds": 0.01, "result_seconds": 0.05, "shuffle_seconds": 0.4}


class Party:
    """`sockets` are by name. `round` is the latest round that they have seen open."""

    def __init__(self, server, *names, table="main", key=None):
        self.server = server
        self.guests = {name: server.guest(name) for name in names}
        self.sockets = {name: server.connect(guest, table, key=key) for name, guest in self.guests.items()}
        self.first = self.sockets[names[0]]
        self.round = None
        self.wait_for_window()

    def wait_for_window(self):
        if self.round is None:
            latest = next(frame for frame in reversed(self.first.frames) if "seq" in frame)
            is_open = latest["type"] == "betting_opened" or latest.get("phase") == "betting"
            self.round = (latest if is_open else self.first.until("betting_opened"))["round"]
        return self.round

    def bet(self, stakes):
        """`stakes` is in chips, by name and then by spot."""
        for name, spots in stakes.items():
            hundredths = {spot: 100 * chips for spot, chips in spots.items()}
            answer = self.sockets[name].bet(self.wait_for_window(), hundredths)
            assert answer["type"] == "bet_accepted", answer

    def ask_deal(self):
        for socket in self.sockets.values():
            socket.send("deal", round=self.wait_for_window())

    def settle(self):
        """Wait for the round's end, and return its `round_settled`."""
        settled = self.first.until("round_settled", round=self.round)
        self.round = None
        return settled

    def play(self, stakes=None):
        """One whole round. Whoever has no `stakes` bets a chip on Player, and so stays seated."""
        self.bet({name: {"player": 1} for name in self.sockets} | (stakes or {}))
        self.ask_deal()
        return self.settle()

    def change_shoe(self):
        """Play the shoe's last round, and wait for the next shoe's first window."""
        self.wait_for_window()
        shoe = next(frame["shoe"] for frame in reversed(self.first.frames) if frame.get("shoe"))
        for socket in self.sockets.values():
            socket.send("new_shoe", shoe=shoe)
        self.play()
        self.first.until("shoe_shuffled")
        self.wait_for_window()

    def say(self, name, text):
        """Returns the line as the table has it."""
        self.sockets[name].send("chat", text=text)
        return self.sockets[name].until("chat", text=text)

    def nets(self, name):
        """What each of this guest's rounds has won or lost so far, by round."""
        rounds = self.server.get("/api/me/rounds?limit=200", self.guests[name]).json()["items"]
        return {one["id"]: sum(bet["returned"] - bet["stake"] for bet in one["bets"]) for one in rounds}

    def leave(self):
        for socket in self.sockets.values():
            socket.close()
