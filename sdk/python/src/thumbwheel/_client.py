import math
import os
import time
import uuid
from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import Any, Literal, ParamSpec, TypeVar
from urllib.parse import quote, urlencode

from ._api import Api, ThumbwheelError, is_transient
from ._buffer import WARNING_GAP_SECONDS, LogBuffer, logger
from ._evaluate import ClientRun, Task, name_of
from ._evaluation import Evaluation
from ._fields import INPUT_NAMES, OUTPUT_NAMES, log_of
from ._json import Fields, message_of, snapshot, to_json, without_none
from ._map import off_loop
from ._prompt import Prompt, Prompts
from ._scorers import Scorer
from ._steps import Place, Recording, at, current_place, ms_since, now, step
from ._wrap import wrap_client

Client = TypeVar("Client")
Value = TypeVar("Value")
Parameters = ParamSpec("Parameters")

_TOKEN_SECONDS = 3


@dataclass
class LogLink:
    """A log's id, and the address that opens it in the dashboard."""

    id: str
    url: str


@dataclass
class Trace(LogLink):
    """A log that is being made. Without an `output`, it gets the last model call's."""

    output: object = None
    _fields: Fields = field(default_factory=dict, repr=False)

    def set(self, **fields: object) -> None:
        """Adds fields, such as a score that is known only at the end."""
        self._fields.update(without_none({name: snapshot(value) for name, value in fields.items()}))


