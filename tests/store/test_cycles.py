import asyncio
from collections import Counter

from baccarat.store.db.database import Database
from baccarat.store.db.executor import MAX_BATCHES_A_CYCLE, Store


def test_a_burst_of_separate_jobs_is_committed_in_short_cycles(sqlite_url):
    async def burst():
        store = Store(Database(sqlite_url), lambda: None)
        jobs = [store.write(lambda connection: connection.get_transaction()) for _ in range(120)]
        transactions = await asyncio.gather(*jobs)
        await store.close()
        store.database.close()
        return list(Counter(transactions).values())

    assert MAX_BATCHES_A_CYCLE == 50
    assert asyncio.run(burst()) == [50, 50, 20]
