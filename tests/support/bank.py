"""The reckoning after a run: what the bots were told, against what the house published."""

import json
from collections import Counter, defaultdict

from baccarat.fairness.shuffle import digest
from baccarat.fairness.verifier import verify_audit
from tests.support.bot import lock_of
from tests.support.process import wait_for
from tests.support.server import run_cli

STARTING_BALANCE = 1_000_000
CHIP = 100


def bank_config(tables=("main",), **settings):
    """Classic tables, with stacks that no run can use up."""
    return {"starting_balance": STARTING_BALANCE, "tables": [{"id": id} | settings for id in tables]}


def finish(bots):
    """Have the bots end the shoes that they bet in, so that every bet is in an audit file."""
    for bot in bots:
        bot.leave()
    wait_for(lambda: all(bot.done for bot in bots), "the bots' last shoes to end")


def assert_sound(server, bots):
    finish(bots)
    assert find_problems(server, bots) == []


def find_problems(server, bots):
    """Every broken promise, in words. Until `finish`, bets in a live shoe count as unsettled."""
    problems = []
    for table in sorted({bot.table for bot in bots}):
        seated = [bot for bot in bots if bot.table == table]
        files = _audit_files(server, table)
        rounds = {round["id"]: round for file in files for round in file["rounds"]}
        problems += _audit_problems(files, seated)
        problems += event_problems(seated)
        problems += _card_problems(rounds, seated)
        next_opened_at_ms = _next_opened_at_ms(seated)
        for bot in seated:
            problems += _draw_problems(rounds, bot)
            problems += _bet_problems(rounds, bot, next_opened_at_ms)
            problems += _chip_problems(rounds, bot, server.get("/api/me", bot.guest).json()["balance"])
    return problems + book_problems(server)


def book_problems(server):
    check = run_cli("check", "--database", server.database, "--json")
    assert check.returncode in (0, 1), check.stderr
    return [f"check: {problem}" for problem in json.loads(check.stdout)["problems"]]


def _audit_files(server, table):
    shoes, query = [], {}
    while query is not None:
        page = server.get(f"/api/tables/{table}/shoes", params=query).json()
        shoes += page["items"]
        query = page["next"] and {"cursor": page["next"]}
    ended = [shoe["id"] for shoe in reversed(shoes) if shoe["ended"]]
    return [server.get(f"/api/shoes/{id}/audit").raise_for_status().json() for id in ended]


def _audit_problems(files, bots):
    if [file["number"] for file in files] != list(range(1, len(files) + 1)):
        yield f"shoes are missing or repeated: {[file['number'] for file in files]}"
    for file in files:
        for problem in verify_audit(json.dumps(file).encode()).problems:
            yield f"shoe {file['shoe']} does not audit: {problem}"
    by_id = {file["shoe"]: file for file in files}
    for bot in bots:
        for frame in bot.frames:
            if not (file := by_id.get(frame.get("shoe"))):
                continue
            for field in ("commitment", "public_key", "server_seed"):
                if frame.get(field, file[field]) != file[field]:
                    yield f"shoe {file['shoe']} changed its {field}"
            if frame["type"] == "seed_accepted" and bot.seeds[file["shoe"]] not in file["player_seeds"]:
                yield f"shoe {file['shoe']} lost the seed of {bot.guest.name}"
            if frame["type"] == "pledge_accepted" and bot.pledge_for(file["shoe"]) not in file["pledges"]:
                yield f"shoe {file['shoe']} lost the pledge of {bot.guest.name}"


def event_problems(bots):
    """One `seq` is one event for everybody, and a socket gets them in order with no silent gap."""
    events = {}
    for bot in bots:
        last = None
        for frame in [frame for frame in bot.frames if "seq" in frame]:
            if frame["type"] != "snapshot":
                if frame["seq"] != last + 1:
                    yield f"{bot.guest.name} got seq {frame['seq']} after {last}"
                if events.setdefault(frame["seq"], frame) != frame:
                    yield f"seq {frame['seq']} is two events: {events[frame['seq']]} and {frame}"
            last = frame["seq"]
    latest = {}
    for seq, event in sorted(events.items()):
        if event["type"] == "betting_opened":
            if event["number"] < latest.get(event["shoe"], 0):
                yield f"seq {seq} goes back to round {event['number']}"
            latest[event["shoe"]] = event["number"]


def _card_problems(rounds, bots):
    shown = defaultdict(set)
    for bot in bots:
        for card in bot.seen("card") + [card for frame in bot.seen("snapshot") for card in frame["cards"]]:
            shown[card["round"], card["index"]].add((card["hand"], card["card"]))
    for id, round in rounds.items():
        player, banker = ([(hand, card) for card in round[hand]] for hand in ("player", "banker"))
        dealt = [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]
        for index in range(6):
            shown[id, index].add(dealt[index] if index < len(dealt) else ("no hand", "no card"))
    for (id, index), cards in shown.items():
        if len(cards) > 1:
            yield f"card {index} of round {id} was each of {sorted(cards)}"


