"""The limit: uvloop writing ready frames, with no framework in between."""

import asyncio
import base64
import hashlib
import re

import uvloop

from bench.load.mix import Relay, read_command_line
from bench.load.sockets import BINARY, HOST, FrameReader, frame

_RFC_6455_GUID = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
_UPGRADED = (
    b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Accept: %b\r\n\r\n"
)


class ServerSocket(FrameReader):
    __slots__ = ("_relay",)

    def __init__(self, relay):
        super().__init__()
        self._relay = relay

    def head_received(self, head):
        if key := re.search(rb"Sec-WebSocket-Key: (\S+)", head):
            self.transport.write(_UPGRADED % base64.b64encode(hashlib.sha1(key[1] + _RFC_6455_GUID).digest()))
        else:
            self.transport.write(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n")
            self.transport.close()

    def frame_received(self, opcode, payload):
        if opcode == BINARY:
            for seats, answer in self._relay.answers(self.transport, payload):
                write(seats, answer)


def write(transports, payload):
    ready = frame(payload)
    for transport in transports:
        if not transport.is_closing():
            transport.write(ready)


async def serve(port, mix):
    async def send(transports, payload):
        write(transports, payload)

    relay, loop = Relay(mix, send), asyncio.get_running_loop()
    server = await loop.create_server(lambda: ServerSocket(relay), HOST, port, backlog=2048)
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(serve(*read_command_line()))
