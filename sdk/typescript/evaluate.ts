import { execFile } from "node:child_process";
import { createHash, randomBytes, randomUUID } from "node:crypto";
import { messageOf } from "../../shared/errors.ts";
import { type Api, ThumbwheelError } from "./api.ts";
import { type Evaluation, evaluationOf, type Result, type RunTotals } from "./evaluation.ts";
import { snapshot } from "./json.ts";
import { type MapOptions, map } from "./map.ts";
import { type Answer, applyScorer, type Case, type Scorer } from "./scorers.ts";
import { Recording, watch } from "./steps.ts";
import type { Score, Step } from "./types.ts";

export interface EvaluateOptions<Columns, Output> extends MapOptions {
  /** A stored dataset, or the one to keep `cases` in. */
  dataset: string;
  /** As in a suite's own list, such as `{ input, expected }` or `{ question, answer }`. */
  cases?: Columns[];
  /** The function under test. */
  task: (item: Case<Columns>, context: { repeat: number }) => Output | Promise<Output>;
  /** By name, or a list of named functions. With none, the answers await review. */
  scorers?: Record<string, Scorer<Columns, Output>> | Scorer<Columns, Output>[];
  /** Default: the function's name. */
  app?: string;
  /** Any text. A change to it, or to the function's own code, makes a new version. */
  version?: string | number;
  /** What the dashboard calls the run. */
  name?: string;
  repeats?: number;
  /** The model with which the server applies a case's own judge check. */
  judge?: string;
  /** The side that wins where a case has changed both in `cases`, which is `file`, and in the dashboard. */
  prefer?: "file" | "database";
}

interface Pending {
  position: number;
  case: { id: string; input: unknown; expected: unknown; turns: unknown[] };
  variables: unknown;
  repeats: number[];
}

interface Attempt {
  output?: unknown;
  error?: string;
  steps?: Step[];
  scores?: Score[];
  latencyMs?: number;
}

const HEARTBEAT_MS = 3000;
/** Answers cost money, so a restart of the server is waited out. It may also be asking a judge. */
const PATIENT = { tries: 8, timeoutMs: 600_000 };

function fingerprint(code: unknown): string {
  return createHash("sha256").update(String(code).replaceAll("\r\n", "\n")).digest("hex").slice(0, 16);
}

function gitCommit(): Promise<string | null> {
  return new Promise((done) =>
    execFile("git", ["rev-parse", "HEAD"], (error, stdout) => done(error ? null : stdout.trim())),
  );
}

export async function evaluate<Columns, Output>(
  api: Api,
  options: EvaluateOptions<Columns, Output>,
): Promise<Evaluation> {
  const { task, dataset, cases, name, repeats, concurrency, judge, prefer, scorers: given = {} } = options;
  if (typeof task !== "function") throw new TypeError('evaluate needs a "task": the function under test.');
  const scorers = Array.isArray(given)
    ? given.map((scorer, index) => [scorer.name || `scorer ${index + 1}`, scorer] as const)
    : Object.entries(given);
  const path = `/runs/${randomBytes(6).toString("hex")}`;
  const runner = randomUUID();

  async function attempt(pending: Pending, repeat: number): Promise<Attempt> {
    if (pending.case.turns.length > 0) return { error: "This case has turns, which only a suite can play." };
    // Each gets a copy, so that none can change what the next one sees.
    const variables = (): Case<Columns> => structuredClone(pending.variables) as Case<Columns>;
    const recording = new Recording({ repeat });
    const { steps } = recording;
    const start = performance.now();
    let output: Output;
    try {
      output = await watch(
        { recording },
        () => task(variables(), { repeat }),
        () => {},
      );
      if (output === undefined) throw new Error("The task returned nothing. Return the answer.");
    } catch (error) {
      return { error: messageOf(error), steps };
    }
    const cachedMs = steps.reduce((sum, step) => sum + ((step.cached && step.latencyMs) || 0), 0);
    const made = {
      output: snapshot(output),
      steps,
      latencyMs: Math.round(performance.now() - start) + cachedMs,
    };
    const scores: Score[] = [];
    for (const [check, scorer] of scorers) {
      const item = variables();
      const answer = {
        input: item.input,
        expected: item.expected,
        output,
        variables: item,
        steps: structuredClone(steps),
      } as Answer<Columns, Output>;
      scores.push(...(await applyScorer(check, () => scorer(answer), repeat)));
    }
    return { ...made, scores };
  }

  async function save(pending: Pending, repeat: number, made: Attempt): Promise<Result> {
    const { id: caseId, input, expected } = pending.case;
    const body = { runner, results: [{ caseId, position: pending.position, repeat, ...made }] };
    const { results } = await api.request<{ results: [Result] }>("POST", `${path}/results`, body, PATIENT);
    return { ...results[0], input, expected, output: made.output ?? null };
  }

  async function runOne({ pending, repeat }: { pending: Pending; repeat: number }): Promise<Result> {
    return save(pending, repeat, await attempt(pending, repeat)).catch((error: unknown) => {
      // An answer that cannot be stored is that case's error, and no reason to lose the others.
      if (!(error instanceof ThumbwheelError && (error.status === 400 || error.status === 413))) throw error;
      return save(pending, repeat, { error: error.message });
    });
  }

  const start = {
    ...{ runner, name, dataset, cases, prefer, repeats, concurrency, caseChecks: { judge } },
    app: {
      name: options.app ?? (task.name || "task"),
      definition: { function: fingerprint(task), version: options.version?.toString() },
    },
    checks: scorers.map(([check, scorer]) => ({ name: check, function: fingerprint(scorer) })),
    commit: await gitCommit(),
  };
  await api.request("PUT", path, start, { timeoutMs: PATIENT.timeoutMs });
  const tell = (route: string, fields: object): Promise<unknown> =>
    api.request("POST", path + route, { runner, ...fields }, { tries: 1 }).catch(() => {});
  const heartbeat = setInterval(() => tell("/results", { results: [] }), HEARTBEAT_MS).unref();
  try {
    const jobs = (await api.list<Pending>(`${path}/pending`, {}))
      .sort((a, b) => a.position - b.position)
      .flatMap((pending) => pending.repeats.map((repeat) => ({ pending, repeat })));
    const results = await map(jobs, runOne, options);
    const run = await api.request<RunTotals>("POST", `${path}/end`, { runner }, PATIENT);
    return evaluationOf(run, `${api.pages}/grid?runs=${run.id}`, results);
  } catch (error) {
    await tell("/end", { stopReason: messageOf(error).slice(0, 500) });
    throw error;
  } finally {
    clearInterval(heartbeat);
  }
}
