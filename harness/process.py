"""The real `potion-rush` command, in a process of its own on a loopback port."""

import asyncio
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

from harness.client import KEY, Client
from potion_server.storage.database import FILE_NAME

COMMAND = shutil.which("potion-rush", path=sysconfig.get_path("scripts")) or "potion-rush"
READY_WITHIN_S = 60
_POLL_S = 0.02
_PORTS = range(15_000, 32_000)


def _own_ports():
    """Below those that the system hands out, and apart from the other test workers'."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    ports = _PORTS[worker % workers :: workers]
    return random.Random().sample(ports, len(ports))


_unused_ports = iter(_own_ports())


def free_port():
    """It stays free while a process starts or restarts, which one that the system chose might not."""
    for port in _unused_ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("no port is free")


def environment(**variables):
    """This process's, in English and without the developer's own settings. None leaves a variable out."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("POTION_RUSH_")}
    usual = {
        "POTION_RUSH_TEACHER_KEY": KEY,
        "LANG": "en_GB.UTF-8",
        "PYTHONUTF8": "1",
        "PYTHONUNBUFFERED": "1",
    }
    return {name: value for name, value in (inherited | usual | variables).items() if value is not None}


class ServerProcess:
    """Each `start` runs the same command, so the port and the folder stay the same.

    It opens no browser, unless `browser` names a command for one.
    """

    def __init__(self, folder, *flags, env=None, port=None, command=(COMMAND,), browser=None):
        self.folder = Path(folder)
        self.database = self.folder / FILE_NAME
        self.port = port or free_port()
        place = ["--host", "127.0.0.1", "--port", str(self.port), "--data", str(folder)]
        self._arguments = [*command, *place, *([] if browser else ["--no-browser"]), *flags]
        self._environment = environment(BROWSER=browser, **(env or {}))
        self._scratch = tempfile.TemporaryDirectory()
        self._log = Path(self._scratch.name) / "output"
        self._process = None

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    @property
    def output(self):
        """All that it has printed, on both streams and over every start."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def launch(self):
        """Starts it without waiting."""
        assert not self.running
        # On Windows only a process group of its own can be sent an interrupt.
        flags = subprocess.CREATE_NEW_PROCESS_GROUP if sys.platform == "win32" else 0
        with self._log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self._process = subprocess.Popen(
                self._arguments, env=self._environment, creationflags=flags, **streams
            )

    async def start(self):
        self.launch()
        async with asyncio.timeout(READY_WITHIN_S):
            while not await self._is_healthy():
                if not self.running:
                    raise RuntimeError(f"the server exited with {self._process.returncode}:\n{self.output}")
                await asyncio.sleep(_POLL_S)

    def kill(self):
        """`kill -9`. It is dead when this returns."""
        if self._process:
            self._process.kill()
            self._process.wait()

    async def restart(self):
        self.kill()
        await self.start()

    async def interrupt(self, how=signal.SIGINT):
        """Ctrl-C, or another signal. Returns the exit status."""
        self._process.send_signal(signal.CTRL_BREAK_EVENT if sys.platform == "win32" else how)
        return await self.exit_status()

    async def exit_status(self):
        return await asyncio.to_thread(self._process.wait, READY_WITHIN_S)

    def close(self):
        self.kill()
        self._scratch.cleanup()

    async def _is_healthy(self):
        with suppress(OSError):
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            with closing(writer):
                writer.write(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n")
                return (await reader.read()).startswith(b"HTTP/1.1 200")
        return False


@asynccontextmanager
async def server_process(folder, *flags, **options):
    """A started process, and a teacher's client for it. Both are gone afterwards."""
    with closing(ServerProcess(folder, *flags, **options)) as process:
        client = Client(process.port)
        try:
            await process.start()
            yield process, client
        except Exception as error:
            error.add_note(f"The server's output ends:\n{process.output[-8000:]}")
            raise
        finally:
            await client.close()
