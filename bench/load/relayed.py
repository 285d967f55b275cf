"""The tablets at a relay. They repeat recorded moves, at the recorded rates."""

import asyncio
import random
from typing import Any

from msgspec import Struct, msgpack

from bench.load.crowd import Crowd, Tablet
from bench.load.messages import TABLE_SIZE, encode, now_ms
from bench.load.sockets import BINARY, TEXT

_CONNECT, _EVENT = 0, 2
_ENGINE_OPEN, _ENGINE_PING, _ENGINE_PONG = b"0", b"2", b"3"


class _Packet(Struct):
    type: int
    data: Any = None
    nsp: str = "/"


_packet_of = msgpack.Decoder(_Packet).decode


class RawTablet(Tablet):
    path = "/"

    def __init__(self, crowd, table):
        super().__init__(crowd, self.path)
        self._table = table

    def join_message(self):
        return {"type": "join", "table": self._table}

    def welcomed(self, heading):
        self.seated.set()

    def saw(self, payload, heading, arrival):
        if heading.at:
            self.crowd.tally.deal_ms.append(arrival - heading.at / 1000)
        return payload


class SocketIoTablet(RawTablet):
    path = "/socket.io/?EIO=4&transport=websocket"

    def opened(self, socket):
        self._socket = socket

    def heard(self, opcode, payload):
        if opcode == BINARY:
            packet = _packet_of(payload)
            if packet.type == _EVENT:
                self.read(packet.data[1])
            elif packet.type == _CONNECT:
                self.say(self.join_message())
        elif payload == _ENGINE_PING:
            self._socket.send(_ENGINE_PONG, TEXT)
            self.count_keep_alive(payload)
        elif payload.startswith(_ENGINE_OPEN):
            self._socket.send(encode(_Packet(_CONNECT)))

    def write(self, payload):
        self._socket.send(encode(_Packet(_EVENT, ["m", payload])))


class Audience(Crowd):
    def __init__(self, port, server, tablets):
        super().__init__(port)
        kind = SocketIoTablet if server == "socketio" else RawTablet
        self.tablets = [kind(self, seat // TABLE_SIZE) for seat in range(tablets)]

    def begin(self, mix):
        for kind in mix.every_s.keys() & {"shout", "answer"}:
            moves = [msgpack.decode(move) for move in mix.samples[kind]]
            for first in range(0, len(self.tablets), TABLE_SIZE):
                self.spawn(_play(self.tablets[first : first + TABLE_SIZE], moves, mix.every_s[kind]))


async def _play(tablets, moves, every_s):
    due_ms = now_ms() + random.uniform(0, every_s) * 1000
    while True:
        await asyncio.sleep((due_ms - now_ms()) / 1000)
        tablet, move = random.choice(tablets), random.choice(moves)
        # A relay's table has one race at a time.
        if all(each.is_free for each in (tablets if move["type"] == "shout" else [tablet])):
            tablet.move(move)
        due_ms += every_s * 1000
