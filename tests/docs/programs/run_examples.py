"""Runs each file that is named, with what the manual's examples leave to the reader, and names those that fail."""

import runpy
import sys

from openai import OpenAI
from thumbwheel import Thumbwheel, step

question = "Can I get a refund?"
given = {
    "OpenAI": OpenAI,
    "step": step,
    "thumbwheel": Thumbwheel("default"),
    "question": question,
    "questions": [question],
    "answer": "No.",
    "user_id": "user-1",
    "response": {"events": [{"chunk": {"bytes": "Tm8u"}}]},
    "ask": lambda _: "No.",
    "search": lambda _: ["Refunds take 30 days."],
    "write": lambda *_: "No.",
    "reply": lambda _: None,
    "tutor": lambda _: "-3",
}

for file in sys.argv[1:]:
    try:
        for name, value in runpy.run_path(file, given).items():
            if name.startswith("test_"):
                value()
    except Exception as error:
        print(f"{file}: {error}", file=sys.stderr)
