import base64
from collections.abc import Iterable, Mapping
from typing import Any

from ._bedrock_steps import AgentSteps
from ._json import Fields, message_of, text_at, value_at, without_none


def _bytes_of(given: Any) -> bytes:
    return base64.b64decode(given, validate=True) if isinstance(given, str) else bytes(given)


def _fault_in(event: Fields) -> str | None:
    name = next((key for key in event if key.endswith("Exception")), None)
    return name and (text_at(event[name], "message") or name)


def bedrock_log(response: Mapping[str, Any] | Iterable[Any], /, **fields: Any) -> Fields:
    """Reads an Amazon Bedrock agent's response to its end, and gives the fields of a log.

    The response does not repeat the question, so give that as `input`. A stream that breaks gives a log with
    an `error`, and the steps so far.

    response = bedrock.invoke_agent(**agent, inputText=question, enableTrace=True)
    thumbwheel.log(**bedrock_log(response, input=question))
    """
    request: Fields = {**response, **response.get("request", {})} if isinstance(response, Mapping) else {}
    stream = request.get("completion", request.get("events")) if isinstance(response, Mapping) else response
    if not isinstance(stream, Iterable) or isinstance(stream, str | bytes):
        raise TypeError(
            "Expected the response of invoke_agent, its completion stream, or a list of its events."
        )
    events: list[Fields] = []
    broken = None
    try:
        events.extend(event for event in stream if isinstance(event, dict))
    except Exception as error:
        broken = message_of(error)

    agent = AgentSteps()
    for event in events:
        agent.add(event.get("trace") or {})
        agent.add_handed_back(event.get("returnControl") or {})
    # Joined first, as a character may be cut in two by the end of a chunk.
    chunks = [_bytes_of(given) for event in events if (given := value_at(event, "chunk.bytes"))]
    output = b"".join(chunks).decode(errors="replace") if chunks else agent.answer
    if output is None and not any(event.get("returnControl") for event in events):
        broken = broken or "The agent's stream ended without an answer."
    first: Fields = next((event["trace"] for event in events if event.get("trace")), {})
    about = without_none({name: first.get(name) for name in ("agentId", "agentAliasId", "agentVersion")})
    return {
        "input": request.get("inputText"),
        "error": agent.failure or next(filter(None, map(_fault_in, events)), broken),
        "conversation_id": first.get("sessionId") or request.get("sessionId"),
        "created_at": agent.steps[0].get("startedAt") if agent.steps else None,
        "latency_ms": agent.latency_ms,
        **fields,
        "output": output,
        "steps": agent.steps,
        "metadata": {**fields.get("metadata", {}), "source": "bedrock-agent", **about},
    }
