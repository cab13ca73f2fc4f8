"""`python -m benchmarks.run`: the real process beside two bare bots, through the stand-in. Linux only.

docs/performance.md gives the method and the current figures.
"""

import argparse
import asyncio
import gc
import sys
import tempfile
import time
from pathlib import Path

from . import against_bare, growth, heavy, living_world, odds, presses, table

PARTS = {
    "bare": against_bare.on_sqlite,
    "presses": presses.beside_their_commands,
    "characters": growth.many_characters,
    "night": living_world.night_of_tables,
    "secrets": growth.many_secrets,
    "heavy": heavy.heavy_neighbours,
    "postgres": against_bare.on_postgres,
    "idle": growth.idle_campaigns,
    "ledger": growth.long_ledger,
    "odds": odds.against_icepool,
}


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200, help="slower parts take a half or a quarter")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument(
        "--folder", type=Path, help="where the databases go; its disk sets the cost of a commit"
    )
    args = parser.parse_args()
    table.heading()
    for name in args.only:
        gc.collect()  # or the last part's garbage could pause the stand-in while it times this one
        began = time.perf_counter()
        with tempfile.TemporaryDirectory(dir=args.folder) as folder:
            await PARTS[name](Path(folder), args.rounds)
        print(f"{name} took {time.perf_counter() - began:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    asyncio.run(main())