def _draw_problems(rounds, bot):
    """A blind round has one lock and one draw, which hold every pledge and seed that was accepted."""
    locked = set()
    for frame in bot.frames:
        if not (round := rounds.get(id := frame.get("round"))) or "missing" not in round:
            continue
        if frame.get("bets_hash"):
            locked.add(id)
            if lock_of(frame) != lock_of(round):
                yield f"round {id} was locked in two ways"
        elif id in locked and "betting" in (frame.get("phase"), frame["type"].removesuffix("_opened")):
            yield f"round {id} opened again after its lock"
        pledges = {*map(digest, round["player_seeds"]), *round["missing"]}
        match frame["type"]:
            case "round_pledge_accepted" if frame["pledge"] not in pledges:
                yield f"round {id} lost the pledge of {bot.guest.name}"
            case "round_seed_accepted" if bot.round_seeds[id] not in round["player_seeds"]:
                yield f"round {id} lost the seed of {bot.guest.name}"
            case "draw" if any(frame[key] != round[key] for key in ("player_seeds", "missing")):
                yield f"round {id} was drawn twice"


def _next_opened_at_ms(bots):
    """For each round, a moment before which the next one had certainly not opened."""
    last_heard = defaultdict(int)
    for bot in bots:
        for event in bot.frames:
            if "seq" in event and event.get("round") and event["type"] != "snapshot":
                last_heard[event["round"]] = max(last_heard[event["round"]], event["now"])
    return last_heard


def bets_in_doubt(bots):
    next_opened_at_ms = _next_opened_at_ms(bots)
    return [wager for bot in bots for wager in bot.wagers if _in_doubt(wager, next_opened_at_ms)]


def _in_doubt(wager, next_opened_at_ms):
    # A bet whose first answer was lost, and that is sent again after the next round has opened, is
    # told `betting_closed` whether it stood or not. Every other answer is the truth.
    return wager.answer is None or (
        wager.answer == "betting_closed"
        and wager.sends > 1
        and wager.answered_at_ms >= next_opened_at_ms[wager.round]
    )


def _bet_problems(rounds, bot, next_opened_at_ms):
    allowed = defaultdict(lambda: [{}])
    for wager in bot.wagers:
        if wager.answer == "accepted":
            allowed[wager.round] = [wager.stakes]
        elif _in_doubt(wager, next_opened_at_ms):
            allowed[wager.round].append(wager.stakes)
    for id in [*rounds, *(allowed.keys() - rounds.keys())]:
        bets = _bets_of(bot, rounds[id]) if id in rounds else []
        if any(count > 1 for count in Counter(bet["spot"] for bet in bets).values()):
            yield f"{bot.guest.name} was settled twice in round {id}"
        if (settled := {bet["spot"]: bet["stake"] for bet in bets}) not in allowed[id]:
            yield f"{bot.guest.name} was settled for {settled} in round {id}, and had bet {allowed[id]}"


def _chip_problems(rounds, bot, balance):
    expected = STARTING_BALANCE * CHIP
    owed = {}
    for id, round in rounds.items():
        bets = _bets_of(bot, round)
        owed[id] = {bet["spot"]: _returned(bet["spot"], bet["stake"], round["winner"]) for bet in bets}
        expected += sum(owed[id].values()) - sum(bet["stake"] for bet in bets)
    if balance != expected:
        yield f"{bot.guest.name} has {balance}, and should have {expected}"
    missed = [frame["you"]["last_payout"] for frame in bot.seen("snapshot") if frame["you"]["last_payout"]]
    for payout in bot.seen("payout") + missed:
        if (told := {bet["spot"]: bet["returned"] for bet in payout["bets"]}) != owed.get(payout["round"]):
            yield f"{bot.guest.name} was told of {told} in round {payout['round']}"
    balances = defaultdict(set)
    for frame in bot.frames:
        if "balance_version" in (news := frame.get("you") or frame):
            balances[news["balance_version"]].add(news["balance"])
    for version, told in balances.items():
        if len(told) > 1:
            yield f"{bot.guest.name} had the balances {sorted(told)} at version {version}"


def _bets_of(bot, round):
    return [bet for bet in round["bets"] if bet["player_id"] == bot.guest.id]


def _returned(spot, stake, winner):
    """The pays of a classic table, written out again so that the server does not mark its own work."""
    if spot == winner:
        return {"player": 2 * stake, "banker": 2 * stake - stake // 20, "tie": 9 * stake}[spot]
    return stake if winner == "tie" else 0
