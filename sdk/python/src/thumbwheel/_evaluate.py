import hashlib
import inspect
import secrets
import subprocess
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from copy import deepcopy

from ._api import Api, ThumbwheelError
from ._evaluation import Evaluation, Result
from ._json import Fields, message_of, snapshot, without_none
from ._map import map, resolved
from ._scorers import Answer, Case, Scorer, apply_scorer
from ._steps import Place, Recording, at, ms_since

Task = Callable[[Case], object]

_HEARTBEAT_SECONDS = 3
# Answers cost money, so a restart of the server is waited out. It may also be asking a judge.
_TRIES = 8
_WAIT_SECONDS = 600


def name_of(function: object, otherwise: str) -> str:
    name: str = getattr(function, "__name__", "<lambda>")
    return otherwise if name == "<lambda>" else name


def _source_of(function: Callable[..., object]) -> str:
    # A lambda's source is its whole line, which holds other things too. What is typed at a prompt has none.
    if name_of(function, ""):
        with suppress(OSError, TypeError):
            return inspect.getsource(function)
    if not inspect.isfunction(function):
        return type(function).__qualname__
    code = function.__code__
    return repr(
        [code.co_code, code.co_names, [one for one in code.co_consts if isinstance(one, str | int | float)]]
    )


def _fingerprint(function: Callable[..., object]) -> str:
    return hashlib.sha256(_source_of(function).encode()).hexdigest()[:16]


def _git_commit() -> str | None:
    try:
        return subprocess.check_output(
            ["git", "rev-parse", "HEAD"], stderr=subprocess.DEVNULL, text=True
        ).strip()
    except (OSError, subprocess.CalledProcessError):
        return None


class ClientRun:
    """A run that this process executes and the server stores."""

    def __init__(self, api: Api, task: Task, scorers: Mapping[str, Scorer] | Iterable[Scorer]) -> None:
        self._api = api
        self._task = task
        self._scorers = (
            list(scorers.items())
            if isinstance(scorers, Mapping)
            else [(name_of(scorer, f"scorer {place}"), scorer) for place, scorer in enumerate(scorers, 1)]
        )
        self._path = f"/runs/{secrets.token_hex(6)}"
        self._runner = secrets.token_hex(16)

    def start(self, app: str, version: str | int | None, settings: Fields) -> None:
        definition = {
            "function": _fingerprint(self._task),
            "version": None if version is None else str(version),
        }
        body = {
            **settings,
            "runner": self._runner,
            "app": {"name": app, "definition": without_none(definition)},
            "checks": [{"name": name, "function": _fingerprint(scorer)} for name, scorer in self._scorers],
            "commit": _git_commit(),
        }
        self._api.request("PUT", self._path, body, timeout=_WAIT_SECONDS)

    def execute(self, concurrency: int, progress: bool | None) -> Evaluation:
        ended = threading.Event()
        threading.Thread(target=self._beat, args=[ended], name="thumbwheel-heartbeat", daemon=True).start()
        try:
            cases = sorted(
                self._api.items(f"{self._path}/pending", {}), key=lambda pending: pending["position"]
            )
            jobs = [(pending, repeat) for pending in cases for repeat in pending["repeats"]]
            results = map(jobs, lambda job: self._run_one(*job), concurrency=concurrency, progress=progress)
            run = self._post("/end", {})
        except BaseException as error:
            with suppress(ThumbwheelError):
                self._post("/end", {"stopReason": message_of(error)[:500]}, tries=1, timeout=5)
            raise
        finally:
            ended.set()
        alike = (
            "id",
            "number",
            "app",
            "version",
            "total",
            "passed",
            "failed",
            "errors",
            "unscored",
            "review",
        )
        return Evaluation(
            **{name: run[name] for name in alike},
            pass_rate=run["passRate"],
            interval=run["interval"] and tuple(run["interval"]),
            url=f"{self._api.pages}/grid?runs={run['id']}",
            results=results,
        )

    def _post(self, route: str, body: Fields, tries: int = _TRIES, timeout: float = _WAIT_SECONDS) -> Fields:
        return self._api.request(
            "POST", self._path + route, {"runner": self._runner, **body}, tries=tries, timeout=timeout
        )

    def _beat(self, ended: threading.Event) -> None:
        while not ended.wait(_HEARTBEAT_SECONDS):
            with suppress(ThumbwheelError):
                self._post("/results", {"results": []}, tries=1, timeout=10)

    def _run_one(self, pending: Fields, repeat: int) -> Result:
        attempt = self._attempt(pending, repeat)
        try:
            return self._save(pending, repeat, attempt)
        except ThumbwheelError as error:
            # An answer that cannot be stored is that case's error, and no reason to lose the others.
            if error.status not in (400, 413):
                raise
            return self._save(pending, repeat, {"error": str(error)})

    def _attempt(self, pending: Fields, repeat: int) -> Fields:
        if pending["case"]["turns"]:
            return {"error": "This case has turns, which only a suite can play."}
        recording = Recording(repeat=repeat)
        steps = recording.steps
        start = time.perf_counter()
        try:
            # Each gets a copy, so that none can change what the next one sees.
            with at(Place(recording)):
                output = resolved(self._task(deepcopy(pending["variables"])))
        except Exception as error:
            return {"error": message_of(error), "steps": steps}
        if output is None:
            return {"error": "The task returned nothing. Return the answer.", "steps": steps}
        latency_ms = ms_since(start) + sum(step["latencyMs"] for step in steps if step.get("cached"))
        attempt = {"output": snapshot(output), "steps": steps, "latencyMs": latency_ms, "scores": []}
        for name, scorer in self._scorers:
            item = deepcopy(pending["variables"])
            answer = Answer(item["input"], item["expected"], output, item, snapshot(steps))
            attempt["scores"] += apply_scorer(name, scorer, answer, repeat)
        return attempt

    def _save(self, pending: Fields, repeat: int, attempt: Fields) -> Result:
        case = pending["case"]
        result = {"caseId": case["id"], "position": pending["position"], "repeat": repeat, **attempt}
        [saved] = self._post("/results", {"results": [result]})["results"]
        return Result(
            case_id=case["id"],
            repeat=repeat,
            log_id=saved["logId"],
            input=case["input"],
            expected=case["expected"],
            output=attempt.get("output"),
            status=saved["status"],
            reason=saved["reason"],
        )
