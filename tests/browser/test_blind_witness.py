"""A real browser at a blind table: what it proves, what it catches, and what it lets pass."""

from playwright.sync_api import expect

from baccarat.fairness.draw import hash_bets
from baccarat.fairness.shuffle import digest
from tests.browser.dishonest import DishonestHouse
from tests.browser.table import expect_bets, overflow, spot
from tests.browser.witnessing import Player
from tests.support.pages import assert_accessible
from tests.support.process import wait_for
from tests.support.server import LONG_WINDOWS

BLIND = {"id": "main", "shoe": "blind", "seed_seconds": 600, **LONG_WINDOWS}
OTHER = digest("something else")
RECORD = "(shoe) => JSON.parse(localStorage[`baccarat.witness.shoe.${shoe}`] ?? 'null')"
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


class Bettor(Player):
    """The page bets and asks for the deal. The second device only listens, and ends shoes."""

    def catch_up(self):
        """Wait for the page to hear of the round that the second device has seen open."""
        self.page.wait_for_function(
            f"([shoe, id]) => Object.values(({RECORD})(shoe)?.rounds ?? {{}}).some((one) => one.id === id)",
            arg=[self.opened["shoe"], self.opened["round"]],
        )
        return self

    def bet(self):
        spot(self.catch_up().page, "banker").click()
        return self

    def deal(self):
        self.catch_up().page.keyboard.press("d")
        return self

    def next_round(self):
        self.opened = self.device.until("betting_opened")
        return self

    def found(self, shoe):
        record = self.page.evaluate(RECORD, shoe)
        return {(finding["code"], finding["field"]) for finding in record["failures"] + record["cautions"]}

    def await_audit(self, shoe):
        self.page.wait_for_function(f"(shoe) => ({RECORD})(shoe).closed", arg=shoe)


def changing(type, change):
    def tell(frame):
        if frame["type"] == type:
            change(frame)
        return [frame]

    return tell


class Cheats:
    """Each method sets the house to cheat in one way, and returns the finding that must catch it."""

    def __init__(self, house, ann):
        self.house, self.ann = house, ann
        self.cheat = None
        self.opening = None
        self.shift = 0
        house.tell = self._tell

    def reset(self):
        self.cheat = None
        self.house.answer = lambda message: None
        self.house.doctor = lambda file: None

    def _tell(self, frame):
        """Number the events again, so that an added one leaves no gap."""
        if frame["type"] == "betting_opened":
            self.opening = dict(frame)
        told = self.cheat(frame) if self.cheat else [frame]
        if "seq" not in frame:
            return told
        first = frame["seq"] + self.shift
        self.shift += len(told) - 1
        return [each | {"seq": first + place} for place, each in enumerate(told)]

    def _at_the_lock(self, frames):
        self.cheat = lambda frame: frames(frame) if frame["type"] == "betting_closed" else [frame]

    def another_seal(self):
        self._at_the_lock(lambda lock: [self.opening | {"seal": OTHER}, lock])
        return self._ending_the_wait(("changed", "seal"))

    def another_left(self):
        self._at_the_lock(lambda lock: [self.opening | {"left": "0" + "8" * 51}, lock])
        return self._ending_the_wait(("changed", "left"))

    def another_bets_hash(self):
        self._at_the_lock(lambda lock: [lock, lock | {"bets_hash": OTHER}])
        return "changed", "bets_hash"

    def another_pledges_hash(self):
        self._at_the_lock(lambda lock: [lock, lock | {"round_pledges_hash": OTHER}])
        return "changed", "round_pledges_hash"

    def a_second_opening(self):
        self._at_the_lock(lambda lock: [lock, self.opening])
        return "reopened", None

    def an_accepted_seed_called_missing(self):
        def swallow(sent):
            if sent["type"] != "round_seed":
                return None
            self._end_drawing()
            return [{"type": "round_seed_accepted", "round": sent["round"]}]

        self.house.answer = swallow
        return "seed_dropped", "player_seeds"

    def another_round_seed(self):
        self.cheat = changing("draw", lambda draw: draw.update(round_seed=OTHER))
        return "wrong_draw", "seal"

    def a_seed_added_after_the_lock(self):
        self.cheat = changing("draw", lambda draw: draw["player_seeds"].append(OTHER))
        return "wrong_draw", "round_pledges_hash"

    def a_swapped_card(self):
        def swap(frame):
            if frame["index"] == 1:
                frame["card"] = frame["card"][0] + ("H" if frame["card"][1] == "S" else "S")

        self.cheat = changing("card", swap)
        return "wrong_draw", "card_1"

    def a_bet_added_to_the_file(self):
        self.house.doctor = self._add_bet
        return "wrong_bets_hash", "bets_hash"

    def a_bet_added_to_the_file_and_its_hash(self):
        def doctor(file):
            [round_] = self._add_bet(file)
            round_["bets_hash"] = hash_bets((b["player_id"], b["spot"], b["stake"]) for b in round_["bets"])

        self.house.doctor = doctor
        return "rewritten", "bets_hash"

    def _add_bet(self, file):
        bets = file["rounds"][0]["bets"]
        bets.append(bets[0] | {"player_id": "friend"})
        return file["rounds"]

    def _ending_the_wait(self, finding):
        """A browser that has caught the house before the lock keeps its seed, so the wait must end."""
        lie = self.cheat

        def tell(frame):
            if frame["type"] == "betting_closed":
                self._end_drawing()
            return lie(frame)

        self.cheat = tell
        return finding

    def _end_drawing(self):
        self.ann.server.end_window("drawing")


