import atexit
import logging
import math
import multiprocessing
import os
import signal
import threading
import time
import weakref
from collections import deque
from itertools import islice
from multiprocessing.util import Finalize

from ._api import Api, ThumbwheelError, back_off, is_transient

_MB = 1024 * 1024
_LOG_BYTES = 8 * _MB
_MOST_BYTES = 64 * _MB
_BATCH_LOGS = 500
_BATCH_BYTES = 4 * _MB
_GATHER_SECONDS = 0.2
_SEND_SECONDS = 10
_EXIT_SECONDS = 5
WARNING_GAP_SECONDS = 60
# A server that is away is waited for. A batch that keeps breaking it would hold up all the others.
_TRIES_AT_500 = 5

logger = logging.getLogger("thumbwheel")


class LogBuffer:
    """Sends logs from a thread of its own. A log leaves it only once the server has answered for it."""

    def __init__(self, api: Api, capacity: int) -> None:
        self._api = api
        self._capacity = capacity
        self.reset()
        _buffers.add(self)
        _settle_at_sigterm()

    def reset(self) -> None:
        self.dropped = 0
        self._changed = threading.Condition()
        self._hurry = threading.Event()
        self._entries: deque[bytes] = deque()
        self._bytes = 0
        self._is_sending = False
        self._failures = 0
        self._tries_at_500 = 0
        self._fault = ""
        self._unreported = 0
        self._cause = ""
        self._warned_at = -math.inf

    def add(self, entry: bytes) -> None:
        with self._changed:
            if len(entry) > _LOG_BYTES:
                self.drop(1, f"A log is larger than the limit of {_LOG_BYTES // _MB} MB.")
            elif len(self._entries) >= self._capacity or self._bytes + len(entry) > _MOST_BYTES:
                cause = self._fault or "Call flush() now and then, or raise buffer_size."
                self.drop(1, f"The buffer is full. {cause}")
            else:
                self._entries.append(entry)
                self._bytes += len(entry)
                self._start()

    def drop(self, count: int, cause: str) -> None:
        with self._changed:
            self.dropped += count
            self._unreported += count
            self._cause = cause
            self._start()

    def flush(self, timeout: float) -> bool:
        with self._changed:
            if self._entries:
                self._hurry.set()
            return self._changed.wait_for(lambda: not self._entries, min(timeout, threading.TIMEOUT_MAX))

    def settle(self) -> None:
        """The last try, as the process ends."""
        deadline = time.monotonic() + _EXIT_SECONDS
        while self._entries and not self._is_sending and time.monotonic() < deadline:
            if self._send_batch(max(deadline - time.monotonic(), 0.1)):
                deadline = 0
        if not self.flush(max(deadline - time.monotonic(), 0)):
            cause = self._fault or f"The process ended, and {self._api.root} did not take them."
            self.drop(self._remove(len(self._entries)), cause)
        self._warn()

    def _start(self) -> None:
        if self._is_sending:
            return
        self._is_sending = True
        _settle_when_a_worker_ends()
        try:
            threading.Thread(target=self._send_all, name="thumbwheel", daemon=True).start()
        except RuntimeError:
            # No thread can start once Python is shutting down. `settle` then sends what is left.
            self._is_sending = False

    def _warn(self) -> None:
        with self._changed:
            count, self._unreported = self._unreported, 0
        if count:
            self._warned_at = time.monotonic()
            logger.warning(
                "Thumbwheel dropped %d %s. %s", count, "log" if count == 1 else "logs", self._cause
            )

    def _remove(self, count: int) -> int:
        with self._changed:
            for _ in range(min(count, len(self._entries))):
                self._bytes -= len(self._entries.popleft())
            self._changed.notify_all()
        return count

    def _first_batch(self) -> list[bytes]:
        batch: list[bytes] = []
        size = 0
        for entry in list(islice(self._entries, _BATCH_LOGS)):
            size += len(entry)
            if batch and size > _BATCH_BYTES:
                break
            batch.append(entry)
        return batch

    def _send_all(self) -> None:
        pause = _GATHER_SECONDS
        while True:
            self._hurry.wait(pause)
            self._hurry.clear()
            if time.monotonic() - self._warned_at >= WARNING_GAP_SECONDS:
                self._warn()
            with self._changed:
                if not self._entries and not self._unreported:
                    self._is_sending = False
                    return
            pause = self._send_batch(_SEND_SECONDS)

    def _send_batch(self, timeout: float) -> float:
        """Gives the seconds to wait before the next."""
        with self._changed:
            batch = self._first_batch()
        if not batch:
            return _GATHER_SECONDS
        try:
            body = b'{"logs":[' + b",".join(batch) + b"]}"
            if rejected := self._api.send("POST", "/logs", body, timeout).get("rejected"):
                self.drop(len(rejected), rejected[0]["error"])
        except ThumbwheelError as error:
            self._fault = str(error)
            self._failures += 1
            self._tries_at_500 += error.status == 500
            if is_transient(error) and self._tries_at_500 < _TRIES_AT_500:
                return back_off(error, self._failures)
            self.drop(len(batch), self._fault)
        self._failures, self._tries_at_500, self._fault = 0, 0, ""
        self._remove(len(batch))
        return 0


_buffers: weakref.WeakSet[LogBuffer] = weakref.WeakSet()
_watched_processes: set[int] = set()


@atexit.register
def _settle_all() -> None:
    for buffer in list(_buffers):
        buffer.settle()


def _settle_and_die(*_: object) -> None:
    # A handler that the app has set since may call the one that it replaced.
    if signal.getsignal(signal.SIGTERM) is not _settle_and_die:
        return
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # In a thread, as this one may have been stopped while it held a lock.
    settling = threading.Thread(target=_settle_all, name="thumbwheel", daemon=True)
    try:
        settling.start()
        settling.join(_EXIT_SECONDS + 1)
    finally:
        signal.raise_signal(signal.SIGTERM)
        # The first process of a container outlives that.
        os._exit(143)


def _settle_at_sigterm() -> None:
    """Python dies of SIGTERM without `atexit`, unless the app handles it."""
    is_main = threading.current_thread() is threading.main_thread()
    if is_main and signal.getsignal(signal.SIGTERM) is signal.SIG_DFL:
        signal.signal(signal.SIGTERM, _settle_and_die)


def _settle_when_a_worker_ends() -> None:
    """A process of `multiprocessing` ends without `atexit`."""
    if multiprocessing.parent_process() and os.getpid() not in _watched_processes:
        _watched_processes.add(os.getpid())
        Finalize(None, _settle_all, exitpriority=0)


def _reset_all() -> None:
    """A forked child has its parent's queue and locks, but not the thread that would free them."""
    for buffer in list(_buffers):
        buffer.reset()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_reset_all)
