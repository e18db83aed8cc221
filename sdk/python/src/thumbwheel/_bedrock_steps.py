import re
from collections import defaultdict
from datetime import datetime
from typing import Any

from ._json import Fields, list_at, parsed, text_at, text_of, value_at, without_none

# The stages around the agent's main loop. Each is a step, with its model call inside.
_STAGES = {"preProcessingTrace": "pre-processing", "postProcessingTrace": "post-processing"}


def _structured(text: Any) -> Any:
    return parsed(text) if isinstance(text, str) and text.lstrip().startswith(("[", "{")) else text


def _time_of(value: object) -> str | None:
    """boto3 gives a datetime, and a saved stream has text."""
    if isinstance(value, datetime):
        return value.astimezone().isoformat()
    found = re.fullmatch(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:[\d.]+(?:Z|[+-]\d\d:\d\d))", str(value))
    return "T".join(found.groups()) if found else None


def _argument_of(given: Fields) -> Any:
    """Bedrock gives every argument as text, beside the name of its type."""
    kind, text = given.get("type"), text_at(given, "value")
    if kind == "boolean" and text.lower() in ("true", "false"):
        return text.lower() == "true"
    if kind in ("number", "integer") and re.fullmatch(r"-?\d{1,15}(\.\d+)?", text):
        return float(text) if "." in text else int(text)
    return _structured(given.get("value")) if kind in ("array", "object") else given.get("value")


def _action_of(call: Fields) -> Fields:
    """An action is a function, or an operation of an API."""
    given = list(list_at(call, "parameters"))
    for body in (value_at(call, "requestBody.content") or {}).values():
        given += body if isinstance(body, list) else list_at(body, "properties")
    verb = text_of(call.get("verb") or call.get("httpMethod")).upper()
    return {
        "name": call.get("function") or f"{verb} {text_at(call, 'apiPath')}".strip() or "action",
        "input": {text_at(one, "name"): _argument_of(one) for one in given},
    }


def _document_of(reference: Fields) -> Fields:
    place: Fields = next((one for one in reference.get("location", {}).values() if isinstance(one, dict)), {})
    return without_none(
        {
            "source": place.get("uri") or place.get("url") or place.get("id"),
            "content": value_at(reference, "content.text") or reference.get("content"),
            "metadata": reference.get("metadata"),
        }
    )


