import time
from pathlib import Path

from ._cache import CachedReply, cache_file, read_cached, write_cached
from ._json import Fields, list_at, parsed, text_at, without_none
from ._replies import Reply, reply_of
from ._steps import Place, Recording, ms_since


def _note_tool_results(recording: Recording, request: Fields) -> None:
    """A request carries the results of the tools that the reply before it asked for."""
    results = {
        text_at(item, "tool_call_id"): text_at(item, "content") for item in list_at(request, "messages")
    }
    for item in list_at(request, "input"):
        if text_at(item, "type") == "function_call_output":
            results[text_at(item, "call_id")] = text_at(item, "output")
    with recording.lock:
        for call_id, step in list(recording.asked_tools):
            if call_id and call_id in results:
                step["output"] = parsed(results[call_id])
                recording.asked_tools.remove((call_id, step))


class ModelCall:
    """Records a model call as a run does: one step for the call, and one for each tool that it asks for."""

    def __init__(self, place: Place, url: str, request: Fields, cache: Path | None) -> None:
        self.place = place
        self.status = 200
        self.content_type = ""
        self.chunks: list[bytes] = []
        self._is_chat = not url.split("?")[0].endswith("/responses")
        self._has_ended = False
        self._start = time.perf_counter()
        recording = place.recording
        self._file = cache and cache_file(cache, [url, request, recording.repeat])
        self.known = read_cached(self._file) if self._file else None
        _note_tool_results(recording, request)
        name = text_at(request, "model") or "model"
        self._end = recording.begin(
            recording.add(kind="model", name=name, parentId=place.parent_id, input=request)
        )

    def end(self, fault: str | None = None) -> None:
        """Reads what has arrived. Only the first call counts."""
        if self._has_ended:
            return
        self._has_ended = True
        body = b"".join(self.chunks).decode(errors="replace")
        reply = reply_of(body, is_chat=self._is_chat, is_streamed="event-stream" in self.content_type)
        if self.status >= 300:
            reply.error = f"{self.status} {reply.error or body[:500]}".strip()
        elif fault and not reply.finish_reason:
            reply.error = fault
        latency_ms = self.known.latency_ms if self.known else ms_since(self._start)
        if self._file and not (self.known or fault or reply.error) and reply.finish_reason:
            write_cached(self._file, CachedReply(self.content_type, body, latency_ms))
        self._record(reply, latency_ms)

    def _record(self, reply: Reply, latency_ms: int) -> None:
        recording = self.place.recording
        calls = []
        for call in reply.tool_calls:
            given = parsed(call.arguments or "{}")
            step = recording.add(kind="tool", name=call.name, parentId=self.place.parent_id, input=given)
            recording.asked_tools.append((call.id, step))
            calls.append(
                {
                    "id": call.id,
                    "type": "function",
                    "function": {"name": call.name, "arguments": call.arguments},
                }
            )
        recording.last_text = reply.text
        message = {
            "role": "assistant",
            "content": reply.text or None,
            **({"tool_calls": calls} if calls else {}),
        }
        output = without_none({"message": message, "finishReason": reply.finish_reason, "model": reply.model})
        self._end(
            {
                "output": None if reply.error and not (reply.text or calls) else output,
                "usage": reply.usage,
                "error": reply.error,
                "latencyMs": latency_ms,
                "cached": self.known is not None,
            }
        )
