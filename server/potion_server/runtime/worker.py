"""Other processes, for work that takes seconds, such as reading a workbook.

In a thread, such work would hold the interpreter's lock against every table, and could not be stopped.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from potion_server.runtime.caller import while_wanted
from potion_server.words.refusal import Refusal

T = TypeVar("T")

NICENESS = 15
WORKERS = 2
# These guard the machine and are no part of the game, so they run on real time.
TURN_WITHIN_S = 20
JOB_WITHIN_S = 40

# Each thread has a process of its own, and waits on it.
_threads = ThreadPoolExecutor(WORKERS, "worker")
_own = threading.local()


async def in_worker(function: Callable[..., T], *arguments: object) -> T:
    """The function, its arguments and its result must be picklable.

    A job that runs out of time, or that nobody waits for any more, is ended with its process.
    """
    result: T = await while_wanted(_Job(function, arguments).run())
    return result


def stop_workers() -> None:
    """At once, since waiting for a long job would hold up Ctrl-C."""
    for child in multiprocessing.active_children():
        child.kill()


class _Job:
    def __init__(self, function: Callable[..., Any], arguments: tuple[object, ...]) -> None:
        self._call = (function, arguments)
        self._lock = threading.Lock()
        self._process: BaseProcess | None = None  # while it has this job
        self._dropped = False

    async def run(self) -> Any:
        queued = _threads.submit(self._do)
        outcome = asyncio.wrap_future(queued)
        try:
            await asyncio.wait([outcome], timeout=TURN_WITHIN_S)
            if queued.cancel():
                raise Refusal("workers_busy", 503)
            return await outcome
        finally:
            outcome.cancel()
            with self._lock:
                self._dropped = True
                if self._process:
                    self._process.kill()

    def _do(self) -> Any:
        if getattr(_own, "worker", None) is None or not _own.worker[0].is_alive():
            _own.worker = _start()
        process, pipe = _own.worker
        with self._lock:
            if self._dropped:
                return None
            self._process = process
        answer = None
        try:
            pipe.send(self._call)
            if not pipe.poll(JOB_WITHIN_S):
                # Not a 503, on which nginx would give the same job to the next node.
                raise Refusal("took_too_long", 422, limit=JOB_WITHIN_S)
            answer = pipe.recv()
        except (EOFError, OSError):
            raise Refusal("worker_failed", 503) from None
        finally:
            with self._lock:
                self._process, is_spent = None, self._dropped or answer is None
            if is_spent:
                process.kill()
                process.join()
                pipe.close()
                _own.worker = None
        result, error = answer
        if error:
            raise error
        return result


def _start() -> tuple[BaseProcess, Connection]:
    # A fork would inherit the database's lock and the sockets.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=[theirs], daemon=True)
    try:
        process.start()
    except OSError:
        raise Refusal("worker_failed", 503) from None
    finally:
        theirs.close()
    return process, ours


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_leave_with_the_server, daemon=True).start()
    while True:
        try:
            function, arguments = pipe.recv()
        except EOFError:
            return
        pipe.send(_outcome_of(function, arguments))
        del arguments  # a class list is not kept until the next job


def _outcome_of(function: Callable[..., Any], arguments: tuple[object, ...]) -> tuple[Any, Exception | None]:
    try:
        return function(*arguments), None
    except Exception as error:
        error.add_note("".join(["In the worker:\n", *traceback.format_tb(error.__traceback__)]))
        return None, error


def _leave_with_the_server() -> None:
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)
