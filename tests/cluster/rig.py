"""Nodes, PostgreSQL and NATS on loopback. Each node reaches the two by wires that can be harmed."""

import contextlib
from pathlib import Path

import psycopg

from tests.support.nats import Nats
from tests.support.process import wait_for
from tests.support.server import Server
from tests.support.wire import Wire


class Node(Server):
    def __init__(self, folder, config, cluster, sabotage):
        self.sabotage = sabotage
        self.to_database = Wire(cluster.postgres.port)
        self.to_bus = Wire(cluster.nats.port)
        database = self.to_database.reroute(cluster.database)
        flags = ["--bus", self.to_bus.reroute(cluster.nats.url)]
        super().__init__(folder, config, database=database, flags=flags)


class Cluster:
    """As a context manager, it starts all of its nodes at the same moment on an empty database."""

    def __init__(self, folder, postgres, config=None, size=3, sabotage=None):
        self.postgres = postgres
        self.database = postgres.create_database()
        self.nats = Nats(Path(folder) / "nats")
        self.nodes = [Node(Path(folder) / f"node-{n}", config, self, sabotage) for n in range(1, size + 1)]
        self._running = contextlib.ExitStack()

    def query(self, sql):
        with psycopg.connect(self.database) as connection:
            return connection.execute(sql).fetchall()

    def dealers(self):
        """The node that holds each table's lease, or None."""
        # A node logs its id as it starts.
        outputs = {node: node.output for node in self.nodes}
        leases = self.query("SELECT t.id, n.id FROM tables t LEFT JOIN nodes n ON n.id = t.dealer")
        return {
            table: next((node for node in outputs if id and id in outputs[node]), None)
            for table, id in leases
        }

    def dealer(self, table="main"):
        return wait_for(lambda: self.dealers()[table], f"a dealer for {table}")

    def others(self, node):
        return [other for other in self.nodes if other is not node]

    def start_nodes(self):
        """Start whichever nodes are down, and wait for all to be ready."""
        for node in self.nodes:
            if not node.running:
                node.start(wait=False)
        for node in self.nodes:
            node.wait_until_ready()

    def __enter__(self):
        with contextlib.ExitStack() as running:
            running.enter_context(self.nats)
            for node in self.nodes:
                running.enter_context(node.to_database)
                running.enter_context(node.to_bus)
                running.callback(node.stop)
            self.start_nodes()
            self._running = running.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()
