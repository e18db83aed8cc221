import math
import random
import time
from collections.abc import Mapping
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import HTTPRedirectHandler, Request, build_opener

from ._json import Fields, parsed, text_at, to_json, without_none

_REQUEST_MB = 32


class ThumbwheelError(Exception):
    """The server refused a request, or could not be reached.

    `status` is None where no reply came. `code` is the API's code for the cause, such as `not_found`.
    """

    def __init__(
        self, message: str, status: int | None = None, code: str | None = None, retry_after: float = 0
    ) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.retry_after = retry_after


def is_transient(error: ThumbwheelError) -> bool:
    """Whether the same request may succeed later."""
    return error.status is None or error.status >= 500 or error.status in (408, 429)


def back_off(error: ThumbwheelError, failures: int) -> float:
    """How many seconds to wait after this many failures in a row."""
    return min(max(0.125 * 2.0 ** min(failures, 10) * random.uniform(1, 1.5), error.retry_after), 30)


class _NoRedirects(HTTPRedirectHandler):
    """urllib would turn a POST into a GET, and take the key along to the other address."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


class Api:
    """One project's part of the HTTP API."""

    def __init__(self, url: str, project: str, api_key: str | None) -> None:
        self._url = url.strip().rstrip("/")
        self._opener = build_opener(_NoRedirects)
        self._headers = {"content-type": "application/json"}
        if api_key:
            self._headers["authorization"] = f"Bearer {api_key.strip()}"
        self.root = f"{self._url}/api/projects/{quote(project, safe='')}"
        self.pages = f"{self._url}/projects/{quote(project, safe='')}"

    def send(self, method: str, path: str, body: bytes | None, timeout: float) -> Fields:
        """One try, with a body that is JSON already."""
        # urllib reads no reply until it has sent all, so the server's own refusal would be a broken pipe.
        if body and len(body) > _REQUEST_MB * 1024 * 1024:
            message = f"The request is larger than the limit of {_REQUEST_MB} MB."
            raise ThumbwheelError(message, 413, "too_large")
        try:
            request = Request(self.root + path, body, self._headers, method=method)
            try:
                response = self._opener.open(request, timeout=timeout)
            except HTTPError as refusal:
                response = refusal
            with response:
                text = response.read().decode(errors="replace")
        except (OSError, HTTPException, ValueError) as error:
            raise ThumbwheelError(
                f"Thumbwheel at {self._url} did not answer ({getattr(error, 'reason', error)}). "
                'Start "thumbwheel serve", or correct THUMBWHEEL_URL.'
            ) from None
        reply = parsed(text)
        if response.status < 300 and isinstance(reply, dict):
            return reply
        message = text_at(reply, "error.message") or f"{self._url} gave {response.status}: {text[:200]}"
        wait = response.headers.get("retry-after", "")
        code = text_at(reply, "error.code") or None
        raise ThumbwheelError(message, response.status, code, int(wait) if wait.isdecimal() else 0)

    def request(
        self, method: str, path: str, body: Fields | None = None, *, tries: int = 3, timeout: float = 30
    ) -> Fields:
        """Every write carries an id, so any request can be tried again."""
        data = None if body is None else to_json(without_none(body))
        for tried in range(1, tries):
            try:
                return self.send(method, path, data, timeout)
            except ThumbwheelError as error:
                if not is_transient(error):
                    raise
                time.sleep(back_off(error, tried))
        return self.send(method, path, data, timeout)

    def items(self, path: str, query: Mapping[str, str | None], limit: float = math.inf) -> list[Fields]:
        items: list[Fields] = []
        cursor = None
        while len(items) < limit:
            search = without_none({**query, "cursor": cursor, "limit": min(limit - len(items), 1000)})
            page = self.request("GET", f"{path}?{urlencode(search)}")
            items += page["items"]
            if not (cursor := page["nextCursor"]):
                break
        return items
