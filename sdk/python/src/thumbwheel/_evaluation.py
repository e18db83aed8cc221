from dataclasses import dataclass, field
from typing import Any, Literal

from ._json import text_of, value_at

_FAILURES_SHOWN = 10


@dataclass(frozen=True)
class Result:
    """What came of one case, once. `reason` says why it did not pass."""

    case_id: str
    repeat: int
    log_id: str
    input: Any
    expected: Any
    output: Any
    status: Literal["passed", "failed", "error", "unscored"]
    reason: str | None


def _brief(value: object) -> str:
    """A conversation is known by the last thing that its user said."""
    messages = value if isinstance(value, list) else []
    said = [one.get("content") for one in messages if value_at(one, "role") == "user"]
    text = " ".join(text_of(said[-1] if said else value).split())
    return text if len(text) <= 120 else f"{text[:119]}…"


@dataclass(frozen=True)
class Evaluation:
    """A finished run, with the totals that the server counted. `url` opens its grid.

    `pass_rate` is passed / (passed + failed + errors), and None when that is 0 / 0. `interval` is at 95%.
    """

    id: str
    number: int
    app: str
    version: int
    total: int
    passed: int
    failed: int
    errors: int
    unscored: int
    pass_rate: float | None
    interval: tuple[float, float] | None
    review: dict[str, int]
    url: str
    results: list[Result] = field(repr=False)

    def assert_passed(self, min_pass_rate: float = 1) -> None:
        """Raises, listing what failed, unless the pass rate is at least this. No score is no pass."""
        __tracebackhide__ = True
        if self.pass_rate is not None and self.pass_rate >= min_pass_rate:
            return
        scored = self.total - self.unscored
        verdict = f"{self.passed} of {scored} passed, and the pass rate must be at least {min_pass_rate}."
        bad = [result for result in self.results if result.status in ("failed", "error")]
        lines = [f"{self.app} v{self.version}: {verdict if scored else 'nothing was scored.'}"]
        for one in bad[:_FAILURES_SHOWN]:
            asked = one.case_id if one.input is None else one.input
            lines.append(f"  {one.status}: {_brief(asked)} → {_brief(one.output)} ({_brief(one.reason)})")
        if len(bad) > _FAILURES_SHOWN:
            lines.append(f"  and {len(bad) - _FAILURES_SHOWN} more")
        raise AssertionError("\n".join([*lines, self.url]))
