"""As little WebSocket as the benchmark needs. A library's client would cost as much as the server."""

import asyncio

HOST = "127.0.0.1"
TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10
_FINAL = _MASKED = 0x80
_MASK = b"\x5a\xc3\x17\x9e"


def masked(payload, mask):
    size = len(payload)
    key = (mask * (size // 4 + 1))[:size]
    return (int.from_bytes(payload) ^ int.from_bytes(key)).to_bytes(size)


def frame(payload, opcode=BINARY, mask=b""):
    size, flag = len(payload), _MASKED if mask else 0
    length = bytes([flag | size]) if size < 126 else bytes([flag | 126]) + size.to_bytes(2)
    return bytes([_FINAL | opcode]) + length + mask + (masked(payload, mask) if mask else payload)


class FrameReader(asyncio.Protocol):
    """Either end of a socket: it reads an HTTP head, and then frames that are not fragmented."""

    __slots__ = ("_past_head", "_unread", "transport")

    def __init__(self):
        self.transport = None
        self._unread = b""
        self._past_head = False

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        data = self._unread + data
        if not self._past_head:
            head, blank_line, rest = data.partition(b"\r\n\r\n")
            if not blank_line:
                self._unread = data
                return
            self._past_head, data = True, rest
            self.head_received(head)
        at = 0
        while len(data) - at >= 2 and not self.transport.is_closing():
            size, start = data[at + 1] & 0x7F, at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            mask = data[start : start + 4] if data[at + 1] & _MASKED else None
            start += 0 if mask is None else 4
            if start + size > len(data):
                break
            payload = data[start : start + size]
            self.frame_received(data[at] & 0x0F, masked(payload, mask) if mask else payload)
            at = start + size
        self._unread = data[at:]

    def head_received(self, head):
        raise NotImplementedError

    def frame_received(self, opcode, payload):
        raise NotImplementedError


class ClientSocket(FrameReader):
    """Tells its `owner` when it has `opened`, what it has `heard`, and when it has `closed`."""

    __slots__ = ("_owner", "_request")

    def __init__(self, owner, port, path, headers):
        super().__init__()
        self._owner = owner
        fields = {
            "Host": f"{HOST}:{port}",
            "Upgrade": "websocket",
            "Connection": "Upgrade",
            "Sec-WebSocket-Key": "UG90aW9uIFJ1c2ggbG9hZA==",
            "Sec-WebSocket-Version": "13",
            **headers,
        }
        lines = [f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items()), "", ""]
        self._request = "\r\n".join(lines).encode()

    def connection_made(self, transport):
        super().connection_made(transport)
        transport.write(self._request)

    def head_received(self, head):
        if head.startswith(b"HTTP/1.1 101"):
            self._owner.opened(self)
        else:
            self.transport.abort()

    def frame_received(self, opcode, payload):
        if opcode == CLOSE:
            self.send(payload[:2], CLOSE)
            self.transport.close()
            return
        if opcode == PING:
            self.send(payload, PONG)
        self._owner.heard(opcode, payload)

    def connection_lost(self, _):
        self._owner.closed(self)

    def send(self, payload, opcode=BINARY):
        if not self.transport.is_closing():
            self.transport.write(frame(payload, opcode, _MASK))


async def dial(owner, port, path, headers=None):
    loop = asyncio.get_running_loop()
    _, socket = await loop.create_connection(
        lambda: ClientSocket(owner, port, path, headers or {}), HOST, port
    )
    return socket
