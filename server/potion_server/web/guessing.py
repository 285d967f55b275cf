"""Slows the guessing of codes and keys, without shutting out the others behind the same address.

Wrong guesses run up a debt. While an address is in debt every try from it waits, right or wrong, so a quick
answer tells a guesser nothing. A right try is still let in after its wait.
"""

from collections import Counter

from potion_server.runtime.clock import Clock, sleep
from potion_server.runtime.limits import Budget
from potion_server.words.refusal import Refusal

FREE_GUESSES = 60
GUESSES_PER_SECOND = 4
LONGEST_WAIT_MS = 4000
MAX_WAITING = 100
_ADDRESSES_BEFORE_TIDYING = 1000


class Guessing:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._budgets: dict[str, Budget] = {}
        self._waiting: Counter[str] = Counter()

    async def answer(self, address: str, right: bool) -> None:
        """To be awaited before a try gets its answer."""
        budget = self._budgets.get(address)
        wait_ms = min(budget.wait_ms, LONGEST_WAIT_MS) if budget else 0
        if not right and wait_ms < LONGEST_WAIT_MS:
            self._budget_of(address).charge()
        if not wait_ms:
            return
        if self._waiting[address] >= MAX_WAITING:
            raise Refusal("too_many_tries", 429)
        self._waiting[address] += 1
        try:
            await sleep(self._clock, wait_ms)
        finally:
            self._waiting -= Counter([address])

    def _budget_of(self, address: str) -> Budget:
        if address not in self._budgets:
            if len(self._budgets) >= _ADDRESSES_BEFORE_TIDYING:
                self._budgets = {known: each for known, each in self._budgets.items() if not each.is_full}
            self._budgets[address] = Budget(self._clock, GUESSES_PER_SECOND, FREE_GUESSES)
        return self._budgets[address]
