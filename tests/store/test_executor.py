import asyncio

from baccarat.errors import Refused, Unavailable
from baccarat.store.db import meta
from baccarat.store.db.executor import Store


def with_store(house, use):
    async def run():
        store = Store(house.database, lambda: None)
        try:
            return await use(store)
        finally:
            await store.close()

    return asyncio.run(run())


def test_what_waits_together_is_one_batch_answered_in_order(house):
    batches = []

    def double(connection, items):
        batches.append(list(items))
        return [2 * item for item in items]

    answers = with_store(
        house, lambda store: asyncio.gather(*(store.write.gather(double, n) for n in range(50)))
    )
    assert answers == list(range(0, 100, 2))
    assert batches == [list(range(50))]


def test_a_job_that_fails_takes_back_its_own_writes_and_no_others(house):
    def refuse(connection):
        meta.put(connection, "refused", "written")
        raise Refused("no", "No.")

    def break_a_constraint(connection):
        meta.put(connection, "broken", "written")
        connection.exec_driver_sql("INSERT INTO meta VALUES ('broken', 'twice')")

    def jobs(store):
        first = store.write(meta.put, "first", "written")
        failing = (store.write(refuse), store.write(break_a_constraint))
        return asyncio.gather(
            first, *failing, store.write(meta.put, "last", "written"), return_exceptions=True
        )

    assert [type(answer) for answer in with_store(house, jobs)] == [
        type(None),
        Refused,
        Unavailable,
        type(None),
    ]
    stored = [house.read(meta.get, name) for name in ("first", "refused", "broken", "last")]
    assert stored == ["written", None, None, "written"]
