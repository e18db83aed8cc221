from typing import Any

from ._json import Fields, snapshot, without_none

INPUT_NAMES = ("input", "question", "prompt", "query", "messages")
OUTPUT_NAMES = ("output", "response", "answer", "completion")
_OWN_NAMES = {
    **{name: name for name in ("id", "app", "version", "variables", "steps", "error", "usage", "cost")},
    "created_at": "createdAt",
    "user_id": "userId",
    "conversation_id": "conversationId",
    "latency_ms": "latencyMs",
}


def log_of(given: Fields) -> Fields:
    """A log as the server takes it. Any field that is not known becomes metadata."""
    others = without_none({name: snapshot(value) for name, value in given.items()})

    def take(*names: str) -> Any:
        return next((others.pop(name) for name in names if name in others), None)

    scores = take("scores") or []
    if isinstance(scores, dict):
        scores = [{"name": name, "value": value} for name, value in scores.items()]
    scores = [{"name": "score", "value": take("score")}, *scores]
    metadata = take("metadata") or {}
    log = {sent: take(name, sent) for name, sent in _OWN_NAMES.items()}
    return {
        **log,
        "input": take(*INPUT_NAMES),
        "output": take(*OUTPUT_NAMES),
        "scores": [score for score in scores if score.get("value") is not None],
        "metadata": {**others, **metadata},
    }
