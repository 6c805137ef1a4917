"""How long a call takes, and how much memory it needs."""

import time
import tracemalloc
from collections.abc import Callable
from typing import TypeAlias

Call: TypeAlias = Callable[[], object]


def seconds(*calls: Call) -> list[float]:
    """Each call's least CPU time. They take turns, so a busy spell slows them all."""
    laps = [[_lap(call, 1)] for call in calls]
    repeats = [1 + int(0.003 / first) for (first,) in laps]
    for _ in range(min(9, int(3 / sum(first for (first,) in laps)))):
        for call, times, count in zip(calls, laps, repeats, strict=True):
            times.append(_lap(call, count))
    return [min(times) for times in laps]


def traced_megabytes(call: Call) -> float:
    """The exact peak of Python objects and NumPy arrays. It misses C's own memory."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _lap(call: Call, repeats: int) -> float:
    start = time.process_time()
    for _ in range(repeats):
        call()
    return (time.process_time() - start) / repeats
