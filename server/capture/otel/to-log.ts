import { nameSchema } from "../../../shared/api.ts";
import type { Step } from "../../../shared/logs/step.ts";
import { isBlank, isRecord, textOf, valueAt } from "../../../shared/values.ts";
import type { AcceptedLog } from "../../logs/ingest/accept.ts";
import { withAskedTools } from "./asked-tools.ts";
import { factOf, isEmbedding, metadataIn } from "./conventions.ts";
import type { TracePart } from "./tables.ts";
import { StepTree } from "./tree.ts";

/** A model that a tool or a retrieval calls does work of its own, and speaks to the app rather than its user. */
const isErrand = ({ kind }: Step): boolean => kind === "tool" || kind === "retrieval";
const isChat = (step: Step): boolean => step.kind === "model" && !isEmbedding(step);
const hasReply = ({ output }: Step): boolean => valueAt(output, "message.role") !== undefined;
const startOf = ({ startedAt }: Step): number => Date.parse(startedAt ?? "") || 0;
const endOf = (step: Step): number => startOf(step) + (step.latencyMs ?? 0);

const NO_TEXT =
  "The spans hold no messages. Have the instrumentation put them there, as log records are not read: see docs/opentelemetry.md.";

function byStart(a: Step, b: Step): number {
  const [first, second] = [`${a.startedAt} ${a.id}`, `${b.startedAt} ${b.id}`];
  return first < second ? -1 : 1;
}

/**
 * Where nested spans report one model call, the innermost is the call and has its tokens. A later span can only
 * take more from the outer ones, so doing this again on its own result, with more spans, comes to the same.
 */
function countedOnce(steps: Step[]): Step[] {
  const tree = new StepTree(steps);
  const counting = steps.filter(({ usage }) => usage);
  const wrappers = tree.around(steps.filter(isChat), isErrand);
  const [repeating, summing] = [tree.around(counting, isErrand), tree.around(counting)];
  return steps.map((step) => {
    const { usage, cost, ...bare } = step;
    const counted = (step.kind === "model" ? repeating : summing).has(step) ? bare : step;
    if (step.kind !== "model" || !wrappers.has(step)) return counted;
    return { ...counted, kind: "other", name: textOf(step.attributes?.["span.name"]) || step.name };
  });
}

/** The input is the first that the app's outermost steps got, and the output is the last that they gave. */
function exchangeOf(steps: Step[], tree: StepTree): Pick<AcceptedLog, "input" | "output" | "error"> {
  const inErrands = tree.within(steps.filter(isErrand));
  const own = steps.filter((step) => !isErrand(step) && !isEmbedding(step) && !inErrands.has(step));
  const pool = own.some((step) => isChat(step) || !isBlank(step.input ?? step.output)) ? own : steps;
  const lastOf = (some: Step[]): Step | undefined =>
    tree
      .outermost(some)
      .sort((a, b) => endOf(a) - endOf(b))
      .at(-1);

  const [first] = tree.outermost(pool.filter(({ input }) => !isBlank(input)));
  const answering = lastOf(pool.filter(({ output }) => !isBlank(output)));
  const last = lastOf(pool.filter((step) => isChat(step) || !isBlank(step.input ?? step.output)));
  const error = last?.error ?? steps.find((step) => !step.parentId && step.error)?.error;
  const { input } = first ?? {};
  const isRequest = isRecord(input) && Object.keys(input).join() === "messages";
  const said = last?.error ? last : answering;
  return {
    input: isRequest ? input.messages : input,
    output: said && hasReply(said) ? valueAt(said.output, "message.content") : said?.output,
    error,
  };
}

function timingOf(steps: Step[]): Pick<AcceptedLog, "createdAt" | "latencyMs"> {
  const timed = steps.filter(({ startedAt }) => startedAt);
  if (!timed[0]) return {};
  const start = startOf(timed[0]);
  const end = timed.reduce((latest, step) => Math.max(latest, endOf(step)), start);
  return { createdAt: new Date(start).toISOString(), latencyMs: Math.round(end - start) };
}

/** The log of a trace, from all that has come of it. The order in which that came makes no difference. */
export function logOfTrace(id: string, { steps: given, resources }: TracePart): AcceptedLog {
  const steps = countedOnce(given.toSorted(byStart));
  const tree = new StepTree(steps);
  const replying = steps.filter(hasReply);
  const repeating = tree.around(replying, isErrand);

  // Of the services that a trace passes through, the app is the one that calls the model.
  const service = textOf(
    (steps.find(({ kind }) => kind === "model") ?? steps[0])?.attributes?.["service.name"],
  );
  const resource = Object.hasOwn(resources, service) ? resources[service] : undefined;
  const app = service.startsWith("unknown_service") ? undefined : nameSchema.safeParse(service).data;
  const stated = (fact: "user" | "conversation"): string | undefined =>
    factOf(steps.find(({ attributes }) => factOf(attributes, fact))?.attributes, fact)?.slice(0, 256);
  const environment = factOf(resource, "environment");
  const exchange = exchangeOf(steps, tree);
  const lacksText = steps.some(isChat) && isBlank(exchange.input) && isBlank(exchange.output);
  return {
    id,
    ...timingOf(steps),
    ...exchange,
    app,
    version: (app && textOf(resource?.["service.version"]).slice(0, 200)) || undefined,
    userId: stated("user"),
    conversationId: stated("conversation"),
    metadata: {
      ...(lacksText && { noText: NO_TEXT }),
      ...(environment && { environment }),
      ...Object.fromEntries(steps.toReversed().flatMap(({ attributes }) => metadataIn(attributes))),
      resources,
    },
    steps: withAskedTools(steps, new Set(replying.filter((step) => !repeating.has(step)))),
  };
}

/** What `logOfTrace` needs to make this log again. */
export function partInLog(log: { steps: Step[]; metadata: Record<string, unknown> | null }): TracePart {
  const resources = (log.metadata?.resources ?? {}) as TracePart["resources"];
  return { steps: log.steps.filter(({ id }) => id !== undefined), resources };
}
