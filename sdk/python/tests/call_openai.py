import asyncio
import json
import sys
from contextlib import suppress

from openai import APIError, APIStatusError, AsyncOpenAI, OpenAI

from thumbwheel import Thumbwheel, step

thumbwheel = Thumbwheel(sys.argv[1])
plain = OpenAI(max_retries=0)
openai = thumbwheel.wrap(thumbwheel.wrap(plain), user_id="ada").with_options(timeout=50)
cached = thumbwheel.wrap(plain, cache="replies")
seen = {}


def ask(content, **more):
    return {"model": "gpt-4o-mini", "messages": [{"role": "user", "content": content}], **more}


def text_of(chunks):
    return "".join(chunk.choices[0].delta.content or "" for chunk in chunks if chunk.choices)


def streamed(client, content):
    return text_of(client.chat.completions.create(**ask(content, stream=True)))


plain.chat.completions.create(**ask("not wrapped"))
raw = openai.chat.completions.with_raw_response.create(**ask("hello"))
seen["hello"] = raw.parse().choices[0].message.content
seen["logId"] = raw.headers["x-thumbwheel-log-id"]
seen["stream"] = streamed(openai, "weather")
with openai.chat.completions.create(**ask("endless", stream=True)) as endless:
    next(endless)
try:
    openai.chat.completions.create(**ask("refuse"))
except APIStatusError as error:
    seen["refused"] = error.status_code
with suppress(APIError):
    openai.chat.completions.create(**ask("hang up"))
seen["response"] = openai.responses.create(model="gpt-4o-mini", input="respond").output_text
list(openai.responses.create(model="gpt-4o-mini", input="respond slowly", stream=True))


async def with_the_async_client():
    client = thumbwheel.wrap(AsyncOpenAI(), cache="async replies")
    with thumbwheel.trace(id="agent", question="trip"), step("agent"):
        request = ask("weather")
        async with client.chat.completions.stream(**request) as stream:
            message = (await stream.get_final_completion()).choices[0].message
        with step("weather", kind="tool") as tool:
            tool.output = "sunny"
        request["messages"] += [message, {"role": "tool", "tool_call_id": "call_b", "content": "noon"}]
        await client.chat.completions.create(**request)

    with thumbwheel.trace(id="late", question="read later"):
        late = await client.chat.completions.create(**ask("weather", stream=True))
    assert text_of([chunk async for chunk in late]) == seen["stream"]


asyncio.run(with_the_async_client())

replies = [cached.chat.completions.create(**ask("count", **more)) for more in ({}, {}, {"temperature": 1})]
seen["cached"] = [reply.choices[0].message.content for reply in replies]
seen["cached"] += [streamed(cached, "cached weather") for _ in range(2)]
for _ in range(2):
    with suppress(APIError):
        cached.chat.completions.create(**ask("refuse again"))

unread = openai.chat.completions.create(**ask("never read", stream=True))
print(json.dumps(seen))
