import asyncio
import inspect
import os
import threading
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextvars import ContextVar, copy_context
from typing import TypeVar

from tqdm import tqdm

Input = TypeVar("Input")
Output = TypeVar("Output")

# The event loop of the `amap` or `aevaluate` that is waiting, and whether that call has been cancelled.
_caller: ContextVar[tuple[asyncio.AbstractEventLoop, threading.Event] | None] = ContextVar(
    "thumbwheel_caller", default=None
)
_own_loops: dict[int, asyncio.AbstractEventLoop] = {}
_starting = threading.Lock()


def _own_loop() -> asyncio.AbstractEventLoop:
    """One for the whole process, as an async client's connections belong to the loop that opened them."""
    with _starting:
        if os.getpid() not in _own_loops:
            loop = _own_loops[os.getpid()] = asyncio.new_event_loop()
            threading.Thread(target=loop.run_forever, name="thumbwheel-loop", daemon=True).start()
        return _own_loops[os.getpid()]


def resolved(value: Output | Awaitable[Output]) -> Output:
    """What a plain or an async function gave. Call it from a worker thread."""
    if not inspect.isawaitable(value):
        return value

    async def wait() -> Output:
        output: Output = await value
        return output

    caller = _caller.get()
    return asyncio.run_coroutine_threadsafe(wait(), caller[0] if caller else _own_loop()).result()


async def off_loop(work: Callable[[], Output]) -> Output:
    """Runs blocking work in a thread. The coroutines that it meets run on this loop."""
    cancelled = threading.Event()
    context = copy_context()
    context.run(_caller.set, (asyncio.get_running_loop(), cancelled))
    # Not the loop's own pool, which those coroutines need.
    pool = ThreadPoolExecutor(1)
    try:
        return await asyncio.wrap_future(pool.submit(context.run, work))
    finally:
        cancelled.set()
        pool.shutdown(wait=False)


def map(
    inputs: Iterable[Input],
    work: Callable[[Input], Awaitable[Output]] | Callable[[Input], Output],
    *,
    concurrency: int = 8,
    progress: bool | None = None,
) -> list[Output]:
    """Calls `work` on each input, several at once, and gives the results in the inputs' order.

    After a call raises, no other starts, and the error is raised once those under way have ended. By default,
    the progress bar is drawn only where stderr is a terminal.
    """
    if concurrency < 1:
        raise ValueError(f"concurrency must be a whole number of at least 1, not {concurrency}.")
    stop = threading.Event()
    caller = _caller.get()
    outputs: dict[int, Output] = {}

    def run(index: int, item: Input) -> None:
        if stop.is_set():
            return
        try:
            if caller and caller[1].is_set():
                raise asyncio.CancelledError("The call was cancelled.")
            outputs[index] = resolved(work(item))
        except BaseException:
            stop.set()
            raise

    with ThreadPoolExecutor(concurrency) as pool:
        try:
            calls = [pool.submit(copy_context().run, run, index, item) for index, item in enumerate(inputs)]
            with tqdm(total=len(calls), disable=None if progress is None else not progress) as bar:
                for call in as_completed(calls):
                    call.result()
                    bar.update()
        finally:
            stop.set()
    return [outputs[index] for index in range(len(calls))]


async def amap(
    inputs: Iterable[Input],
    work: Callable[[Input], Awaitable[Output]] | Callable[[Input], Output],
    *,
    concurrency: int = 8,
    progress: bool | None = None,
) -> list[Output]:
    """`map`, for use in async code."""
    return await off_loop(lambda: map(inputs, work, concurrency=concurrency, progress=progress))
