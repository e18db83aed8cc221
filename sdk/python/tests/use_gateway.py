"""Calls through the gateway with OpenAI's own client, and prints what it got. Argument: the model."""

import json
import os
import sys
from typing import Any

from openai import OpenAI, RateLimitError
from openai.types.chat import ChatCompletionFunctionToolParam

model = sys.argv[1]
client = OpenAI(
    base_url=f"{os.environ['THUMBWHEEL_URL']}/v1",
    api_key="unused",
    default_headers={"x-thumbwheel-user": "ada"},
    max_retries=0,
)
tools: list[ChatCompletionFunctionToolParam] = [{"type": "function", "function": {"name": "weather"}}]
got: dict[str, Any] = {}

raw = client.chat.completions.with_raw_response.create(
    model=model, messages=[{"role": "user", "content": "Hi"}]
)
got["whole"] = raw.parse().choices[0].message.content
got["logId"] = raw.headers["x-thumbwheel-log-id"]

chunks = client.chat.completions.create(
    model=model, messages=[{"role": "user", "content": "Weather?"}], tools=tools, stream=True
)
deltas = [choice.delta for chunk in chunks for choice in chunk.choices]
got["streamed"] = "".join(delta.content or "" for delta in deltas)
got["arguments"] = [
    "".join(
        call.function.arguments or ""
        for delta in deltas
        for call in delta.tool_calls or []
        if call.index == index and call.function
    )
    for index in (0, 1)
]

got["response"] = client.responses.create(model=model, input="Note it").output_text
got["events"] = [event.type for event in client.responses.create(model=model, input="Note it", stream=True)]
got["vector"] = client.embeddings.create(model=model, input="Hi").data[0].embedding

try:
    client.chat.completions.create(model=model, messages=[{"role": "user", "content": "refuse"}])
except RateLimitError as error:
    got["refused"] = [error.code, error.response.headers["retry-after"]]

print(json.dumps(got))