CHEATS = [name for name in vars(Cheats) if name.startswith("a")]


def test_every_cheat_is_caught(serve, phone):
    server = serve({"tables": [BLIND]}, paced=True)
    with DishonestHouse(server) as house:
        ann = Bettor(phone(f"{house.url}/tables/main"), server)
        cheats = Cheats(house, ann)
        ann.sit().connect()
        ann.bet().deal().next_round()
        expect(ann.mark).to_have_text("Proved")
        ann.device.send("new_shoe", shoe=ann.shoe)
        ann.deal().next_round().await_audit(ann.shoe)
        assert ann.found(ann.shoe) == set()

        # A failed shoe gets no more seeds, so each cheat has a shoe of one round.
        for name in CHEATS:
            shoe = ann.opened["shoe"]
            ann.bet()
            finding = getattr(cheats, name)()
            ann.device.send("new_shoe", shoe=shoe)
            ann.deal().next_round().await_audit(shoe)
            assert finding in ann.found(shoe), name
            expect(ann.alarm).to_be_visible()
            cheats.reset()
            ann.page.keyboard.press("Escape")
            expect(ann.alarm).to_be_hidden()

        # The house takes a nine out of what is left after a round.
        cheats.cheat = changing(
            "betting_opened", lambda frame: frame.update(left=frame["left"][:8] + "0" + frame["left"][9:])
        )
        ann.bet().deal()
        expect(ann.alarm).to_contain_text("Round 2 · The cards said to be left in the shoe do not fit")
        assert [finding["code"] for finding in ann.save_evidence()["findings"]] == ["wrong_left"]

    seeds = [sent["seed"] for sent in house.heard if sent["type"] == "round_seed"]
    pledges = [sent["pledge"] for sent in house.heard if sent["type"] == "round_pledge"]
    assert len(set(pledges)) == len(pledges) == len(CHEATS) + 2
    assert set(map(digest, seeds)) <= set(pledges)


def test_an_opening_that_is_only_late_gets_no_bet(serve, phone):
    server = serve({"tables": [BLIND]}, paced=True)
    with DishonestHouse(server) as house:
        ann = Bettor(phone(f"{house.url}/tables/main"), server).sit().connect().bet()
        expect_bets(ann.page, banker=5)
        late = server.connect(ann.guest).snapshot | {"name": "Behind"}
        house.answer = lambda sent: [late | {"public_key": house.public_key}] if "seed" in sent else None
        ann.deal()
        expect(ann.page.get_by_role("heading", name="Behind")).to_be_visible()
        expect(ann.page.locator(".table")).to_have_attribute("data-phase", "dealing")
        spot(ann.page, "player").click(force=True)
        expect(spot(ann.page, "player")).not_to_have_attribute("data-bet", "pending")
        assert ann.found(ann.shoe) == set()
        kinds = [sent["type"] for sent in house.heard if sent["type"] != "ping"]
        assert kinds == [
            "bet",
            "round_pledge",
            "deal",
            "round_seed",
        ]


