import json
import time
from collections.abc import Mapping
from copy import deepcopy
from typing import Any
from urllib.parse import quote

from ._api import Api, ThumbwheelError, is_transient
from ._buffer import logger
from ._json import Fields, snapshot

_REFRESH_SECONDS = 3
_MISSING: Any = object()


def _named(variables: Mapping[str, Any], name: str) -> Any:
    if name in variables:
        return variables[name]
    return next((value for key, value in variables.items() if key.lower() == name.lower()), _MISSING)


def _member(value: Any, key: str) -> Any:
    if isinstance(value, list) and key.isdecimal() and int(key) < len(value):
        return value[int(key)]
    return value.get(key, _MISSING) if isinstance(value, dict) else _MISSING


def _is_messages(value: object) -> bool:
    items = value if isinstance(value, list) else []
    return bool(items) and all(isinstance(item, dict) and "role" in item for item in items)


def _text_of(value: object) -> str:
    """As a run writes a value into a prompt, where 2.0 is 2."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class Prompt:
    """One version of an app's prompt. `system_prompt` and `prompt` are as they are written."""

    def __init__(self, data: Fields) -> None:
        self._data = data
        self.app: str = data["app"]
        self.version: int = data["version"]
        self.model: str = data["model"]
        self.system_prompt: str | None = data["systemPrompt"]
        self.prompt: str | None = data["prompt"]

    @property
    def log_fields(self) -> dict[str, Any]:
        """For `log`, `trace` or `wrap`, so that logs name this version."""
        return {"app": self.app, "version": self.version}

    def fill(self, /, **given: object) -> dict[str, Any]:
        """The arguments that a run would give `chat.completions.create` for a case with these columns.

        `input` may be chat messages.
        """
        data, title = self._data, f"{self.app} v{self.version}"
        if data["unfillable"]:
            raise ValueError(f"{title} cannot be filled here. {data['unfillable']}")
        variables = {name: snapshot(value) for name, value in given.items()}
        inputs = (_named(variables, name) for name in data["inputNames"])
        asked = next((value for value in inputs if value is not _MISSING), _MISSING)
        for name in data["inputNames"]:
            if _named(variables, name) is _MISSING:
                variables[name] = asked

        def text_of_part(part: str | Fields) -> str:
            if isinstance(part, str):
                return part
            name, *path = part["variable"].split(".")
            value = _named(variables, name)
            for key in path:
                value = _member(value, key)
            if "default" in part and (value is False or value in (_MISSING, None, "", [])):
                return str(part["default"])
            if value is _MISSING:
                raise ValueError(f'{title} needs the variable "{part["variable"]}".')
            return _text_of(value)

        def filled(messages: list[Fields]) -> list[Fields]:
            return [
                {"role": it["role"], "content": "".join(map(text_of_part, it["parts"]))} for it in messages
            ]

        question: Any = asked if data["takesMessages"] and _is_messages(asked) else filled(data["question"])
        extra = {"extra_body": data["extraBody"]} if data["extraBody"] else {}
        messages = [*filled(data["opening"]), *question]
        return {"model": self.model, "messages": messages, **deepcopy({**data["settings"], **extra})}


class Prompts:
    """The prompts that have been fetched. A server that is away costs an app only its next release."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._kept: dict[str, tuple[Prompt, float]] = {}

    def get(self, name: str, max_age: float) -> Prompt:
        path = f"/prompts/{quote(name, safe='')}"
        if name not in self._kept:
            prompt = Prompt(self._api.request("GET", path))
        else:
            prompt, asked_at = self._kept[name]
            if time.monotonic() - asked_at < max_age:
                return prompt
            # Other threads go on with this copy meanwhile.
            self._kept[name] = (prompt, time.monotonic())
            try:
                prompt = Prompt(self._api.request("GET", path, tries=1, timeout=_REFRESH_SECONDS))
            except ThumbwheelError as error:
                if not is_transient(error):
                    self._kept[name] = (prompt, asked_at)
                    raise
                logger.warning("Thumbwheel goes on with v%s of %s. %s", prompt.version, name, error)
        self._kept[name] = (prompt, time.monotonic())
        return prompt
