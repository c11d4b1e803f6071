"""The runs that are too long for CI: `python -m tests.cluster --help`."""

import json
import random
import statistics
import tempfile
import time
from pathlib import Path

import typer

from tests.cluster import nemesis
from tests.cluster.rig import Cluster
from tests.support.postgres import Postgres

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def bank(faults: int = 500, seed: int = 1):
    """Harm three nodes under betting bots, then check every bet, card and balance."""
    folder = Path(tempfile.mkdtemp(prefix="baccarat-bank-"))
    print(f"The nodes' logs are in {folder}")
    started = time.monotonic()
    with Postgres() as postgres, Cluster(folder, postgres, nemesis.CONFIG) as cluster:
        problems, figures = nemesis.run(cluster, faults, seed, lambda line: print(line, flush=True))
    minutes = round((time.monotonic() - started) / 60, 1)
    print(json.dumps(figures | {"minutes": minutes, "problems": problems}, indent=2))
    raise typer.Exit(1 if problems else 0)


@app.command()
def takeover(times: int = 20):
    """Time how long a player on another node waits for the round to go on after its dealer is lost."""
    config = {"tables": [{"id": "main", "betting_seconds": 300}]}
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres() as postgres,
        Cluster(folder, postgres, config) as cluster,
    ):
        guest = cluster.nodes[0].guest()
        cluster.nodes[0].connect(guest).until("betting_opened")
        for harm in ("kill", "freeze", "terminate"):
            waits = [_time_takeover(cluster, guest, harm) for _ in range(times)]
            print(f"{harm}: median {statistics.median(waits):.2f} s, worst {max(waits):.2f} s", flush=True)


def _time_takeover(cluster, guest, harm):
    # So that the fault lands anywhere between two renewals of the lease.
    time.sleep(random.uniform(1, 2))
    dealer = cluster.dealer()
    with cluster.others(dealer)[0].connect(guest) as player:
        started = time.monotonic()
        getattr(dealer.child if harm == "terminate" else dealer, harm)()
        while player.until("betting_opened", "snapshot")["seq"] == player.snapshot["seq"]:
            pass
        waited = time.monotonic() - started
    dealer.restart()
    return waited


app()
