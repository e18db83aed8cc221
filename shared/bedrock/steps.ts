import type { Step } from "../logs/step.ts";
import { canonicalJson, isRecord, textOf, valueAt } from "../values.ts";
import { actionOf, documentOf, type Fields, fieldsAt, listIn, parsed, timeOf } from "./values.ts";

/** The stages around the agent's main loop. Each is a step, with its model call inside. */
const STAGES = new Map([
  ["preProcessingTrace", "pre-processing"],
  ["postProcessingTrace", "post-processing"],
]);

type Place = Pick<Step, "parentId" | "startedAt">;

/** Pairs the start of each thing that an agent did with its end, as the trace events come. */
export class AgentSteps {
  readonly steps: Step[] = [];
  /** The last answer of the agent that was invoked, rather than of a collaborator. */
  answer: string | undefined;
  failure: string | undefined;
  latencyMs: number | undefined;
  /** Steps that have not ended, oldest first, by what they are and their `traceId`. */
  readonly #open: Map<string, Step[]> = new Map();
  /** The latest call to each collaborator, by its ARN. */
  readonly #collaborators: Map<unknown, Step> = new Map();

  add(event: Fields): void {
    const chain = listIn(event.callerChain);
    const caller = chain.length > 1 ? this.#collaborators.get(chain.at(-1)?.agentAliasArn) : undefined;
    const place = { parentId: caller?.id, startedAt: timeOf(event.eventTime) };
    for (const [member, trace] of Object.entries(fieldsAt(event, "trace"))) {
      if (!isRecord(trace)) continue;
      if (member === "failureTrace") this.#fail(trace, place, chain.length <= 1);
      else if (member === "guardrailTrace") {
        const { traceId, metadata, ...output } = trace;
        this.steps.push({ kind: "other", name: "guardrail", ...place, output });
      } else this.#addPart(STAGES.get(member), trace, place, chain.length <= 1);
    }
  }

  /** The actions that the agent hands back for the app to carry out. With tracing on, they are steps already. */
  addHandedBack(control: Fields): void {
    const unanswered = [...this.#open.values()]
      .flat()
      .map(({ name, input }) => canonicalJson({ name, input }));
    for (const { functionInvocationInput, apiInvocationInput } of listIn(control.invocationInputs)) {
      const call = functionInvocationInput ?? apiInvocationInput;
      if (!isRecord(call) || unanswered.includes(canonicalJson(actionOf(call)))) continue;
      this.steps.push({ kind: "tool", ...actionOf(call) });
    }
  }

  #begin(key: string, step: Step): Step {
    this.steps.push(step);
    this.#open.set(key, [...(this.#open.get(key) ?? []), step]);
    return step;
  }

