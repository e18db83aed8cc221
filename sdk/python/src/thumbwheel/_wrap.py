"""Listens at an OpenAI client's HTTP client, below every helper, so `parse` and `stream` work unchanged."""

import atexit
import inspect
import sys
import weakref
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from ._json import message_of, parsed
from ._model_call import ModelCall
from ._steps import Place, current_place

# Gives a call that is in no trace a log of its own, from that call's input.
OwnLog = Callable[[object], AbstractContextManager[Place]]

_streaming: weakref.WeakSet[ModelCall] = weakref.WeakSet()


# Registered after the buffers' last try, and so run before it.
@atexit.register
def _end_unread_streams() -> None:
    for call in list(_streaming):
        call.end()


@contextmanager
def _ending_on_fault(call: ModelCall) -> Iterator[None]:
    try:
        yield
    except GeneratorExit:
        call.end()
        raise
    except BaseException as error:
        call.end(message_of(error))
        raise


def _tap(call: ModelCall, response: Any) -> Any:
    """The same response. The call ends when its body has been read, or it is closed or let go."""
    call.status, call.content_type = response.status_code, response.headers.get("content-type", "")
    if log_id := call.place.recording.log_id:
        response.headers["x-thumbwheel-log-id"] = log_id.encode("ascii", "backslashreplace").decode()
    if response.is_closed:
        call.chunks.append(response.content)
        call.end()
        return response
    _streaming.add(call)
    weakref.finalize(response, call.end)
    read, aread, close, aclose = response.iter_bytes, response.aiter_bytes, response.close, response.aclose
    # Reading closes the response too, a moment before it gives the last bytes or the fault.
    is_reading = False

    def iter_bytes(*args: Any, **kwargs: Any) -> Iterator[bytes]:
        nonlocal is_reading
        with _ending_on_fault(call):
            is_reading = True
            for chunk in read(*args, **kwargs):
                call.chunks.append(chunk)
                is_reading = False
                yield chunk
                is_reading = True
        call.end()

    async def aiter_bytes(*args: Any, **kwargs: Any) -> AsyncIterator[bytes]:
        nonlocal is_reading
        with _ending_on_fault(call):
            is_reading = True
            async for chunk in aread(*args, **kwargs):
                call.chunks.append(chunk)
                is_reading = False
                yield chunk
                is_reading = True
        call.end()

    def ending(closer: Callable[[], Any]) -> Callable[[], Any]:
        def end_and_close() -> Any:
            if not is_reading:
                call.end()
            return closer()

        return end_and_close

    response.iter_bytes, response.aiter_bytes = iter_bytes, aiter_bytes
    response.close, response.aclose = ending(close), ending(aclose)
    return response


def _cached_response(call: ModelCall, request: Any) -> Any:
    if not call.known:
        return None
    # Versions of the openai package differ in which HTTP library they use.
    library = sys.modules[type(request).__module__.partition(".")[0]]
    headers = {"content-type": call.known.content_type}
    return library.Response(200, headers=headers, content=call.known.body.encode(), request=request)


class _LoggingHttp:
    """Stands in for an HTTP client, which other OpenAI clients may share and so must stay as it is."""

    def __init__(self, inner: Any, cache: Path | None, own_log: OwnLog) -> None:
        self.inner = inner
        self._cache = cache
        self._own_log = own_log
        self.send = self._send_async if inspect.iscoroutinefunction(type(inner).send) else self._send

    def __getattr__(self, name: str) -> Any:
        return getattr(self.inner, name)

    # `with_options` checks the type of the client that it passes on.
    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self.inner)

    def _begin(self, request: Any) -> ModelCall | None:
        if request.method != "POST" or not request.url.path.endswith(("/chat/completions", "/responses")):
            return None
        body = parsed(request.content.decode(errors="replace"))
        if not isinstance(body, dict):
            return None
        place = current_place()
        with nullcontext(place) if place else self._own_log(body.get("messages", body.get("input"))) as found:
            return ModelCall(found, str(request.url), body, self._cache)

    def _send(self, request: Any, **options: Any) -> Any:
        if not (call := self._begin(request)):
            return self.inner.send(request, **options)
        with _ending_on_fault(call):
            return _tap(call, _cached_response(call, request) or self.inner.send(request, **options))

    async def _send_async(self, request: Any, **options: Any) -> Any:
        if not (call := self._begin(request)):
            return await self.inner.send(request, **options)
        with _ending_on_fault(call):
            return _tap(call, _cached_response(call, request) or await self.inner.send(request, **options))


def wrap_client(client: Any, cache: Path | None, own_log: OwnLog) -> Any:
    copy = client.with_options()
    http = copy._client
    copy._client = _LoggingHttp(http.inner if type(http) is _LoggingHttp else http, cache, own_log)
    return copy
