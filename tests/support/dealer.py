"""The person who deals at a table of real cards, through the routes."""

REAL = {"id": "main", "shoe": "real", "betting_seconds": 600}
# Banker draws on 4 against a 6, and wins 9 to 8.
SIX_CARDS = ["AC", "KH", "AD", "4S", "6H", "5D"]
# Player has a natural 9 against 7.
NATURAL = ["9C", "7D", "KS", "QH"]


class Pad:
    """`who` is the host or a dealer: anything with `headers`."""

    def __init__(self, server, who, table="main"):
        self.server, self.who, self.table = server, who, table

    def request(self, method, path, **body):
        return self.server.request(method, f"/api/dealer{path}", self.who, json=body or None)

    def do(self, method, path, **body):
        answer = self.request(method, path, **body)
        assert answer.is_success, answer.text
        return answer.json()

    def refusal(self, method, path, **body):
        answer = self.request(method, path, **body)
        assert answer.is_client_error, answer.text
        return answer.json()["code"]

    def open(self):
        return self.do("POST", f"/tables/{self.table}/rounds")["round"]

    def close(self, round):
        self.do("POST", f"/rounds/{round}/close")

    def enter(self, round, cards, **more):
        return self.do("PUT", f"/rounds/{round}/cards", cards=cards, **more)["next"]

    def settle(self, round, cards):
        self.do("POST", f"/rounds/{round}/settle", cards=cards)

    def void(self, round, reason="Misdeal"):
        self.do("POST", f"/rounds/{round}/void", reason=reason)

    def finish(self, round, cards):
        self.close(round)
        assert self.enter(round, cards) is None
        self.settle(round, cards)

    def end_shoe(self):
        self.do("DELETE", f"/tables/{self.table}/shoe")
