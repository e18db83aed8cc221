import json
import os
from typing import Any
from urllib.request import Request, urlopen

from openai import OpenAI

from thumbwheel import Thumbwheel

url = os.environ["THUMBWHEEL_URL"]
served = OpenAI(base_url=f"{url}/v1", api_key="none")
thumbwheel = Thumbwheel(url=os.environ["RELAY_URL"])
variables = {"Level": 5.0, "student": {"name": "Zoë", "marks": [1, True]}}
request: dict[str, Any] = {
    "model": "tutor",
    "messages": [{"role": "user", "content": "{{ 2 }} + 2"}],
    "extra_body": {"variables": variables},
}
seen: dict[str, Any] = {"models": [model.id for model in served.models.list()]}

prompt = thumbwheel.prompt("tutor@production")
seen["answer"] = served.chat.completions.create(**request).choices[0].message.content
direct = thumbwheel.wrap(OpenAI(), **prompt.log_fields)
direct.chat.completions.create(**prompt.fill(input="{{ 2 }} + 2", **variables))
thumbwheel.flush()

urlopen(Request(f"{url}/api/projects/default/apps/tutor/labels/production/rollback", method="POST")).close()
chunks: Any = served.chat.completions.create(**request, stream=True)
seen["afterRollback"] = "".join(chunk.choices[0].delta.content or "" for chunk in chunks)

# The relay answers for the second fetch, and is away for the third.
seen["versions"] = [thumbwheel.prompt("tutor@production", max_age=age).version for age in (60, 0, 0)]

seen["faults"] = []
for unfit in (prompt, Thumbwheel().prompt("looping")):
    try:
        unfit.fill(input="1")
    except ValueError as error:
        seen["faults"].append(str(error))
print(json.dumps(seen))