def _for_async_code(work: Callable[Parameters, Value]) -> Callable[Parameters, Coroutine[Any, Any, Value]]:
    @wraps(work)
    async def twin(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Value:
        return await off_loop(lambda: work(*args, **kwargs))

    return twin


class Thumbwheel:
    """One project on a Thumbwheel server.

        thumbwheel = Thumbwheel("support-bot")
        print(thumbwheel.log(question="2 + 2?", response="4", score=1).url)

    `url` and `api_key` default to THUMBWHEEL_URL and THUMBWHEEL_API_KEY. `app` and `version` go to every log
    that names none. `buffer_size` is the most logs that may wait to be sent.
    """

    def __init__(
        self,
        project: str = "default",
        *,
        url: str | None = None,
        api_key: str | None = None,
        app: str | None = None,
        version: str | int | None = None,
        buffer_size: int = 10_000,
    ) -> None:
        url = url or os.environ.get("THUMBWHEEL_URL") or "http://127.0.0.1:4700"
        self._api = Api(url, project, api_key or os.environ.get("THUMBWHEEL_API_KEY"))
        self._buffer = LogBuffer(self._api, buffer_size)
        self._prompts = Prompts(self._api)
        self._app = app
        self._version = version
        self._token_warned_at = -math.inf

    @property
    def dropped(self) -> int:
        """How many logs have been given up on."""
        return self._buffer.dropped

    def log(self, /, **fields: object) -> LogLink:
        """Queues a log and returns at once. It never raises. Any field that is not known becomes metadata."""
        link = self._link(fields.get("id"))
        try:
            defaults = {"app": self._app, "version": self._version, "created_at": now()}
            self._buffer.add(to_json(log_of({**defaults, **without_none(fields), "id": link.id})))
        except Exception as error:
            self._buffer.drop(1, f"A log could not be written as JSON: {message_of(error)}")
        return link

    @contextmanager
    def trace(self, /, **fields: object) -> Iterator[Trace]:
        """Makes one log of a block, with the steps and model calls in it.

        Within another trace or an evaluation, it is a step of that one.
        """
        if outer := current_place():
            link = self._link(outer.recording.log_id)
            trace = Trace(link.id, link.url)
            given = next((fields[name] for name in INPUT_NAMES if name in fields), None)
            with step(str(fields.get("app") or "trace"), input=given) as inner:
                yield trace
                inner.output = trace.output
        else:
            with self._open(fields) as (trace, place), at(place):
                yield trace

    def wrap(
        self, client: Client, /, *, cache: str | os.PathLike[str] | bool = False, **fields: object
    ) -> Client:
        """A copy of an OpenAI client, sync or async, that logs its Chat Completions and Responses calls.

        `cache` is a folder that keeps replies, and True is .thumbwheel/cache. Other fields go to the log of
        each call that is in no trace.
        """

        @contextmanager
        def own_log(given: object) -> Iterator[Place]:
            with self._open({**fields, "input": given, "id": None}) as (_, place):
                yield place

        folder = Path(".thumbwheel/cache") if cache is True else Path(cache) if cache else None
        wrapped: Client = wrap_client(client, folder, own_log)
        return wrapped

    def flush(self, timeout: float = 10) -> bool:
        """Waits until the server has answered for every queued log. False if the seconds ran out first."""
        return self._buffer.flush(timeout)

    def list_logs(self, *, q: str | None = None, filter: str | None = None, limit: int = 100) -> list[Fields]:
        """Previews of the logs that match, newest first, including those that were still queued."""
        self.flush()
        return self._api.items("/logs", {"q": q, "filter": filter}, limit)

    def get_log(self, id: str) -> Fields:
        """One whole log."""
        self.flush()
        return self._api.request("GET", f"/logs/{quote(id, safe='')}")

    def prompt(self, name: str, *, max_age: float = 60) -> Prompt:
        """The prompt of `tutor`, `tutor@3` or `tutor@production`.

        It is fetched again after `max_age` seconds, and the last copy serves while the server is away.
        """
        return self._prompts.get(name, max_age)

    aprompt = _for_async_code(prompt)

    def evaluate(
        self,
        *,
        dataset: str,
        task: Task,
        cases: Iterable[object] | None = None,
        scorers: Mapping[str, Scorer] | Iterable[Scorer] = (),
        app: str | None = None,
        version: str | int | None = None,
        name: str | None = None,
        repeats: int = 1,
        concurrency: int = 8,
        progress: bool | None = None,
        judge: str | None = None,
        prefer: Literal["file", "database"] | None = None,
    ) -> Evaluation:
        """Runs a function and scorers, plain or async, over a dataset, and stores that as a run.

        `dataset` is a stored one, or the one to keep `cases` in. A change to `version`, or to the task's own
        code, makes a new version of `app`. `judge` is the model with which the server applies a case's own
        judge check. `prefer` settles a case that has changed both in `cases` ("file") and in the dashboard.
        """
        run = ClientRun(self._api, task, scorers)
        run.start(
            app or self._app or name_of(task, "task"),
            self._version if version is None else version,
            {
                "name": name,
                "dataset": dataset,
                "cases": None if cases is None else list(cases),
                "prefer": prefer,
                "repeats": repeats,
                "concurrency": concurrency,
                "caseChecks": without_none({"judge": judge}),
            },
        )
        return run.execute(concurrency, progress)

    aevaluate = _for_async_code(evaluate)

    def feedback(
        self,
        log_id: str,
        verdict: Literal["up", "down"],
        *,
        comment: str | None = None,
        correction: str | None = None,
        user_id: str | int | None = None,
    ) -> None:
        said = {"verdict": verdict, "comment": comment, "correction": correction, "userId": user_id}
        self._api.request("POST", "/feedback", {"id": str(uuid.uuid4()), "logId": log_id, **said})

    def feedback_token(
        self, log_id: str, user_id: str | int | None = None, *, expires_in: int | None = None
    ) -> str | None:
        """For the feedback component. `expires_in` is in seconds.

        None where this user is not to be asked, or the server is away, so that a chat goes on without thumbs.
        """
        body = {"logId": log_id, "userId": user_id, "expiresIn": expires_in}
        try:
            reply = self._api.request("POST", "/feedback-tokens", body, tries=1, timeout=_TOKEN_SECONDS)
        except ThumbwheelError as error:
            if not is_transient(error):
                raise
            if time.monotonic() - self._token_warned_at >= WARNING_GAP_SECONDS:
                self._token_warned_at = time.monotonic()
                logger.warning("Thumbwheel gave no feedback token. %s", error)
            return None
        token: str | None = reply["token"]
        return token

    def flag(self, log_id: str, reason: str | None = None) -> None:
        """Puts a chat in the inbox."""
        self._api.request("POST", "/flags", {"id": str(uuid.uuid4()), "logId": log_id, "reason": reason})

    def _link(self, given: object) -> LogLink:
        log_id = str(uuid.uuid4() if given is None else given)
        return LogLink(log_id, f"{self._api.pages}/logs?{urlencode({'log': log_id}, errors='replace')}")

    @contextmanager
    def _open(self, given: Fields) -> Iterator[tuple[Trace, Place]]:
        link = self._link(given.get("id"))
        trace = Trace(link.id, link.url, _fields={"created_at": now()})
        trace.set(**given)
        recording = Recording(link.id)
        start = time.perf_counter()

        def send() -> None:
            fields = {"latency_ms": ms_since(start), **trace._fields, "id": link.id}
            if not any(name in fields for name in OUTPUT_NAMES):
                # With no answer of its own, the last model call's is the log's, and so is its fault.
                faults = [None, *(one.get("error") for one in recording.steps if one["kind"] == "model")]
                fields = {"output": recording.last_text, "error": faults[-1], **fields}
            self.log(**{**fields, "steps": [*fields.get("steps", []), *recording.steps]})

        try:
            yield trace, Place(recording)
        except BaseException as error:
            trace.set(error=message_of(error))
            raise
        finally:
            trace.set(output=trace.output)
            recording.close(send)
