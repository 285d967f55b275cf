"""The peer: python-socketio at its quickest, passing on payloads that are already encoded."""

import socketio
import uvicorn

from bench.load.mix import Relay, read_command_line
from bench.load.sockets import HOST


async def healthy(scope, receive, send):
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body"})


def serve(port, mix):
    server = socketio.AsyncServer(
        async_mode="asgi",
        transports=["websocket"],
        # The default would send two frames for a binary payload, and start a task for each one received.
        serializer="msgpack",
        async_handlers=False,
    )

    async def send(sids, payload):
        await server.emit("m", payload, to=sids)

    relay = Relay(mix, send)

    @server.on("m")
    async def heard(sid, payload):
        for sids, answer in relay.answers(sid, payload):
            await send(sids, answer)

    uvicorn.run(
        socketio.ASGIApp(server, healthy),
        host=HOST,
        port=port,
        loop="uvloop",
        lifespan="off",
        log_level="warning",
        access_log=False,
        ws_per_message_deflate=False,
        # Engine.IO has a keep-alive of its own.
        ws_ping_interval=None,
    )


if __name__ == "__main__":
    serve(*read_command_line())
