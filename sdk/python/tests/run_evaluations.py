import asyncio
import json
import sys

from openai import AsyncOpenAI, OpenAI

from thumbwheel import Thumbwheel, ThumbwheelError

thumbwheel = Thumbwheel(sys.argv[1])
openai = thumbwheel.wrap(OpenAI())
cases = [
    {"question": "1 + 1", "answer": "2"},
    {"question": "5 - 8", "answer": "-3"},
    {"question": "crash", "answer": "0"},
    {"question": "huge", "answer": "0"},
    {"question": "no answer known"},
]


def ask(content):
    return {"model": "gpt-4o-mini", "messages": [{"role": "user", "content": content}]}


def careless(case):
    question = case["question"]
    if question == "crash":
        raise ValueError("no such sum")
    if question == "huge":
        return "x" * (9 * 1024 * 1024)
    with thumbwheel.trace(app="tutor", question=question):
        return openai.chat.completions.create(**ask(question)).choices[0].message.content.replace("-", "")


async def chat(content):
    async with thumbwheel.wrap(AsyncOpenAI()) as client:
        return (await client.chat.completions.create(**ask(content))).choices[0].message.content


async def careful(case):
    return await chat(case["input"])


def exact(answer):
    return None if answer.expected is None else answer.output == answer.expected


async def judged(_):
    return {"score": 0.5, "reason": await chat("judge this")}


def summary(evaluation, min_pass_rate=1):
    complaint = None
    try:
        evaluation.assert_passed(min_pass_rate)
    except AssertionError as error:
        complaint = str(error)
    alike = ("id", "version", "total", "passed", "failed", "errors", "unscored", "url")
    return {
        **{name: getattr(evaluation, name) for name in alike},
        "passRate": evaluation.pass_rate,
        "statuses": [result.status for result in evaluation.results],
        "complaint": complaint,
    }


common = {"dataset": "sums", "app": "tutor", "scorers": [exact]}
scorers = {"zero": lambda _: 0, "judged": judged, "broken": lambda _: "yes"}
seen = {
    "first": summary(thumbwheel.evaluate(**common, cases=cases, task=careless)),
    "second": summary(asyncio.run(thumbwheel.aevaluate(**common, task=careful))),
    "scored": summary(
        thumbwheel.evaluate(dataset="one", cases=["1 + 1"], task=careful, scorers=scorers, repeats=2)
    ),
    "unscored": summary(thumbwheel.evaluate(dataset="one", task=careful), 0),
}
try:
    thumbwheel.evaluate(dataset="sum", task=careful)
except ThumbwheelError as error:
    seen["missing"] = str(error)
try:
    thumbwheel.evaluate(dataset="vast", cases=["x" * (33 * 1024 * 1024)], task=careful)
except ThumbwheelError as error:
    seen["vast"] = error.code
print(json.dumps(seen))
