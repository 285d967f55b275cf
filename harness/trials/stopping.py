"""Ctrl-C while a tablet has stopped reading."""

import time

from harness.process import server_process


async def stop_beside_a_stalled_tablet(folder):
    """Returns the exit status, the seconds that it took, and the server's output."""
    async with server_process(folder) as (process, client):
        room = await client.staged_room("300/2", "1 " * 400)
        stalled = await room.tablet(name="Zenobia")
        stalled.socket.transport.pause_reading()
        await room.start(cards=300)
        began = time.perf_counter()
        status = await process.interrupt()
        took_s = time.perf_counter() - began
        stalled.socket.transport.abort()
        return status, took_s, process.output
