from baccarat.fairness.shuffle import digest, hash_pledges, mix_seeds
from baccarat.protocol.socket import Pledge, Seed
from baccarat.store.play import shoes

SEEDS = [letter * 64 for letter in "abcd"]


def test_pledges_and_seeds_are_taken_each_in_its_turn(house):
    table = house.table()
    committed = table.until("shoe_committed")
    ada, bo, cy = (house.guest() for _ in range(3))

    def offer(player, message, at="main"):
        refusal = house.write(shoes.take_offers, [shoes.Offer(at, player.key, message, 2)])[0]
        return refusal.code if refusal else "accepted"

    def pledge(seed):
        return Pledge(type="pledge", shoe=committed.shoe, pledge=digest(seed))

    def seed(seed):
        return Seed(type="seed", shoe=committed.shoe, seed=seed)

    assert offer(ada, pledge(SEEDS[0]), at="elsewhere") == "wrong_phase"
    assert offer(ada, pledge(SEEDS[0])) == offer(ada, pledge(SEEDS[0])) == "accepted"
    assert offer(ada, pledge(SEEDS[1])) == offer(bo, pledge(SEEDS[0])) == "already_pledged"
    assert offer(ada, seed(SEEDS[0])) == "wrong_phase"
    assert offer(bo, pledge(SEEDS[1])) == "accepted"
    assert offer(cy, pledge(SEEDS[2])) == "pledges_full"

    closed = table.until("pledges_closed")
    assert closed.pledges_hash == hash_pledges(committed.commitment, map(digest, SEEDS[:2]))
    assert offer(cy, pledge(SEEDS[2])) == "wrong_phase"
    assert offer(cy, seed(SEEDS[2])) == "no_such_pledge"
    assert offer(ada, pledge(SEEDS[0])) == offer(ada, seed(SEEDS[0])) == "accepted"
    assert offer(ada, seed(SEEDS[1])) == offer(bo, seed(SEEDS[0])) == "no_such_pledge"

    shuffled = table.until("shoe_shuffled")
    assert (shuffled.now, shuffled.mix) == (closed.closes_at, mix_seeds(SEEDS[:1]))
    assert offer(ada, seed(SEEDS[0])) == "accepted"
    assert offer(bo, seed(SEEDS[1])) == "wrong_phase"
