"""Shares the server among teachers' pages and projectors, whose updates are large and costly."""

UPDATES_PER_SECOND = 60
# A page that hears nothing for 8 seconds takes the server for lost.
LONGEST_WAIT_S = 4.0


class PageTurns:
    """One queue for the pages of all rooms. It is empty until a school's worth of them are open."""

    def __init__(self) -> None:
        self._free_at = 0.0

    def take(self, now_s: float) -> float:
        """How long to wait for the turn."""
        wait_s = min(max(0.0, self._free_at - now_s), LONGEST_WAIT_S)
        self._free_at = now_s + wait_s + 1 / UPDATES_PER_SECOND
        return wait_s
