"""A whole server, from opening its database to closing it."""

import asyncio
import logging
import platform
import sys
import threading
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from random import Random, SystemRandom
from socket import socket

import uvicorn

from potion_server.room.demo import Demo
from potion_server.room.registry import Registry
from potion_server.runtime import log, running_link
from potion_server.runtime.awake import stay_awake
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
from potion_server.web import reached
from potion_server.web.access import Access
from potion_server.web.app import create_app
from potion_server.web.guessing import Guessing
from potion_server.web.intake import BoundedHeads
from potion_server.web.services import Services
from potion_server.web.transport import DirectProtocol
from potion_server.words import console
from potion_server.words.refusal import Refusal

# With more rooms than this in memory, a short wait gathers several tables into each commit.
BUSY_ROOMS = 30
SHORT_KEY_LENGTH = 20
# How long a second start waits for the first to be ready, or gone.
OTHER_SERVER_WITHIN_S = 30

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Options:
    database: Location
    host: str
    port: int | None = None
    public_url: str | None = None
    teacher_key: str | None = None
    max_tablets: int = MAX_TABLETS
    lease_ms: int = LEASE_MS

    @property
    def log_file(self) -> Path | None:
        return log.file_beside(self.database) if isinstance(self.database, Path) else None


class _Server(uvicorn.Server):
    def __init__(self, services: Services) -> None:
        super().__init__(_configure(services))
        self._services = services
        self.until_stopping = ExitStack()

    async def on_tick(self, counter: int) -> bool:
        return self._services.quitting or await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        self.until_stopping.close()
        # uvicorn closes the sockets first, and their tablets would find the rooms not yet handed over.
        await self._services.registry.close()
        await super().shutdown(sockets)


@dataclass(frozen=True, slots=True)
class Prepared:
    """It already accepts connections, and answers them once `server` serves `listener`."""

    services: Services
    server: _Server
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
            log_file=options.log_file,
            reached=database.shared or reached.PREFERENCE in remembered,
        )
        yield Prepared(services, _Server(services), listener)


async def serve(options: Options, open_browser: bool) -> None:
    """Until it is told to stop. If the folder has a server already, that one's page is opened instead."""
    give_up_at = time.monotonic() + OTHER_SERVER_WITHIN_S
    while True:
        try:
            return await _serve(options, open_browser)
        except Exception as error:
            has_another = isinstance(error, Refusal) and error.code == "already_running"
            if not (has_another and open_browser and time.monotonic() < give_up_at):
                _log.info("Could not run: %s", error, exc_info=not isinstance(error, Refusal))
                raise
        assert isinstance(options.database, Path)
        if link := running_link.offered(options.database):
            console.say("console.already_running", link=link)
            return _open_page(link)
        await asyncio.sleep(0.2)


async def _serve(options: Options, open_browser: bool) -> None:
    clock = SystemClock()
    async with prepare(options, clock, SystemRandom()) as prepared:
        services, network = prepared.services, prepared.services.network
        Collector(lambda: services.tablets).start()
        sign_in = f"/signin?token={services.access.link_token}"
        _announce(services, sign_in, options.teacher_key)
        link, chores = network.local_url + sign_in, [asyncio.create_task(network.follow(clock))]
        if isinstance(options.database, Path):
            prepared.server.until_stopping.enter_context(running_link.offering(options.database, link))
            chores.append(asyncio.create_task(stay_awake(clock, lambda: services.tablets)))
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=_open_page, args=[link], daemon=True).start()
        try:
            await prepared.server.serve([prepared.listener])
        finally:
            _log.info("Stopping")
            for chore in chores:
                chore.cancel()
            await asyncio.wait(chores)


def _announce(services: Services, sign_in: str, teacher_key: str | None) -> None:
    network = services.network
    _log.info(
        "Potion Rush %s started on %s with Python %s, at %s port %s. Adapters: %s",
        *(version("potion-rush"), sys.platform, platform.python_version(), network.host, network.port),
        ", ".join(f"{each.address} ({each.adapter})" for each in network.adapters()) or "none",
    )
    console.say("console.running", link=network.local_url + sign_in)
    if network.public_url:
        console.say("console.public_link", link=network.public_url + sign_in)
    if network.public_url or network.address:
        console.say("console.tablets", address=network.base_url)
    else:
        console.say("console.no_network")
    console.say("console.data", path=services.store.database.name)
    if teacher_key and len(teacher_key) < SHORT_KEY_LENGTH:
        console.say("console.short_key", limit=SHORT_KEY_LENGTH)


def _open_page(link: str) -> None:
    if not webbrowser.open(link):
        _log.info("No browser could be opened")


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
