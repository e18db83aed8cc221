from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ._json import Fields, message_of, snapshot
from ._map import resolved
from ._steps import Place, Recording, at

# A case as one flat dict: its columns under their own names, beside `id`, `input` and `expected`.
Case = dict[str, Any]


@dataclass(frozen=True)
class Answer:
    """What a scorer is given."""

    input: Any
    expected: Any
    output: Any
    variables: Case
    steps: list[Fields]


# A number passes from 0.5. None skips the case. A dict has `passed` or `value`, and may have a `reason`.
ScorerOutput = bool | float | Mapping[str, Any] | None
Scorer = Callable[[Answer], ScorerOutput | Awaitable[ScorerOutput]]

_PASS_MARK = 0.5


def _score_of(name: str, verdict: object) -> Fields:
    plain = snapshot(verdict)
    fields = plain if isinstance(plain, dict) else {"passed" if isinstance(plain, bool) else "value": plain}
    passed, given, reason = (
        fields.get("passed"),
        fields.get("value", fields.get("score")),
        fields.get("reason"),
    )
    value = float(given) if isinstance(given, int | float) else None
    if isinstance(passed, bool):
        value = float(passed) if value is None else value
        return {"passed": passed, "value": value, "reason": str(reason or f"{name} gave {passed}")}
    if value is None:
        raise ValueError(
            f"The scorer gave {verdict!r:.200}. It must give True, False, a number, "
            "a dict of passed, value and reason, or None to skip the case."
        )
    passed = value >= _PASS_MARK
    usual = f"{name} gave {value:g}, {'at least' if passed else 'under'} {_PASS_MARK}"
    return {"passed": passed, "value": value, "reason": str(reason or usual)}


def apply_scorer(name: str, scorer: Scorer, answer: Answer, repeat: int) -> list[Fields]:
    """Nothing where the scorer skips the case. Its fault is its own error, and costs no other its score."""
    recording = Recording(repeat=repeat)
    try:
        with at(Place(recording)):
            verdict = resolved(scorer(answer))
        if verdict is None:
            return []
        score = _score_of(name, verdict)
    except Exception as error:
        score = {"value": None, "passed": None, "reason": message_of(error), "error": True}
    return [{"name": name, **score, **({"steps": recording.steps} if recording.steps else {})}]
