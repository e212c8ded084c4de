"""Processes that run calls within a budget of time and memory, and are replaced when a call costs them their life."""

import contextlib
import os
import queue
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Final, Literal, TypeVar

import loky
import psutil
from pebble import ProcessExpired, ProcessPool

from layoutlite import LayoutliteError

Result = TypeVar("Result")

MEGABYTE: Final = 1_000_000
WATCH_SECONDS: Final = 0.05
RETIRING_BYTES: Final = 400 * MEGABYTE
"""A process that still holds this much after a call is replaced: Python seldom gives memory back."""


@dataclass(frozen=True)
class Budget:
    seconds: float | None = None
    megabytes: int | None = None
    """The resident memory of the whole process."""


class StoppedError(LayoutliteError):
    """A call ended with its process."""

    def __init__(self, cause: Literal["timeout", "memory", "crash"], message: str) -> None:
        super().__init__(message, cause)
        self.cause = cause

    def __str__(self) -> str:
        return str(self.args[0])


class Workers:
    """Each process has a pool of its own, so that killing it can break no lock or pipe that another one needs."""

    def __init__(self, count: int, prepare: Callable[[], object]) -> None:
        self._closed = threading.Event()
        self._threads = ThreadPoolExecutor(count)
        self._all = [_Worker(prepare, self._closed) for _ in range(count)]
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        for worker in self._all:
            self._idle.put(worker)

    def submit(self, call: Callable[[], Result], budget: Budget) -> Future[Result]:
        """The future raises what the call does, or `StoppedError`; or CancelledError once the workers are closed."""
        try:
            return self._threads.submit(self._run, call, budget)
        except RuntimeError:
            if self._closed.is_set():
                raise CancelledError from None
            raise

    def close(self) -> None:
        """End all processes now, whatever they are doing."""
        self._closed.set()
        self._threads.shutdown(cancel_futures=True)
        with ThreadPoolExecutor(len(self._all)) as threads:
            list(threads.map(_Worker.stop, self._all))

    def _run(self, call: Callable[[], Result], budget: Budget) -> Result:
        worker = self._idle.get()
        was_fresh = not worker.is_started
        try:
            try:
                return worker.run(call, budget)
            except StoppedError as error:
                # The process may have been killed from outside, or filled by earlier calls.
                if error.cause == "timeout" or (error.cause == "memory" and was_fresh):
                    raise
            return worker.run(call, budget)
        finally:
            self._idle.put(worker)


class _Worker:
    """One process, started when it is first needed."""

    def __init__(self, prepare: Callable[[], object], closed: threading.Event) -> None:
        self._prepare = prepare
        self._closed = closed
        self._pool: ProcessPool | None = None
        self._process: psutil.Process | None = None

    @property
    def is_started(self) -> bool:
        return self._pool is not None

    def run(self, call: Callable[[], Result], budget: Budget) -> Result:
        try:
            result = self._call(self._pool or self._start(), call, budget)
        except StoppedError:
            self.stop()
            raise
        if self._resident_bytes() > RETIRING_BYTES:
            self.stop()
        return result

    def stop(self) -> None:
        if self._pool is None:
            return
        self._pool.stop()
        if self._process is not None:
            with contextlib.suppress(psutil.NoSuchProcess):
                self._process.kill()  # native code would not heed the pool's SIGTERM
        self._pool.join()
        self._pool = self._process = None

    def _start(self) -> ProcessPool:
        # loky neither forks a process that has threads nor runs the caller's script again.
        self._pool = pool = ProcessPool(1, context=loky.backend.get_context("loky"))
        self._process = psutil.Process(self._call(pool, _bind_to_parent, Budget()))
        try:
            self._call(pool, self._prepare, Budget())
        except Exception:
            self.stop()
            raise
        return pool

    def _call(self, pool: ProcessPool, call: Callable[[], Result], budget: Budget) -> Result:
        """Wait for a call, and watch its process meanwhile."""
        lost = StoppedError("crash", "its worker process ended")
        try:
            future = pool.schedule(call, timeout=budget.seconds)
        except RuntimeError:
            raise lost from None
        while not wait([future], WATCH_SECONDS).done:
            if self._closed.is_set():
                raise CancelledError
            if budget.megabytes is not None and self._resident_bytes() > budget.megabytes * MEGABYTE:
                raise StoppedError("memory", f"stopped at over {budget.megabytes} MB")
            if not pool.active:
                raise lost
        try:
            return future.result()
        except TimeoutError:
            raise StoppedError("timeout", f"stopped after {budget.seconds:g} s") from None
        except ProcessExpired as error:
            raise StoppedError("crash", f"{lost} with {_ending(error.exitcode)}") from None
        except BrokenExecutor:
            raise lost from None

    def _resident_bytes(self) -> int:
        with contextlib.suppress(psutil.NoSuchProcess):
            if self._process is not None:
                return self._process.memory_info().rss
        return 0


def usable_cores() -> int:
    """Those that the container's quota and the process's affinity allow."""
    return int(loky.cpu_count())


def _ending(code: int) -> str:
    names = {-number: number.name for number in signal.Signals}
    return names.get(code, f"status {code}")


def _bind_to_parent() -> int:
    """End this process when its parent is killed, since nothing would then hold a call to its budget."""

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, args=[os.getppid()], daemon=True).start()
    return os.getpid()