class AgentSteps:
    """Pairs the start of each thing that an agent did with its end, as the trace events come."""

    def __init__(self) -> None:
        self.steps: list[Fields] = []
        # The last answer of the agent that was invoked, rather than of a collaborator.
        self.answer: str | None = None
        self.failure: str | None = None
        self.latency_ms: int | None = None
        # Steps that have not ended, oldest first, by what they are and their traceId.
        self._open: defaultdict[tuple[object, ...], list[Fields]] = defaultdict(list)
        # The id of the latest call to each collaborator, by its ARN.
        self._collaborators: dict[object, str] = {}
        self._place: Fields = {}

    def add(self, event: Fields) -> None:
        chain = list_at(event, "callerChain")
        is_own = len(chain) <= 1
        parent = None if is_own else self._collaborators.get(chain[-1].get("agentAliasArn"))
        self._place = {"parentId": parent, "startedAt": _time_of(event.get("eventTime"))}
        for member, trace in event.get("trace", {}).items():
            if member == "failureTrace":
                error = trace.get("failureReason") or "The agent failed, and gave no reason."
                self._step("other", name="failure", error=error)
                if is_own:
                    self.failure = error
            elif member == "guardrailTrace":
                output = {key: value for key, value in trace.items() if key not in ("traceId", "metadata")}
                self._step("other", name="guardrail", output=output)
            else:
                self._add_part(_STAGES.get(member), trace, is_own)

    def add_handed_back(self, control: Fields) -> None:
        """The actions that the app is to carry out. With tracing on, they are steps already."""
        unanswered = [(one["name"], one.get("input")) for steps in self._open.values() for one in steps]
        for given in list_at(control, "invocationInputs"):
            call = given.get("functionInvocationInput") or given.get("apiInvocationInput")
            if call and tuple(_action_of(call).values()) not in unanswered:
                self.steps.append({"kind": "tool", **_action_of(call)})

    def _step(self, kind: str, key: tuple[object, ...] | None = None, **fields: Any) -> Fields:
        step = without_none({"kind": kind, **self._place, **fields})
        self.steps.append(step)
        if key:
            self._open[key].append(step)
        return step

    def _end(self, key: tuple[object, ...], reply: Fields, output: object) -> Fields:
        step = self._open[key].pop(0) if self._open[key] else {}
        step.update(without_none({"output": output, "latencyMs": value_at(reply, "metadata.totalTimeMs")}))
        return step

    def _new_id(self, trace_id: object) -> str:
        return f"{text_of(trace_id)}:{len(self.steps)}"

    def _add_part(self, stage: str | None, trace: Fields, is_own: bool) -> None:
        if "modelInvocationInput" in trace:
            self._begin_model_call(stage, trace["modelInvocationInput"])
        if "modelInvocationOutput" in trace:
            self._end_model_call(stage, trace["modelInvocationOutput"])
        if "rationale" in trace:
            self._step("other", name="rationale", output=value_at(trace, "rationale.text"))
        if "invocationInput" in trace:
            self._invoke(trace["invocationInput"])
        if "observation" in trace:
            self._observe(trace["observation"], is_own)

    def _begin_model_call(self, stage: str | None, call: Fields) -> None:
        trace_id, parent = call.get("traceId"), self._place["parentId"]
        if stage:
            parent = self._step("other", ("stage", trace_id), name=stage, id=self._new_id(trace_id))["id"]
        name, given = call.get("foundationModel") or "model", _structured(call.get("text"))
        self._step("model", ("model", trace_id), name=name, parentId=parent, input=given)

    def _end_model_call(self, stage: str | None, reply: Fields) -> None:
        trace_id = reply.get("traceId")
        if not self._open["model", trace_id]:
            self._begin_model_call(stage, {"traceId": trace_id})
        call = self._end(("model", trace_id), reply, _structured(value_at(reply, "rawResponse.content")))
        self._end(("stage", trace_id), reply, reply.get("parsedResponse"))
        if call["name"] == "model":
            call["name"] = text_at(call, "output.model") or "model"
        if usage := value_at(reply, "metadata.usage"):
            call["usage"] = {name: usage.get(name) for name in ("inputTokens", "outputTokens")}

    def _invoke(self, given: Fields) -> None:
        trace_id = given.get("traceId")
        if action := given.get("actionGroupInvocationInput"):
            attributes = without_none({"actionGroup": action.get("actionGroupName")})
            self._step("tool", ("action", trace_id), **_action_of(action), attributes=attributes)
        elif lookup := given.get("knowledgeBaseLookupInput"):
            name = f"knowledge base {text_at(lookup, 'knowledgeBaseId')}".strip()
            self._step("retrieval", ("lookup", trace_id), name=name, input=lookup.get("text"))
        elif code := given.get("codeInterpreterInvocationInput"):
            self._step("tool", ("code", trace_id), name="code interpreter", input=code)
        elif agent := given.get("agentCollaboratorInvocationInput"):
            called, own_id = agent.get("agentCollaboratorName"), self._new_id(trace_id)
            asked = value_at(agent, "input.text") or agent.get("input")
            self._step(
                "tool", ("agent", trace_id, called), name=called or "collaborator", id=own_id, input=asked
            )
            self._collaborators[agent.get("agentCollaboratorAliasArn")] = own_id

    def _observe(self, given: Fields, is_own: bool) -> None:
        trace_id = given.get("traceId")
        if action := given.get("actionGroupInvocationOutput"):
            self._end(("action", trace_id), action, _structured(action.get("text")))
        if lookup := given.get("knowledgeBaseLookupOutput"):
            documents = [_document_of(one) for one in list_at(lookup, "retrievedReferences")]
            self._end(("lookup", trace_id), lookup, documents)
        if code := given.get("codeInterpreterInvocationOutput"):
            step = self._end(("code", trace_id), code, code.get("executionOutput"))
            timed_out = "The code timed out." if code.get("executionTimeout") else None
            step.update(without_none({"error": code.get("executionError") or timed_out}))
        if agent := given.get("agentCollaboratorInvocationOutput"):
            said = value_at(agent, "output.text") or agent.get("output")
            self._end(("agent", trace_id, agent.get("agentCollaboratorName")), agent, said)
        if reprompt := given.get("repromptResponse"):
            self._step("other", name="reprompt", output=reprompt.get("text"))
        if final := given.get("finalResponse"):
            self._step("other", name="answer", output=final.get("text"))
            if is_own:
                self.answer = text_at(final, "text")
                self.latency_ms = value_at(final, "metadata.operationTotalTimeMs")
