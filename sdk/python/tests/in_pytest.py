"""A user's own tests. The second must fail, and tests/sdk/evaluate.test.ts reads how."""

import os

from thumbwheel import Thumbwheel

thumbwheel = Thumbwheel("pytest", url=os.environ["THUMBWHEEL_URL"])


def evaluate(task):
    cases = [{"input": "a", "expected": "A"}]
    scorers = {"exact": lambda answer: answer.output == answer.expected}
    return thumbwheel.evaluate(dataset="letters", cases=cases, task=task, scorers=scorers)


def test_right():
    evaluate(lambda case: case["input"].upper()).assert_passed()


def test_wrong():
    evaluate(lambda case: case["input"].lower()).assert_passed()
