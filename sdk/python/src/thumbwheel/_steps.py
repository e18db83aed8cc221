import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime, timezone
from typing import Any, Literal

from ._json import Fields, message_of, snapshot, without_none


def now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="milliseconds")


def ms_since(start: float) -> int:
    return round(1000 * (time.perf_counter() - start))


class Recording:
    """Gathers the steps of one log. In a run it has no `log_id`."""

    def __init__(self, log_id: str | None = None, repeat: int = 0) -> None:
        self.log_id = log_id
        self.repeat = repeat
        self.steps: list[Fields] = []
        # The tool calls that a model asked for and that have no result yet, each after the model's id for it.
        self.asked_tools: list[tuple[str, Fields]] = []
        self.last_text: str | None = None
        self.is_closed = False
        self.lock = threading.RLock()
        self._open = 0
        self._send: Callable[[], None] | None = None

    def add(self, **fields: Any) -> Fields:
        added = without_none({"id": str(uuid.uuid4()), **fields})
        self.steps.append(added)
        return added

    def claim_tool(self, name: str, given: object) -> Fields | None:
        """Carrying out a call that the model asked for is that same call, not a second one."""
        with self.lock:
            named = [pair for pair in self.asked_tools if pair[1]["name"] == name]
            if not named:
                return None
            pair = next((pair for pair in named if pair[1].get("input") == given), named[0])
            self.asked_tools.remove(pair)
            return pair[1]

    def begin(self, own: Fields) -> Callable[[Fields], None]:
        """Gives the function that ends the step."""
        start = time.perf_counter()
        own["startedAt"] = now()
        with self.lock:
            self._open += 1

        def end(outcome: Fields) -> None:
            own.update({"latencyMs": ms_since(start), **without_none(outcome)})
            with self.lock:
                self._open -= 1
            self._send_if_idle()

        return end

    def close(self, send: Callable[[], None]) -> None:
        """Calls `send` once no step is open. A stream may outlast the block that began it."""
        self._send = send
        self._send_if_idle()

    def _send_if_idle(self) -> None:
        with self.lock:
            if self._open or self.is_closed or not self._send:
                return
            self.is_closed = True
        self._send()


@dataclass(frozen=True)
class Place:
    recording: Recording
    parent_id: str | None = None


_place: ContextVar[Place | None] = ContextVar("thumbwheel_place", default=None)


def current_place() -> Place | None:
    place = _place.get()
    return None if place is None or place.recording.is_closed else place


@contextmanager
def at(place: Place) -> Iterator[None]:
    # Not a token, which would raise in a generator that a web framework resumes in another context.
    before = _place.get()
    _place.set(place)
    try:
        yield
    finally:
        _place.set(before)


@dataclass
class Step:
    """A step under way. Set its `output`."""

    output: object = None


@contextmanager
def step(
    name: str, *, kind: Literal["model", "tool", "retrieval", "other"] = "other", input: object = None
) -> Iterator[Step]:
    """Records a block as a step of the trace or evaluation that it runs in. Outside one, it does nothing.

    with step("search", kind="retrieval", input=question) as found:
        found.output = search(question)
    """
    handle = Step()
    place = current_place()
    if not place:
        yield handle
        return
    recording, given = place.recording, snapshot(input)
    asked = recording.claim_tool(name, given) if kind == "tool" else None
    own = asked or recording.add(kind=kind, name=name, parentId=place.parent_id, input=given)
    end = recording.begin(own)
    fault = None
    try:
        with at(Place(recording, own["id"])):
            yield handle
    except BaseException as error:
        fault = message_of(error)
        raise
    finally:
        end({"output": snapshot(handle.output), "error": fault})
