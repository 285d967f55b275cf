"""What `/metrics` reports. No metric has a label, so none can hold a name or a code."""

import asyncio
import time

from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)
_LAG_SAMPLE_S = 0.25


def _gauge(name: str, meaning: str) -> Gauge:
    return Gauge(f"potion_rush_{name}", meaning, registry=REGISTRY)


def _seconds(name: str, meaning: str) -> Histogram:
    buckets = (0.001, 0.0025, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5)
    return Histogram(f"potion_rush_{name}_seconds", meaning, buckets=buckets, registry=REGISTRY)


SOCKETS = _gauge("sockets", "Tablets' open sockets")
ROOMS = _gauge("rooms", "Rooms in memory")
TABLES = _gauge("tables", "Tables with a round in play")
VERDICT_TIME = _seconds("verdict", "From a move's arrival to its verdict, with the wait for a fair race")
COMMIT_TIME = _seconds("commit", "One grouped commit")
LOOP_LAG = _seconds("loop_lag", "How late the event loop runs a timer")


async def watch_loop_lag() -> None:
    while True:
        due = time.perf_counter() + _LAG_SAMPLE_S
        await asyncio.sleep(_LAG_SAMPLE_S)
        LOOP_LAG.observe(max(0, time.perf_counter() - due))
