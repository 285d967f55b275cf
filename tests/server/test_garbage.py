import gc
import weakref

import pytest

from potion_server.runtime.garbage import (
    COUNT_BLOCKS_EVERY_S,
    LARGE_HEAP_BLOCKS,
    LONGEST_PUT_OFF_S,
    Collector,
)


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def only_our_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize(
    "then", [{"tablets": 0}, {"heap": None, "now_s": COUNT_BLOCKS_EVERY_S}, {"now_s": LONGEST_PUT_OFF_S}]
)
def test_old_garbage_in_a_large_heap_waits_for_quiet_or_for_an_hour(then):
    server = {"tablets": 1, "now_s": 0}
    collector = Collector(lambda: server["tablets"], lambda: server["now_s"])
    server["heap"] = [object() for _ in range(2 * LARGE_HEAP_BLOCKS)]
    held = Knot()
    old, young = weakref.ref(held), weakref.ref(Knot())
    collector.collect()
    assert young() is None

    del held
    collector.collect()
    assert old() is not None
    server.update(then)
    collector.collect()
    assert old() is None
