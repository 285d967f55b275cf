import re

import pytest

from harness.cluster import CONFIGURATION
from potion_server.runtime.worker import JOB_WITHIN_S, TURN_WITHIN_S
from potion_server.storage.eraser import ANSWER_WITHIN_MS
from potion_server.table.link import PING_EVERY_MS
from potion_server.web.live_sockets import LONGEST_GAP_S, SHORTEST_GAP_S
from potion_server.web.page_turns import LONGEST_WAIT_S

SILENT_PAGE_S = SHORTEST_GAP_S + LONGEST_GAP_S + LONGEST_WAIT_S
LONGEST_JOB_S = TURN_WITHIN_S + JOB_WITHIN_S


def patience_s(path):
    """The first location whose pattern matches decides, as in nginx."""
    text = CONFIGURATION.read_text(encoding="utf-8")
    own = re.findall(r'location ~ "(.+)" \{\s+proxy_read_timeout (\d+)s', text)
    usual = re.search(r"proxy_read_timeout (\d+)s", text)[1]
    return int(next((seconds for pattern, seconds in own if re.search(pattern, path)), usual))


@pytest.mark.parametrize(
    ("path", "silence_s"),
    [
        ("/api/rooms/123456/live", SILENT_PAGE_S),
        ("/api/rooms/123456/projector", SILENT_PAGE_S),
        ("/ws/123456", PING_EVERY_MS / 1000),
        ("/api/rooms/123456", ANSWER_WITHIN_MS / 1000),
        ("/api/rooms/123456/report.xlsx", LONGEST_JOB_S),
        ("/api/rooms/123456/pictures.html", LONGEST_JOB_S),
        ("/api/levels/to-5/deck.html", LONGEST_JOB_S),
        ("/api/decks/read", LONGEST_JOB_S),
        ("/api/rosters/read", LONGEST_JOB_S),
    ],
)
def test_nginx_waits_longer_than_a_healthy_node_can_be_silent(path, silence_s):
    assert patience_s(path) >= silence_s + 1
