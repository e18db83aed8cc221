import hashlib
import json
import uuid
from dataclasses import asdict, dataclass
from pathlib import Path

from ._buffer import logger


@dataclass
class CachedReply:
    content_type: str
    body: str
    latency_ms: int


def cache_file(folder: Path, key: object) -> Path:
    return folder / f"{hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()}.json"


def read_cached(file: Path) -> CachedReply | None:
    """A file that is missing or damaged is a miss."""
    try:
        return CachedReply(**json.loads(file.read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def write_cached(file: Path, reply: CachedReply) -> None:
    draft = file.with_suffix(f".{uuid.uuid4()}")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(json.dumps(asdict(reply)).encode())
        draft.replace(file)
    except OSError as error:
        logger.warning("Thumbwheel could not cache a reply: %s", error)
