"""The listening socket, on the port that tablets knew last time if it can be had."""

import errno
import socket

from potion_server.words.refusal import Refusal

FIRST_PORT = 8080
PORTS_TRIED = 100
# Small, so that a stalled tablet finds the newest view waiting and not a minute of old ones.
SEND_BUFFER_BYTES = 65_536
UNACKNOWLEDGED_MS = 30_000


def listen(host: str, port: int | None, last_port: int | None) -> socket.socket:
    usual = range(FIRST_PORT, FIRST_PORT + PORTS_TRIED)
    candidates = [port] if port is not None else [*filter(None, [last_port]), *usual]
    for candidate in candidates:
        try:
            return _listen_on(host, candidate)
        except OSError as error:
            # Windows refuses the ports that it has reserved as forbidden, not as in use.
            if error.errno != errno.EADDRINUSE and (port is not None or error.errno != errno.EACCES):
                raise Refusal("cannot_listen", host=host, port=candidate, cause=error.strerror) from None
    raise Refusal("port_in_use", port=candidates[0])


def _listen_on(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both_families = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both_families)
    # Accepted sockets inherit these.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNACKNOWLEDGED_MS)
    return listener