  #end(key: string, { metadata }: Fields, output: unknown): Step | undefined {
    const step = this.#open.get(key)?.shift();
    const latencyMs = valueAt(metadata, "totalTimeMs");
    return step && Object.assign(step, { output }, typeof latencyMs === "number" && { latencyMs });
  }

  #fail({ failureReason }: Fields, place: Place, isOwn: boolean): void {
    const error = textOf(failureReason) || "The agent failed, and gave no reason.";
    this.steps.push({ kind: "other", name: "failure", ...place, error });
    if (isOwn) this.failure = error;
  }

  #addPart(stage: string | undefined, trace: Fields, place: Place, isOwn: boolean): void {
    const { modelInvocationInput, modelInvocationOutput, rationale, invocationInput, observation } = trace;
    if (isRecord(modelInvocationInput)) this.#beginModelCall(stage, modelInvocationInput, place);
    if (isRecord(modelInvocationOutput)) this.#endModelCall(stage, modelInvocationOutput, place);
    if (isRecord(rationale))
      this.steps.push({ kind: "other", name: "rationale", ...place, output: rationale.text });
    if (isRecord(invocationInput)) this.#invoke(invocationInput, place);
    if (isRecord(observation)) this.#observe(observation, place, isOwn);
  }

  #beginModelCall(stage: string | undefined, { traceId, text, foundationModel }: Fields, place: Place): void {
    const id = `${textOf(traceId)}:${this.steps.length}`;
    if (stage) this.#begin(`stage ${textOf(traceId)}`, { kind: "other", name: stage, id, ...place });
    const name = textOf(foundationModel) || "model";
    const parentId = stage ? id : place.parentId;
    this.#begin(`model ${textOf(traceId)}`, { kind: "model", name, ...place, parentId, input: parsed(text) });
  }

  #endModelCall(stage: string | undefined, reply: Fields, place: Place): void {
    const key = `model ${textOf(reply.traceId)}`;
    if (!this.#open.get(key)?.length) this.#beginModelCall(stage, { traceId: reply.traceId }, place);
    const call = this.#end(key, reply, parsed(valueAt(reply, "rawResponse.content")));
    this.#end(`stage ${textOf(reply.traceId)}`, reply, reply.parsedResponse);
    if (!call) return;
    if (call.name === "model") call.name = textOf(valueAt(call.output, "model")) || call.name;
    const count = (name: string): number | null => {
      const tokens = valueAt(reply, `metadata.usage.${name}`);
      return typeof tokens === "number" ? tokens : null;
    };
    if (valueAt(reply, "metadata.usage"))
      call.usage = { inputTokens: count("inputTokens"), outputTokens: count("outputTokens") };
  }

  #invoke({ traceId, ...given }: Fields, place: Place): void {
    const { actionGroupInvocationInput: action, knowledgeBaseLookupInput: lookup } = given;
    const { agentCollaboratorInvocationInput: agent, codeInterpreterInvocationInput: code } = given;
    if (isRecord(action)) {
      const attributes = { actionGroup: action.actionGroupName };
      this.#begin(`action ${textOf(traceId)}`, { kind: "tool", ...actionOf(action), ...place, attributes });
    } else if (isRecord(lookup)) {
      const name = `knowledge base ${textOf(lookup.knowledgeBaseId)}`.trim();
      this.#begin(`lookup ${textOf(traceId)}`, { kind: "retrieval", name, ...place, input: lookup.text });
    } else if (isRecord(code)) {
      this.#begin(`code ${textOf(traceId)}`, {
        kind: "tool",
        name: "code interpreter",
        ...place,
        input: code,
      });
    } else if (isRecord(agent)) {
      const name = textOf(agent.agentCollaboratorName) || "collaborator";
      const id = `${textOf(traceId)}:${this.steps.length}`;
      const step: Step = {
        kind: "tool",
        name,
        id,
        ...place,
        input: valueAt(agent, "input.text") ?? agent.input,
      };
      this.#begin(`agent ${textOf(traceId)} ${textOf(agent.agentCollaboratorName)}`, step);
      this.#collaborators.set(agent.agentCollaboratorAliasArn, step);
    }
  }

  #observe(
    { traceId, finalResponse, repromptResponse, ...given }: Fields,
    place: Place,
    isOwn: boolean,
  ): void {
    const { actionGroupInvocationOutput: action, knowledgeBaseLookupOutput: lookup } = given;
    const { agentCollaboratorInvocationOutput: agent, codeInterpreterInvocationOutput: code } = given;
    if (isRecord(action)) this.#end(`action ${textOf(traceId)}`, action, parsed(action.text));
    if (isRecord(lookup))
      this.#end(`lookup ${textOf(traceId)}`, lookup, listIn(lookup.retrievedReferences).map(documentOf));
    if (isRecord(code)) {
      const step = this.#end(`code ${textOf(traceId)}`, code, code.executionOutput);
      const error = textOf(code.executionError) || (code.executionTimeout ? "The code timed out." : "");
      if (step && error) step.error = error;
    }
    if (isRecord(agent))
      this.#end(
        `agent ${textOf(traceId)} ${textOf(agent.agentCollaboratorName)}`,
        agent,
        valueAt(agent, "output.text") ?? agent.output,
      );
    if (isRecord(repromptResponse))
      this.steps.push({ kind: "other", name: "reprompt", ...place, output: repromptResponse.text });
    if (!isRecord(finalResponse)) return;
    this.steps.push({ kind: "other", name: "answer", ...place, output: finalResponse.text });
    if (!isOwn) return;
    const latencyMs = valueAt(finalResponse, "metadata.operationTotalTimeMs");
    this.answer = textOf(finalResponse.text);
    if (typeof latencyMs === "number") this.latencyMs = latencyMs;
  }
}
