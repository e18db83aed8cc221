import base64
import json
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from thumbwheel import Thumbwheel, bedrock_log


def stream(events: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """As boto3 gives them: with bytes and datetimes, and a fault raised."""
    for event in events:
        if "throttlingException" in event:
            raise RuntimeError(event["throttlingException"]["message"])
        if "bytes" in event.get("chunk", {}):
            yield {"chunk": {"bytes": base64.b64decode(event["chunk"]["bytes"])}}
        elif time := event.get("trace", {}).get("eventTime"):
            yield {"trace": {**event["trace"], "eventTime": datetime.fromisoformat(f"{time[:23]}+00:00")}}
        else:
            yield event


thumbwheel = Thumbwheel()
for name, events in json.loads(Path("streams.json").read_text()).items():
    thumbwheel.log(**bedrock_log({"completion": stream(events)}, id=f"live-{name}", input=name))
    thumbwheel.log(**bedrock_log({"request": {"inputText": name}, "events": events}, id=f"saved-{name}"))
thumbwheel.flush()
