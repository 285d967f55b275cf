"""A throwaway PostgreSQL server, on a loopback port."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness.process import free_port
from harness.tools import need


def _programs():
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


def need_postgres():
    need(_programs(), "PostgreSQL")


class Postgres:
    def __init__(self):
        need_postgres()
        self.port = free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="potion-postgres-"))
        self._names = (f"test{n}" for n in itertools.count())
        # It refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run(
            "initdb", "-D", "data", "-U", "potion", "--auth=trust", "--no-sync", "-E", "UTF8", "--locale=C"
        )
        self.start()

    @property
    def pid(self):
        return int((self._folder / "data" / "postmaster.pid").read_text().split()[0])

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self._run("pg_ctl", "start", "-D", "data", "-w", "-l", "log", "-o", options)

    def stop(self):
        """Without a clean shutdown, as in a crash."""
        self._run("pg_ctl", "stop", "-D", "data", "-w", "-m", "immediate")

    def new_database(self):
        name = next(self._names)
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "potion", name)
        return f"postgresql://potion@127.0.0.1:{self.port}/{name}"

    def close(self):
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        command = [_programs() / program, *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)