def test_restarts_in_each_phase_raise_nothing(serve, phone):
    server = serve({"tables": [BLIND | {"card_seconds": 600, "result_seconds": 600}]}, paced=True)
    ann = Bettor(phone(f"{server.url}/tables/main"), server).sit().connect()
    table, round_id, guest = ann.page.locator(".table"), ann.opened["round"], server.guest("Bo")

    def restart():
        server.stop()
        expect(table).to_have_attribute("data-connection", "lost")
        server.start()
        # A page that is told of the network's return tries at once.
        ann.page.evaluate("dispatchEvent(new Event('online'))")
        expect(table).to_have_attribute("data-connection", "open")
        return server.connect(guest)

    bo = server.connect(guest)
    bo.bet(round_id, {"player": 1000})
    bo.send("round_pledge", round=round_id, pledge=digest(OTHER))
    bo.until("round_pledge_accepted")
    ann.bet().deal()
    bo.until("crowd", asked_deal=1)
    bo = restart()
    server.end_window("betting")
    ann.page.wait_for_function(
        f"(shoe) => Object.values(({RECORD})(shoe).seeds)[0].seed_accepted", arg=ann.shoe
    )
    bo = restart()
    bo.send("round_seed", round=round_id, seed=OTHER)
    bo.until("card")
    bo = restart()
    while bo.frames[-1]["type"] != "round_settled":
        server.end_window("dealing")
        bo.until("card", "round_settled")
    expect(ann.mark).to_have_text("Proved")
    restart()
    expect(ann.mark).to_have_text("Proved")
    assert ann.found(ann.shoe) == set()


def test_a_player_who_comes_and_goes_spoils_no_round(serve, phone):
    server = serve({"tables": [BLIND], "limits": {"pledges_per_round": 1}}, paced=True)
    ann = Bettor(phone(f"{server.url}/tables/main"), server).sit().connect()
    page, bo = ann.page, server.connect(server.guest("Bo"))

    def pledged():
        ann.bet().deal()
        ann.device.until("crowd", round=ann.opened["round"], asked_deal=1)

    def stands(wanted):
        def pledge():
            with server.connect(ann.guest) as device:
                return device.snapshot["you"]["round_pledge"]

        wait_for(lambda: bool(pledge()) == wanted, "a pledge" if wanted else "a withdrawal")

    def finish():
        round_id = ann.opened["round"]
        server.end_window("betting")
        ann.next_round()
        return server.get(f"/api/rounds/{round_id}").json()

    pledged()
    page.evaluate(HIDE, True)
    stands(False)
    page.evaluate(HIDE, False)
    stands(True)
    page.reload()
    expect(ann.mark).to_have_text("Blind shoe")
    stands(True)
    assert len(finish()["player_seeds"]) == 1
    expect(ann.mark).to_have_text("Proved")
    assert overflow(page) == [0, 0]
    ann.mark.click()
    expect(page.get_by_role("dialog")).to_contain_text(
        "Nobody knew or chose these cards while bets were open"
    )
    expect(page.get_by_role("dialog")).to_contain_text("Drawn with the seeds of \u2068Ann")
    assert_accessible(page)
    page.keyboard.press("Escape")

    # Bo takes the round's only place.
    round_id = ann.opened["round"]
    bo.bet(round_id, {"player": 1000})
    bo.send("round_pledge", round=round_id, pledge=digest(OTHER))
    bo.until("round_pledge_accepted")
    pledged()
    server.end_window("betting")
    bo.send("round_seed", round=round_id, seed=OTHER)
    ann.next_round()
    expect(ann.mark).to_have_text("Drawn by others")
    expect(ann.notice).to_have_count(0)
    ann.mark.click()
    expect(page.get_by_role("dialog")).to_contain_text("Drawn with the seeds of \u2068Bo")
    page.keyboard.press("Escape")

    pledged()
    ann.mark.click()
    page.get_by_role("link", name="This shoe").click()
    stands(False)
    for device in (ann.device, bo):
        device.send("new_shoe", shoe=ann.shoe)
    drawn = finish()
    assert (drawn["player_seeds"], drawn["missing"]) == ([], [])
    expect(page.get_by_role("heading", name="This shoe checks out")).to_be_visible()
    counts = page.locator(".proof-counts li")
    found = counts.evaluate_all(
        "(rows) => rows.map((row) => [row.dataset.proof, row.firstChild.textContent])"
    )
    assert dict(found) == {"proved": "1", "missing": "0", "unseeded": "1", "crowd": "1", "watched": "0"}
    assert_accessible(page)
    page.locator("a.drawing-round").first.click()
    expect(page.locator(".round-proof")).to_contain_text("Round 1: Proved")
    assert ann.found(ann.shoe) == set()
