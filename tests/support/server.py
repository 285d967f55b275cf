"""The real server in the test's own loop, on a loopback port."""

import asyncio
from contextlib import asynccontextmanager
from random import Random

from harness.client import KEY, Client
from harness.process import free_port
from potion_server.serving import Options, prepare
from potion_server.storage.location import locate


class Server(Client):
    def __init__(self, prepared, clock):
        super().__init__(prepared.listener.getsockname()[1])
        self.clock = clock
        self.services = prepared.services
        self.sign_in_path = f"/signin?token={prepared.services.access.link_token}"
        # Browser tests map this name to loopback. Unlike localhost, it is not a secure context.
        self.origin = f"http://classroom.test:{self.port}"


@asynccontextmanager
async def running_server(where, clock, port=None, public=False, **more):
    """`where` is a data folder or a database's URL. With `public`, join addresses are on `Server.origin`."""
    database = locate(None, where) if isinstance(where, str) else locate(where, None)
    # A lease runs on real time, and a busy test machine must not let it lapse.
    options = Options(database, "127.0.0.1", port or free_port(), teacher_key=KEY, lease_ms=600_000, **more)
    async with prepare(options, clock, Random(1)) as prepared:
        server = Server(prepared, clock)
        if public:
            prepared.services.network.public_url = server.origin
        serving = asyncio.create_task(prepared.server.serve([prepared.listener]))
        try:
            await server.api("GET", "/healthz")
            yield server
        finally:
            await server.close()
            prepared.server.should_exit = True
            await serving
