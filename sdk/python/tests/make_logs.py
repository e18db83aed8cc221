import asyncio
import json
import sys
import threading
import time

import thumbwheel as sdk
from thumbwheel import Thumbwheel, ThumbwheelError, step

thumbwheel = Thumbwheel(sys.argv[1], app="shop")
first = thumbwheel.log(question="Can I get a refund?", response="No.", score=0, plan="pro", user_id=42)
scores = {"polite": True, "ratio": float("inf")}
thumbwheel.log(question="Refund, please", response="Done.", score=0.9, scores=scores)

loop = {"big": 9007199254740993, "set": {1}, "nan": float("nan")}
loop["self"] = loop
thumbwheel.log(
    id="odd/one", input=loop, output="half \ud83d", usage={"prompt_tokens": 7, "completion_tokens": 2}
)
loop["big"] = "changed later"
thumbwheel.log(input="refused by the server", latency_ms=-1)
thumbwheel.log(input="x" * (9 * 1024 * 1024))


async def answer(name, wait):
    async def search(part):
        with step(f"search {part}", kind="retrieval", input=name) as found:
            await asyncio.sleep(wait)
            with step(f"rank {part}"):
                found.output = [name, part]

    with thumbwheel.trace(id=name, question=name) as trace:
        with step(f"plan {name}"):
            await sdk.amap(["a", "b"], search, concurrency=1)
        if name == "broken":
            raise RuntimeError("out of stock")
        trace.set(score=1)
        trace.output = f"answer to {name}"


async def answer_both():
    return await asyncio.gather(answer("whole", 0.02), answer("broken", 0.005), return_exceptions=True)


_, broken = asyncio.run(answer_both())

running = []
counts = []
first_three = threading.Barrier(3)


def double(number):
    running.append(number)
    counts.append(len(running))
    if number <= 3:
        first_three.wait()
    time.sleep(0.06 - 0.005 * number)
    running.remove(number)
    return 2 * number


doubled = sdk.map(range(1, 8), double, concurrency=3, progress=True)
started = []


def fail_second(number):
    started.append(number)
    if number == 2:
        raise RuntimeError("the second fails")


try:
    sdk.map([1, 2, 3], fail_second, concurrency=1)
except RuntimeError as error:
    map_error = str(error)

thumbwheel.feedback(first.id, "down", correction="Yes.", user_id=42)
thumbwheel.flag(first.id, "rude")

try:
    thumbwheel.list_logs(filter="score <")
except ThumbwheelError as error:
    bad_filter = [error.status, error.code]

seen = {
    "first": vars(first),
    "broken": str(broken),
    "map": {"doubled": doubled, "mostRunning": max(counts), "started": started, "mapError": map_error},
    "low": thumbwheel.list_logs(filter='score < 0.5 and "refund" in input'),
    "found": len(thumbwheel.list_logs(q="refund")),
    "limited": len(thumbwheel.list_logs(limit=2)),
    "badFilter": bad_filter,
    "odd": thumbwheel.get_log("odd/one"),
    "token": thumbwheel.feedback_token(first.id, "ada"),
    "dropped": thumbwheel.dropped,
}
print(json.dumps(seen))
