import type { AgentAttributes, Stage } from "../../../shared/apps/agent-step.ts";
import type { CaseVariables } from "../../../shared/datasets/case.ts";
import type { Step } from "../../../shared/logs/step.ts";
import type { Message } from "../../../shared/messages.ts";
import { canonicalJson, isRecord } from "../../../shared/values.ts";
import { CallError } from "../../base/calls.ts";
import type { Passage } from "../../knowledge/passages.ts";
import type { Chat } from "../../models/client.ts";
import type { ChatAnswer } from "../../models/types.ts";
import type { Fields } from "../../tools/document.ts";
import type { Conversation, Words } from "../model/conversation.ts";
import type { AppCall } from "../types.ts";
import type { Ending, Plan, Tool, Use } from "./types.ts";

const DEFAULT_STEPS = 10;
const DEFAULT_COST = 1;

/** These shape the answer that the user reads, and would break a choice or a request. */
const FOR_THE_ANSWER = ["response_format", "stop"];
const FOR_TOOLS = ["tool_choice", "parallel_tool_calls"];

interface Question<Reading> extends Pick<Chat, "dispensable" | "onText"> {
  stage: Stage;
  write: (words: Words) => Message[];
  fields?: Fields;
  /** Makes sense of the reply, and says what its step is to show of that. */
  read: (answer: ChatAnswer) => Promise<[Reading, AgentAttributes]> | [Reading, AgentAttributes];
}

/** The work towards one answer: what has been done, and what that has cost. */
export class Loop {
  readonly plan: Plan;
  readonly variables: CaseVariables;
  readonly call: AppCall;
  readonly uses: Use[] = [];
  readonly passages: Passage[] = [];
  /** The sum of its steps' times, so that a cached reply counts as long as it first took. */
  latencyMs = 0;
  readonly #conversation: Conversation;
  #cost = 0;
  #unpriced: string | undefined;

  constructor(plan: Plan, conversation: Conversation, variables: CaseVariables, call: AppCall) {
    this.plan = plan;
    this.variables = variables;
    this.#conversation = conversation;
    const step = (made: Step): void => {
      this.latencyMs += made.latencyMs ?? 0;
      this.#cost += made.cost ?? 0;
      if (made.kind === "model" && made.cost === null) this.#unpriced = made.name;
      call.step(made);
    };
    this.call = { ...call, step };
  }

  async ask<Reading>({ stage, write, fields, read, ...options }: Question<Reading>): Promise<Reading> {
    const isAnswer = !["triage", "request", "repair"].includes(stage);
    const unwanted = [...(isAnswer ? [] : FOR_THE_ANSWER), ...(fields?.tools ? [] : FOR_TOOLS)];
    const settings = Object.entries(this.#conversation.settings).filter(([key]) => !unwanted.includes(key));
    const chat = this.#conversation.chatOf(write, { ...Object.fromEntries(settings), ...fields });
    const steps: Step[] = [];
    let attributes: AgentAttributes = {};
    try {
      const step = (made: Step): number => steps.push(made);
      const answer = await this.call.models.chat({ ...chat, ...options }, { ...this.call, step });
      const [reading, shown] = await read(answer);
      attributes = shown;
      return reading;
    } finally {
      for (const step of steps)
        this.call.step({ ...step, attributes: { ...step.attributes, stage, ...attributes } });
    }
  }

  /** Ends the use of tools where a bound has been reached. */
  bound(): Ending | undefined {
    const { max_steps: steps = DEFAULT_STEPS, max_cost: cost } = this.plan.settings;
    if (cost !== undefined && this.#unpriced) {
      const fault = `A call to "${this.#unpriced}" has an unknown cost, so "max_cost" cannot be held.`;
      throw new CallError(`${fault} Add the model under "prices".`);
    }
    if (this.uses.length >= steps) return this.#stop(`The limit of ${steps} tool uses was reached.`, true);
    if (this.#cost < (cost ?? DEFAULT_COST)) return undefined;
    return this.#stop(`The limit of $${cost ?? DEFAULT_COST} was reached.`, true);
  }

  /** Uses a tool, unless that would only repeat an earlier use. Gives an ending where it cannot go on. */
  async use(tool: Tool, values: Fields, rationale: string): Promise<Ending | undefined> {
    const earlier = this.uses.findLastIndex(
      (use) => use.tool === tool && canonicalJson(use.values) === canonicalJson(values),
    );
    const mayDiffer = !tool.changesData && this.uses.slice(earlier + 1).some((use) => use.tool?.changesData);
    if (earlier >= 0 && !mayDiffer)
      return this.#stop(
        `The model asked again for the same ${tool.name} request, which was not repeated.`,
        false,
      );
    const bound = this.bound();
    if (bound) return bound;
    this.uses.push({ name: tool.name, tool, values, ...(await tool.use(values, rationale, this)) });
    return undefined;
  }

  /** Gives up on a request that its one repair has not put right. */
  giveUp(name: string, tool: Tool | undefined, values: unknown, problem: string, rationale: string): Ending {
    const error = `The request does not fit the schema: ${problem}.`;
    const attributes: AgentAttributes = { ...(rationale && { rationale }), sent: false };
    this.call.step({ kind: "tool", name, input: values, error, attributes });
    this.uses.push({
      name,
      tool,
      values: isRecord(values) ? values : {},
      failed: true,
      result: `Not sent. ${error}`,
    });
    return { action: "answer" };
  }

  #stop(reason: string, stopped: boolean): Ending {
    this.call.step({ kind: "other", name: "stopped", output: reason });
    return { action: "answer", stopped };
  }
}
