from dataclasses import dataclass, field
from typing import Any

from ._json import Fields, list_at, parsed, text_at, value_at


@dataclass
class ToolCall:
    id: str
    name: str = ""
    arguments: str = ""


@dataclass
class Reply:
    """What a model said, whichever API it came through, and whether or not it was streamed."""

    text: str = ""
    tool_calls: list[ToolCall] = field(default_factory=list)
    model: str | None = None
    finish_reason: str | None = None
    usage: Fields | None = None
    error: str | None = None


def _read_common(reply: Reply, part: Any, input_name: str, output_name: str) -> None:
    if isinstance(usage := value_at(part, "usage"), dict):
        reply.usage = {"inputTokens": usage.get(input_name), "outputTokens": usage.get(output_name)}
    reply.model = text_at(part, "model") or reply.model
    reply.error = text_at(part, "error.message") or text_at(part, "error") or reply.error


def _read_chat(reply: Reply, parts: list[Fields]) -> None:
    # Pieces of several calls may alternate. Only the first has the id, and some servers give no index.
    at_index: dict[str, ToolCall] = {}
    for part in parts:
        _read_common(reply, part, "prompt_tokens", "completion_tokens")
        choice = next((one for one in list_at(part, "choices") if not value_at(one, "index")), None)
        delta = value_at(choice, "delta")
        message = delta or value_at(choice, "message")
        reply.text += text_at(message, "content") or text_at(message, "refusal")
        reply.finish_reason = text_at(choice, "finish_reason") or reply.finish_reason
        for piece in list_at(message, "tool_calls"):
            index, call_id = text_at(piece, "index"), text_at(piece, "id")
            call = at_index.get(index)
            if not call or call_id not in ("", call.id) or not delta:
                call = at_index[index] = ToolCall(call_id)
                reply.tool_calls.append(call)
            call.name = call.name or text_at(piece, "function.name")
            call.arguments += text_at(piece, "function.arguments")


def _read_response(reply: Reply, parts: list[Fields]) -> None:
    whole = parts[-1].get("response", parts[-1]) if parts else None
    _read_common(reply, whole, "input_tokens", "output_tokens")
    if (status := text_at(whole, "status")) in ("completed", "incomplete"):
        reply.finish_reason = status
    for item in list_at(whole, "output"):
        if text_at(item, "type") == "message":
            reply.text += "".join(
                text_at(one, "text") or text_at(one, "refusal") for one in list_at(item, "content")
            )
        elif text_at(item, "type") == "function_call":
            reply.tool_calls.append(
                ToolCall(*(text_at(item, name) for name in ("call_id", "name", "arguments")))
            )
    deltas = (text_at(part, "delta") for part in parts if part.get("type") == "response.output_text.delta")
    reply.text = reply.text or "".join(deltas)


def reply_of(body: str, *, is_chat: bool, is_streamed: bool) -> Reply:
    """Reads a body of Chat Completions or Responses, or as much of a stream as arrived."""
    texts = (
        [line[5:].strip() for line in body.split("\n") if line.startswith("data:")] if is_streamed else [body]
    )
    reply = Reply()
    (_read_chat if is_chat else _read_response)(
        reply, [part for part in map(parsed, texts) if isinstance(part, dict)]
    )
    if is_streamed and not reply.finish_reason and texts[-1:] != ["[DONE]"]:
        reply.error = reply.error or "The stream was closed before its end."
    return reply
