"""A whole shoe is played while all that leaves the server is kept, and then searched for its secrets."""

import itertools
import json
import re
import secrets

from baccarat.fairness.shuffle import digest, shuffle
from tests.support.host import Host
from tests.support.server import LONG_WINDOWS

DECKS = 6
# These show cards of the lesson's shoe and of the drill's, which no table deals.
OTHER_SHOES = ("/api/learn", "/api/drill")


def leaks(text, file, sealed, shown):
    """What `text` gives away, at a time when the first `shown` cards have been turned."""
    hidden = {"server seed": file["server_seed"]}
    hidden |= {f"seal {at}": seal for at, seal in enumerate(sealed.seals) if at > shown}
    runs = " ".join(re.findall(r"[0-9a-f]{16,}", text.lower()))
    found = [name for name, secret in hidden.items() if secret[:16] in runs]
    cards = re.findall(r"\b[A2-9TJQK][CDHS]\b", text)
    order = list(map(str, sealed.cards))
    found += [f"card {card}" for card in set(cards) - set(order[:shown])]
    # Late in a shoe every card has a twin among those shown, and only their order is still secret.
    undealt, known = " ".join(order[shown : shown + 5]), " ".join(order[:shown])
    return found + (["the next cards"] if undealt in " ".join(cards) and undealt not in known else [])


def readable_paths(server, shoe):
    for path, methods in server.get("/openapi.json").json()["paths"].items():
        if "get" in methods and not path.startswith(OTHER_SHOES):
            yield re.sub(r"(?<=/tables/)\{id}", "main", re.sub(r"(?<=/shoes/)\{id}", shoe, path))
    yield from ("/", "/tables/main", f"/shoes/{shoe}", f"/shoes/{shoe}/replay", "/rounds/{id}")


def test_nothing_gives_a_shoe_away_before_it_is_revealed(serve):
    table = {"id": "main", "decks": DECKS, "cut_card": 104, **LONG_WINDOWS}
    server = serve(
        {"limits": {"messages_per_second": 1000}, "tables": [table | {"result_seconds": 0}]}, paced=True
    )
    host, guest = Host(server), server.guest()
    watcher, player = server.connect(), server.connect(guest)
    shoe, seed = player.until("shoe_committed")["shoe"], secrets.token_hex(32)
    player.send("pledge", shoe=shoe, pledge=digest(seed))
    player.until("pledge_accepted")
    server.end_window("pledging")
    player.until("pledges_closed")
    player.send("seed", shoe=shoe, seed=seed)
    requests = list(itertools.product(readable_paths(server, shoe), (None, guest, host)))
    kept = []

    def record(requests, round):
        answers = [server.get(path.replace("{id}", round), caller) for path, caller in requests]
        assert all(answer.status_code < 500 for answer in answers)
        texts = [f"{answer.headers}\n{answer.text}" for answer in answers] + [server.output]
        with server.connect() as visitor:
            shown = DECKS * 52 - visitor.snapshot["cards_left"]
            kept.extend((text, shown) for text in [*texts, json.dumps(visitor.snapshot)])

    in_turn = itertools.cycle(requests)
    while not (opened := player.until("betting_opened"))["last_hand"]:
        if opened["number"] in (1, 2):
            record(requests, opened["round"])
        player.bet(opened["round"], {"banker": 100})
        player.send("deal", round=opened["round"])
        record(itertools.islice(in_turn, 4), opened["round"])
    record(requests, player.seen("round_settled")[-1]["round"])
    player.send("deal", round=opened["round"])
    for socket in (player, watcher):
        reveal = socket.until("shoe_revealed")
        shown = 0
        for frame in socket.frames[:-1]:
            shown += len(frame["burn"]) if frame["type"] == "shoe_shuffled" else frame["type"] == "card"
            kept.append((json.dumps(frame), shown))

    audit = server.get(f"/api/shoes/{shoe}/audit")
    file = audit.json()
    sealed = shuffle(file["server_seed"], player.seen("shoe_shuffled")[0]["mix"], DECKS)
    assert [(leak, text[:200]) for text, shown in kept for leak in leaks(text, file, sealed, shown)] == []

    # The search does find them, where they belong.
    assert leaks(json.dumps(reveal), file, sealed, shown) == ["server seed"]
    assert f"seal {len(file['burn'])}" in leaks(audit.text, file, sealed, 0)
    assert "the next cards" in leaks(json.dumps(player.seen("card")[-8:]), file, sealed, shown - 8)
