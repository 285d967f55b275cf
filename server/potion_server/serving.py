"""A whole server, from opening its database to closing it."""

import asyncio
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from random import Random, SystemRandom
from socket import socket

import uvicorn

from potion_server.room.demo import Demo
from potion_server.room.registry import Registry
from potion_server.runtime.clock import Clock, SystemClock
from potion_server.runtime.garbage import Collector
from potion_server.runtime.limits import MAX_SOCKET_MESSAGE_BYTES, MAX_TABLETS
from potion_server.runtime.listening import listen
from potion_server.runtime.metrics import watch_loop_lag
from potion_server.runtime.network import Network
from potion_server.storage.lease import LEASE_MS, SharedLease, SoleLease
from potion_server.storage.location import Location, open_database
from potion_server.storage.preferences import load_preferences, save_preference
from potion_server.storage.store import DiskTrouble, Store
from potion_server.web.access import Access
from potion_server.web.app import create_app
from potion_server.web.guessing import Guessing
from potion_server.web.intake import BoundedHeads
from potion_server.web.services import Services
from potion_server.web.transport import DirectProtocol
from potion_server.words import console

# With more rooms than this in memory, a short wait gathers several tables into each commit.
BUSY_ROOMS = 30
SHORT_KEY_LENGTH = 20


@dataclass(frozen=True, slots=True)
class Options:
    database: Location
    host: str
    port: int | None = None
    public_url: str | None = None
    teacher_key: str | None = None
    max_tablets: int = MAX_TABLETS
    lease_ms: int = LEASE_MS


class _Server(uvicorn.Server):
    def __init__(self, services: Services) -> None:
        super().__init__(_configure(services))
        self._registry = services.registry

    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        # uvicorn closes the sockets first, and their tablets would find the rooms not yet handed over.
        await self._registry.close()
        await super().shutdown(sockets)


@dataclass(frozen=True, slots=True)
class Prepared:
    """It already accepts connections, and answers them once `server` serves `listener`."""

    services: Services
    server: uvicorn.Server
    listener: socket


@asynccontextmanager
async def prepare(options: Options, clock: Clock, rng: Random) -> AsyncIterator[Prepared]:
    async with AsyncExitStack() as closing:
        database = open_database(options.database)
        closing.callback(database.close)
        store = Store(database)
        closing.push_async_callback(store.close)

        remembered = await store.read(load_preferences)
        listener = closing.enter_context(listen(options.host, options.port, int(remembered.get("port", 0))))
        port = listener.getsockname()[1]
        # The teacher's page can say more about a full disk than a server that will not start.
        with suppress(DiskTrouble):
            await store.write(partial(save_preference, name="port", value=str(port)))

        network = Network(options.host, port, options.public_url, remembered.get("address"))
        lease = SharedLease(store, options.lease_ms) if database.shared else SoleLease()
        registry = Registry(store, lease, clock, rng)
        closing.push_async_callback(registry.close)
        store.is_busy = lambda: len(registry.loaded) > BUSY_ROOMS
        await lease.begin(on_lapse=registry.abandon_all)
        await registry.eraser.resume()
        closing.callback(asyncio.create_task(watch_loop_lag()).cancel)
        services = Services(
            clock,
            store,
            network,
            rng,
            registry,
            Demo(registry, store),
            Access(store, clock, options.teacher_key),
            code_guessing=Guessing(clock),
            key_guessing=Guessing(clock),
            max_tablets=options.max_tablets,
        )
        yield Prepared(services, _Server(services), listener)


async def serve(options: Options, open_browser: bool) -> None:
    """Until it is told to stop, with the real clock, and with its addresses said on the console."""
    async with prepare(options, SystemClock(), SystemRandom()) as prepared:
        Collector(lambda: prepared.services.tablets).start()
        network = prepared.services.network
        sign_in = f"/signin?token={prepared.services.access.link_token}"
        console.say("console.running", link=network.local_url + sign_in)
        if network.public_url:
            console.say("console.public_link", link=network.public_url + sign_in)
        if network.public_url or network.address:
            console.say("console.tablets", address=network.base_url)
        else:
            console.say("console.no_network")
        console.say("console.data", path=prepared.services.store.database.name)
        if options.teacher_key and len(options.teacher_key) < SHORT_KEY_LENGTH:
            console.say("console.short_key", limit=SHORT_KEY_LENGTH)
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[network.local_url + sign_in], daemon=True).start()
        await prepared.server.serve([prepared.listener])


def _configure(services: Services) -> uvicorn.Config:
    return uvicorn.Config(
        create_app(services),
        lifespan="off",
        http=BoundedHeads,
        ws=DirectProtocol,
        # Addresses can hold the sign-in link, so none is logged.
        access_log=False,
        log_config=None,
        server_header=False,
        # Compression costs more than it saves on small frames, and Safari 15 is reported to break on it.
        ws_per_message_deflate=False,
        # The game has pings of its own, which also make TCP notice a peer that has gone.
        ws_ping_interval=None,
        ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
        # Without this, a tablet that has stopped reading blocks the exit for ever.
        timeout_graceful_shutdown=1,
    )
