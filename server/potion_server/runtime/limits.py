"""How much the server takes from anyone. docs/privacy.md states these figures."""

from potion_server.runtime.clock import Clock

MAX_FRAME_BYTES = 4096
# Up to this size a frame gets an error; past it the socket is closed unread.
MAX_SOCKET_MESSAGE_BYTES = 65_536
MAX_BODY_BYTES = 262_144
MAX_NESTING = 8
MAX_VALUES = 10_000  # in a JSON body; the largest deck has 2,800
MAX_ADDRESS_BYTES = 8192
MAX_HEAD_BYTES = 32_768
BODY_WITHIN_S = 30

MOVES_PER_SECOND, MOVES_AT_ONCE = 25, 100
FRAMES_PER_SECOND, FRAMES_AT_ONCE = 200, 1000
MAX_UNSENT_MESSAGES = 2000
VERDICTS_REMEMBERED = 1000

MAX_SEATS = 200
MAX_TABLETS = 6000
MAX_ROOMS = 20_000
MAX_KEYS = 100
JOIN_WITHIN_MS = 10_000
MAX_UNJOINED_PER_ADDRESS = 2000


class Budget:
    """Allows a burst, and after it a steady rate."""

    def __init__(self, clock: Clock, per_second: float, at_once: int) -> None:
        self._clock = clock
        self._each_ms = 1000 / per_second
        self._burst_ms = at_once * self._each_ms
        self._repaid_at = float(clock.now_ms())

    @property
    def is_full(self) -> bool:
        return self._repaid_at <= self._clock.now_ms()

    @property
    def wait_ms(self) -> float:
        """How long until one more is allowed."""
        return max(0, self._repaid_at + self._each_ms - self._burst_ms - self._clock.now_ms())

    def charge(self) -> None:
        self._repaid_at = max(self._repaid_at, self._clock.now_ms()) + self._each_ms

    def spend(self) -> bool:
        now_ms = self._clock.now_ms()
        repaid_at = max(self._repaid_at, now_ms) + self._each_ms
        if repaid_at > now_ms + self._burst_ms:
            return False
        self._repaid_at = repaid_at
        return True


def has_too_many_values(value: object) -> bool:
    """It stops counting at the limit."""
    values = [value]
    for each in values:
        if isinstance(each, dict | list):
            values += each.values() if isinstance(each, dict) else each
            if len(values) > MAX_VALUES:
                return True
    return False


def is_too_deep(value: object, levels: int = MAX_NESTING) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(is_too_deep(each, levels - 1) for each in inside)
