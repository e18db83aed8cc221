import dataclasses
import json
import math
from collections.abc import Mapping
from datetime import date, datetime
from enum import Enum
from typing import Any

Fields = dict[str, Any]

_LARGEST_EXACT = 2**53


def _plain(value: Any, ancestors: tuple[int, ...]) -> Any:
    if isinstance(value, Enum):
        return _plain(value.value, ancestors)
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, int):
        # The server would round a larger one.
        return value if abs(value) < _LARGEST_EXACT else str(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if id(value) in ancestors:
        return "[circular]"
    within = (*ancestors, id(value))
    if isinstance(value, Mapping):
        return {str(key): _plain(item, within) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_plain(item, within) for item in value]
    if isinstance(value, date):
        return (value.astimezone() if isinstance(value, datetime) else value).isoformat()
    if dataclasses.is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name), within) for field in dataclasses.fields(value)}
    if hasattr(value, "model_dump"):
        return _plain(value.model_dump(), within)
    if hasattr(value, "tolist"):
        return _plain(value.tolist(), within)
    return message_of(value) if isinstance(value, BaseException) else str(value)


def snapshot(value: object) -> Any:
    """A copy as JSON values, taken now, since an app goes on changing its own. It never raises."""
    try:
        return _plain(value, ())
    except Exception as error:
        return f"[not JSON: {message_of(error)}]"


def to_json(value: object) -> bytes:
    # Half an emoji has no UTF-8, and this writes it as the escape that JSON has for it.
    return json.dumps(snapshot(value), ensure_ascii=False, separators=(",", ":")).encode(
        errors="backslashreplace"
    )


def parsed(text: str) -> Any:
    """The value that a text spells, or else the text."""
    try:
        return json.loads(text)
    except ValueError:
        return text


def without_none(fields: Mapping[str, Any]) -> Fields:
    return {name: value for name, value in fields.items() if value is not None}


def value_at(value: Any, path: str) -> Any:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def list_at(value: Any, path: str) -> list[Any]:
    found = value_at(value, path)
    return found if isinstance(found, list) else []


def text_of(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else to_json(value).decode()


def text_at(value: Any, path: str) -> str:
    return text_of(value_at(value, path))


def message_of(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
