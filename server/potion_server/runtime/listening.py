"""The listening socket, on the port that tablets knew last time if it can be had."""

import errno
import socket
import sys

from potion_server.runtime.network import EVERY_ADAPTER
from potion_server.words.refusal import Refusal

USUAL_PORTS = range(8080, 8180)
# Small, so that a stalled tablet finds the newest view waiting and not a minute of old ones.
SEND_BUFFER_BYTES = 65_536
UNACKNOWLEDGED_MS = 30_000


def listen(host: str, port: int | None, last_port: int | None) -> socket.socket:
    candidates = [port] if port is not None else [*filter(None, [last_port]), *USUAL_PORTS]
    for candidate in candidates:
        try:
            if host in EVERY_ADAPTER and candidate:
                _need_localhost_free(candidate)
            return _listen_on(host, candidate)
        except OSError as error:
            # Windows refuses the ports that it has reserved as forbidden, not as in use.
            if error.errno != errno.EADDRINUSE and (port is not None or error.errno != errno.EACCES):
                raise Refusal("cannot_listen", host=host, port=candidate, cause=error.strerror) from None
    raise Refusal("port_in_use", port=candidates[0])


def _need_localhost_free(port: int) -> None:
    """Listening on every adapter can succeed beside a program on localhost, which would get the sign-in."""
    for host in ("127.0.0.1", "::1"):
        try:
            _bind(host, port).close()
        except OSError as error:
            if error.errno in (errno.EADDRINUSE, errno.EACCES):  # and not that there is no IPv6
                raise


def _bind(host: str, port: int) -> socket.socket:
    bound = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        if sys.platform == "win32":
            # Or a program that starts later could take localhost from under this one.
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if ":" in host:
            both_families = host == "::" and socket.has_dualstack_ipv6()
            bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, not both_families)
        bound.bind((host, port))
    except OSError:
        bound.close()
        raise
    return bound


def _listen_on(host: str, port: int) -> socket.socket:
    listener = _bind(host, port)
    try:
        listener.listen(2048)
    except OSError:
        listener.close()
        raise
    # Accepted sockets inherit these.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNACKNOWLEDGED_MS)
    return listener
