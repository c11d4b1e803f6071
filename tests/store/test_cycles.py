import asyncio
from collections import Counter

from baccarat.store.db.database import Database, sqlite_driver
from baccarat.store.db.executor import MAX_BATCHES_A_CYCLE, Store


def test_a_burst_of_separate_jobs_is_committed_in_short_cycles(sqlite_url):
    async def burst():
        store = Store(Database(sqlite_url), lambda: None)
        statements = []
        await store.write(lambda connection: sqlite_driver(connection).set_trace_callback(statements.append))
        transactions = await asyncio.gather(
            *(store.write(lambda _: statements.count("COMMIT")) for _ in range(120))
        )
        await store.close()
        store.database.close()
        return list(Counter(transactions).values())

    assert MAX_BATCHES_A_CYCLE == 50
    assert asyncio.run(burst()) == [50, 50, 20]
