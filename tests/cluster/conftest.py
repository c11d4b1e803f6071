import contextlib

import pytest

from tests.cluster.rig import Cluster


@pytest.fixture
def start_cluster(request, tmp_path):
    """`start_cluster(config, size=…)`, on the shared PostgreSQL unless given another."""
    clusters = []

    def start(config=None, postgres=None, **options):
        clusters.append(Cluster(tmp_path, postgres or request.getfixturevalue("postgres"), config, **options))
        return running.enter_context(clusters[-1])

    with contextlib.ExitStack() as running:
        yield start
    for node in [node for cluster in clusters for node in cluster.nodes]:
        print(f"--- {node.folder.name} ---\n{node.output[-5000:]}")
