"""Send logs and runs from Python to a Thumbwheel server."""

from ._api import ThumbwheelError
from ._bedrock import bedrock_log
from ._client import LogLink, Thumbwheel, Trace
from ._evaluation import Evaluation, Result
from ._map import amap, map
from ._prompt import Prompt
from ._scorers import Answer, Case, Scorer, ScorerOutput
from ._steps import Step, step

__all__ = [
    "Answer",
    "Case",
    "Evaluation",
    "LogLink",
    "Prompt",
    "Result",
    "Scorer",
    "ScorerOutput",
    "Step",
    "Thumbwheel",
    "ThumbwheelError",
    "Trace",
    "amap",
    "bedrock_log",
    "map",
    "step",
]
