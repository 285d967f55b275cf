"""The two cores, the limit on open files, and what the hardware is."""

import os
import platform
import re
import resource
import shutil
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import psutil

SPARE_FILES = 1000


@dataclass(frozen=True)
class Cores:
    """Both are None where processes cannot be pinned."""

    server: int | None = None
    load: int | None = None

    @classmethod
    def take(cls):
        """Pins this process, if it can be to a core that shares no hardware thread with the server."""
        if not shutil.which("taskset") or len(allowed := sorted(os.sched_getaffinity(0))) < 2:
            return cls()
        server, load = allowed[0], allowed[-1]
        with suppress(OSError):
            topology = Path(f"/sys/devices/system/cpu/cpu{server}/topology/thread_siblings_list").read_text()
            siblings = set(map(int, re.findall(r"\d+", topology)))
            load = next((core for core in reversed(allowed) if core not in siblings), load)
        os.sched_setaffinity(0, {load})
        return cls(server, load)

    def pinned(self, *command):
        return command if self.server is None else ("taskset", "-c", str(self.server), *command)


def allow_files(tablets):
    """The servers inherit the limit."""
    wanted = tablets + tablets // 10 + SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard != resource.RLIM_INFINITY and hard < wanted:
        raise SystemExit(f"{tablets} tablets need {wanted} open files, and `ulimit -Hn` allows {hard}.")
    if soft != resource.RLIM_INFINITY and soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def describe(cores, packages):
    processor = platform.processor() or platform.machine()
    with suppress(OSError, TypeError):
        processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[1]
    places = f"The server has core {cores.server} and the load core {cores.load}."
    return (
        f"{processor}, {os.cpu_count()} cores, {psutil.virtual_memory().total / 2**30:.0f} GB, "
        f"{platform.system()} {platform.release()}. Python {platform.python_version()}, "
        f"{', '.join(f'{name} {version(name)}' for name in packages)}. "
        f"{'The processes could not be pinned to cores.' if cores.server is None else places}"
    )
