"""What `/metrics` reports. No label holds a table, a player or anything that a visitor sent."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

registry = CollectorRegistry()
ProcessCollector(registry=registry)

sockets = Gauge("baccarat_sockets", "Table and tournament sockets open on this node", registry=registry)
tables_dealt = Gauge("baccarat_tables_dealt", "Tables that this node deals", registry=registry)
database_up = Gauge("baccarat_database_up", "0 while the database is failing", registry=registry)
bus_up = Gauge("baccarat_bus_up", "1 while this node is connected to NATS", registry=registry)
rounds = Counter("baccarat_rounds", "Rounds that this node has settled", registry=registry)
dropped = Counter("baccarat_sockets_dropped", "Sockets that were cut off", ["reason"], registry=registry)
requests_dropped = Counter(
    "baccarat_requests_dropped", "HTTP connections that were cut off", ["reason"], registry=registry
)
# A series that is absent until it first counts would hide that first rise from a query.
for _reason in ("flood", "silent", "slow"):
    dropped.labels(_reason)
for _reason in ("crowded", "flood", "unfinished", "unread"):
    requests_dropped.labels(_reason)
bet_latency = Histogram(
    "baccarat_bet_latency_seconds",
    "From a bet's arrival to its answer, commit included",
    buckets=_SECONDS,
    registry=registry,
)
loop_lag = Histogram(
    "baccarat_event_loop_lag_seconds",
    "How late the event loop was for a timer",
    buckets=_SECONDS,
    registry=registry,
)
