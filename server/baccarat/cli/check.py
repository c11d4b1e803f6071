"""`baccarat check`"""

import json
from typing import Annotated

import typer

from baccarat.cli.options import DatabaseUrl
from baccarat.store.admin.books import MAX_PROBLEMS, find_problems
from baccarat.store.admin.damage import find_damage
from baccarat.store.admin.migrate import as_input_error, require_current
from baccarat.store.db.database import Database


def command(
    database: DatabaseUrl = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
) -> None:
    store = Database(database)
    require_current(store)
    with as_input_error(store):
        damage = find_damage(store)
        # Queries of a damaged database would prove nothing.
        with store.reading() as connection:
            problems = [f"the database is damaged: {one}" for one in damage] or find_problems(connection)
    store.close()
    if as_json:
        print(json.dumps({"ok": not problems, "problems": problems}))
    elif damage:
        print(f"{store.name} is DAMAGED, so its books cannot be proved:")
        print("\n".join(f"  - {one}" for one in damage))
        print("Stop the server, and back up to a new file. If that works, `baccarat restore --force`")
        print("rebuilds every index from it. If not, restore an earlier backup. Then check again.")
    elif problems:
        print(f"The books of {store.name} are WRONG (amounts are hundredths of a chip):")
        print("\n".join(f"  - {problem}" for problem in problems))
        if len(problems) == MAX_PROBLEMS:
            print(f"There may be more: the check stops at {MAX_PROBLEMS}.")
    else:
        print(f"The books of {store.name} are right:")
        print("  - no table or index was found damaged")
        print("  - every ledger entry sums to zero")
        print("  - every balance equals its entries")
        print("  - every stake is open, or was settled once")
        print("  - every payout is what its cards give")
    raise typer.Exit(1 if problems else 0)
