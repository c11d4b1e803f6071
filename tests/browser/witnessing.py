"""A player whose page is the witness, and whose second device sets the pace of the table."""

import json

from playwright.sync_api import expect

from tests.support.pages import sit_down
from tests.support.server import LONG_WINDOWS
from tests.support.table_socket import Guest

PACED = {"tables": [{"id": "main", **LONG_WINDOWS}]}
# Whoever wins, something comes back.
STAKES = {"player": 1000, "banker": 2000}


class Player:
    def __init__(self, page, server):
        self.page = page
        self.server = server
        self.mark = page.locator(".witness-mark")
        self.notice = page.locator(".witness-notice")
        self.alarm = page.get_by_role("dialog", name="This shoe failed a check")

    def sit(self):
        sit_down(self.page, "Ann")
        return self

    def close_pledges(self):
        """End the window for pledges, once the page has made its own."""
        expect(self.mark).to_have_attribute("data-seed", "pledged")
        self.server.end_window("pledging")
        return self

    def connect(self):
        """Open the second device's socket, once a round is open."""
        [cookie] = self.page.context.cookies()
        self.guest = Guest("", "Ann", cookie["value"])
        self.device = self.server.connect(self.guest)
        snapshot = self.device.snapshot
        self.opened = snapshot if snapshot["phase"] == "betting" else self.device.until("betting_opened")
        self.shoe = self.opened["shoe"]
        return self

    def play(self, stakes=STAKES, last=False):
        """Bet on the open round and have it dealt. After the `last` one, the shoe is revealed."""
        expect(self.mark).not_to_have_attribute("data-mark", "shuffling")
        if stakes:
            assert self.device.bet(self.opened["round"], stakes)["type"] == "bet_accepted"
        if last:
            self.device.send("new_shoe", shoe=self.shoe)
        self.device.send("deal", round=self.opened["round"])
        self.opened = self.device.until("shoe_revealed" if last else "betting_opened")
        return self

    def save_evidence(self):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Save the evidence").click()
        return json.loads(download.value.path().read_text(encoding="utf-8"))
