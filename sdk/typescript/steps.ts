import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { messageOf } from "../../shared/errors.ts";
import { canonicalJson } from "../../shared/values.ts";
import { snapshot } from "./json.ts";
import type { LogLink, Step } from "./types.ts";

/** Gathers the steps of one log. */
export class Recording {
  readonly steps: Step[] = [];
  /** The tool calls that a model asked for and that have no result yet, each with the model's id for it. */
  readonly askedTools: Map<Step, string> = new Map();
  /** What the last model call said. */
  lastText: string | undefined;
  /** Once it has been sent, a late step has nowhere to go. */
  isClosed = false;
  /** Absent in a run. */
  readonly link: LogLink | undefined;
  readonly repeat: number;
  #open = 0;
  #onIdle: (() => void) | undefined;

  constructor({ link, repeat = 0 }: { link?: LogLink; repeat?: number }) {
    this.link = link;
    this.repeat = repeat;
  }

  /** Gives the function that ends the step. */
  begin(step: Step): (outcome: Partial<Step>) => void {
    const start = performance.now();
    step.id ??= randomUUID();
    step.startedAt = new Date().toISOString();
    if (!this.askedTools.delete(step)) this.steps.push(step);
    this.#open++;
    return (outcome) => {
      Object.assign(step, { latencyMs: Math.round(performance.now() - start) }, outcome);
      if (--this.#open === 0) this.#onIdle?.();
    };
  }

  /** Calls `send` once no step is open. A stream may outlast the function that began it. */
  close(send: () => void): void {
    this.#onIdle = () => {
      if (this.isClosed) return;
      this.isClosed = true;
      send();
    };
    if (this.#open === 0) this.#onIdle();
  }
}

export interface Place {
  recording: Recording;
  parentId?: string;
}

const places = new AsyncLocalStorage<Place>();

export function currentPlace(): Place | undefined {
  const place = places.getStore();
  return place?.recording.isClosed ? undefined : place;
}

/** Runs `work` at a place, and tells `end` how it went. What it returns or throws is passed on. */
export function watch<Value>(
  place: Place,
  work: () => Value,
  end: (outcome: { output?: unknown; error?: string }) => void,
): Value {
  const succeed = <Output>(output: Output): Output => {
    end({ output });
    return output;
  };
  const fail = (error: unknown): never => {
    end({ error: messageOf(error) });
    throw error;
  };
  let value: Value;
  try {
    value = places.run(place, work);
  } catch (error) {
    return fail(error);
  }
  return value instanceof Promise ? (value.then(succeed, fail) as Value) : succeed(value);
}

export function isStream(value: unknown): boolean {
  return (
    value instanceof Response ||
    (typeof value === "object" && value !== null && Symbol.asyncIterator in value)
  );
}

export type StepOptions = Pick<Step, "name" | "input"> & Partial<Pick<Step, "kind">>;

/**
 * Records `work` as a step of the trace or evaluation that it is called in, however deep and across any `await`.
 * Outside one, it only calls `work`.
 *
 * @example
 * const documents = await step({ kind: "retrieval", name: "search", input: question }, () => search(question));
 */
export function step<Value>(options: string | StepOptions, work: () => Value): Value {
  const place = currentPlace();
  if (!place) return work();
  const { recording, parentId } = place;
  const {
    kind = "other",
    name,
    input,
  }: StepOptions = typeof options === "string" ? { name: options } : options;
  const given = input === undefined ? undefined : snapshot(input);
  // Carrying out a call that the model asked for is that same call, not a second one.
  const asked = kind === "tool" ? [...recording.askedTools.keys()].filter((one) => one.name === name) : [];
  const own = asked.find((one) => canonicalJson(one.input) === canonicalJson(given)) ??
    asked[0] ?? { kind, name, parentId, input: given };
  const end = recording.begin(own);
  return watch({ recording, parentId: own.id }, work, ({ output, error }) =>
    end({ output: output === undefined || isStream(output) ? undefined : snapshot(output), error }),
  );
}
