"""Bad Wi-Fi on loopback: a TCP proxy that can delay, drop, stall and half-close what passes through it."""

import asyncio
import socket
import struct
import sys
from contextlib import asynccontextmanager, suppress

UP, DOWN = "up", "down"  # towards the server; towards the tablet
# Buffers are small, so that the sender soon feels a stall.
_BUFFER_BYTES = 16_384
_CHUNKS_IN_FLIGHT = 256
_RESET_ON_CLOSE = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)


class Connection:
    """One tablet's connection. A fault takes the directions that it applies to; none means both."""

    def __init__(self, proxy, tablet, server):
        self._proxy = proxy
        self._readers = {UP: tablet[0], DOWN: server[0]}
        self._writers = {UP: server[1], DOWN: tablet[1]}
        self._flowing = {UP: asyncio.Event(), DOWN: asyncio.Event()}
        self._shut = set()
        self._carrying = []
        self.resume()

    def stall(self, *directions):
        """Nothing passes, and nothing is lost: a tablet that has stopped reading, or is out of range."""
        for direction in directions or (UP, DOWN):
            self._flowing[direction].clear()

    def resume(self):
        for flowing in self._flowing.values():
            flowing.set()

    def half_close(self, direction):
        """That end reads an end of file. The other is not told, and what it sends is lost."""
        self._shut.add(direction)
        with suppress(OSError, RuntimeError):
            self._writers[direction].write_eof()

    def drop(self):
        """Both ends get a reset, and whatever is in flight is lost."""
        for task in self._carrying:
            task.cancel()
        for writer in self._writers.values():
            with suppress(OSError):
                writer.get_extra_info("socket").setsockopt(
                    socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE
                )
            writer.transport.abort()

    async def carry(self):
        for direction in (UP, DOWN):
            in_flight = asyncio.Queue(_CHUNKS_IN_FLIGHT)
            self._carrying += [
                asyncio.create_task(step(direction, in_flight)) for step in (self._take, self._deliver)
            ]
        await asyncio.gather(*self._carrying, return_exceptions=True)
        for writer in self._writers.values():
            writer.close()

    async def _take(self, direction, in_flight):
        chunk = None
        while chunk != b"":
            await self._flowing[direction].wait()
            try:
                chunk = await self._readers[direction].read(_BUFFER_BYTES)
            except OSError:
                chunk = b""
            await in_flight.put((asyncio.get_running_loop().time() + self._proxy.delay_ms / 1000, chunk))

    async def _deliver(self, direction, in_flight):
        chunk = None
        while chunk != b"":
            due, chunk = await in_flight.get()
            await asyncio.sleep(due - asyncio.get_running_loop().time())
            await self._flowing[direction].wait()
            if not chunk:
                self.half_close(direction)
            elif direction not in self._shut:
                try:
                    self._writers[direction].write(chunk)
                    await self._writers[direction].drain()
                except OSError:
                    self._shut.add(direction)


class Proxy:
    def __init__(self, server_port, delay_ms):
        self.port = None
        self.delay_ms = delay_ms  # each way; it can be changed at any time
        self.connections = []  # the open ones, oldest first
        self.refusing = False  # while true, new connections are closed at once
        self._server_port = server_port
        self._serving = set()

    def stall(self, *directions):
        for connection in self.connections:
            connection.stall(*directions)

    def resume(self):
        for connection in self.connections:
            connection.resume()

    def drop(self):
        for connection in self.connections:
            connection.drop()

    async def close(self):
        self.refusing = True
        while self._serving:
            self.drop()
            await asyncio.wait(self._serving, timeout=0.05)

    def accept(self, reader, writer):
        task = asyncio.create_task(self._serve(reader, writer))
        self._serving.add(task)
        task.add_done_callback(self._serving.discard)

    async def _serve(self, reader, writer):
        server = None if self.refusing else await self._dial()
        if server is None:
            writer.close()
            return
        connection = Connection(self, (reader, writer), server)
        self.connections.append(connection)
        try:
            await connection.carry()
        finally:
            self.connections.remove(connection)

    async def _dial(self):
        line = socket.socket()
        line.setblocking(False)
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER_BYTES)
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        try:
            await asyncio.get_running_loop().sock_connect(line, ("127.0.0.1", self._server_port))
        except OSError:
            line.close()
            return None
        return await asyncio.open_connection(sock=line, limit=_BUFFER_BYTES)


@asynccontextmanager
async def running_proxy(server_port, delay_ms=0):
    """Listens on a free loopback port, `.port`, in front of that loopback port."""
    proxy = Proxy(server_port, delay_ms)
    async with await asyncio.start_server(proxy.accept, "127.0.0.1", 0, limit=_BUFFER_BYTES) as listener:
        proxy.port = listener.sockets[0].getsockname()[1]
        try:
            yield proxy
        finally:
            # asyncio leaks a socket that it accepted in the turn before its listener closes. A task that
            # a timer wakes runs after such a socket is set up, and before another is accepted.
            await asyncio.sleep(0.001)
            listener.close()
            await proxy.close()
