"""Pledges and seeds at a blind table that the test deals by hand."""

import gzip
import json

from baccarat.errors import Refused
from baccarat.fairness.signing import new_signing_key
from baccarat.fairness.verifier import verify_audit
from baccarat.protocol.socket import RoundPledge, RoundSeed
from baccarat.store.play import draws
from baccarat.store.queries import audits


def pledge_offer(table, player, pledge):
    message = RoundPledge(type="round_pledge", round=table.state.round.id, pledge=pledge)
    return draws.PledgeOffer(table.id, player.key, message, 256, set(), 0)


def seed_offer(table, player, seed):
    message = RoundSeed(type="round_seed", round=table.state.round.id, seed=seed)
    return draws.SeedOffer(table.id, player.key, message)


def code(answer):
    return answer.code if isinstance(answer, Refused) else "accepted"


def pledge(table, player, pledge):
    return code(table.house.write(draws.take_pledges, [pledge_offer(table, player, pledge)])[0])


def send_seed(table, player, seed):
    return code(table.house.write(draws.take_seeds, [seed_offer(table, player, seed)])[0])


def verified_file(house, shoe):
    file = gzip.decompress(audits.build(house.database, shoe, new_signing_key()).gzipped)
    assert verify_audit(file).problems == ()
    return json.loads(file)
