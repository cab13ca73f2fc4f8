"""Exact odds, beside the icepool library's."""

import time
from statistics import median

import icepool

from hearthkeeper.engine.dice import pool

from .table import row


def our_chance():
    pool._chance.cache_clear()
    return pool.PoolDice(10, 8, again=10).chance(26, 8)


def icepool_chance():
    die = icepool.d10.map(lambda face: icepool.Again + 1 if face == 10 else int(face >= 8), again_depth=8)
    return (26 @ die).probability(">=", 8)


def milliseconds(compute):
    began = time.perf_counter()
    compute()
    return (time.perf_counter() - began) * 1000


async def against_icepool(_folder, _rounds):
    assert our_chance() == icepool_chance()
    ours = median(milliseconds(our_chance) for _ in range(21))
    theirs = median(milliseconds(icepool_chance) for _ in range(21))
    result = f"{theirs / ours:.0f}× faster"
    row("Exact odds, 26 dice for 8 successes", f"{ours:.3f} ms", f"{theirs:.1f} ms (icepool)", result=result)
