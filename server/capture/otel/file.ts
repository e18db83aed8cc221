import { UserError } from "../../../shared/errors.ts";
import { plural } from "../../../shared/format.ts";
import { isRecord, valueAt } from "../../../shared/values.ts";
import { inHalves } from "../../base/batches.ts";
import { refuseTooManyRows } from "../../datasets/reading/records.ts";
import { beginsWith, type CaptureOptions, valuesIn } from "../../logs/files/captures.ts";
import { catchUpIndex } from "../../logs/search/indexing.ts";
import { operation, type Store } from "../../projects/store.ts";
import { arrivalsOf } from "./arrivals.ts";
import { isWorthALog } from "./conventions.ts";
import { type Refusals, readSpans, refuse, type Span } from "./spans.ts";
import { storeTraces } from "./store.ts";

const SPANS_AT_ONCE = 500;

/** Traces that have been read through once and found sound. */
export interface TraceFile {
  count: number;
  notes: string[];
  spans(): AsyncIterable<Span[]>;
}

function requestIn(value: unknown): unknown {
  return isRecord(value) && isRecord(value.trace) ? value.trace : value;
}

function isRequest(value: unknown): boolean {
  return ["resourceSpans", "batches.0.resource"].some(
    (path) => valueAt(requestIn(value), path) !== undefined,
  );
}

/** Undefined unless the file holds OTLP requests as JSON: one, or one to a line as a collector writes them. */
export async function openTraceFile(path: string, options: CaptureOptions): Promise<TraceFile | undefined> {
  const { name } = options;
  if (!(await beginsWith(path, options, /"(resourceSpans|batches|spanID)"\s*:/, isTraces))) return undefined;

  function isTraces(value: unknown): boolean {
    if (valueAt(value, "data.0.spans.0.spanID") === undefined) return isRequest(value);
    throw new UserError(`${name} is in Jaeger's own format. Export the traces as OTLP JSON.`);
  }

  async function* allSpans(): AsyncGenerator<Span[]> {
    for await (const { value, line } of valuesIn(path, options)) {
      const refusals: Refusals = { count: 0 };
      let spans: Span[];
      try {
        if (!isRequest(value)) throw new UserError('It has no "resourceSpans", as those before it do.');
        spans = readSpans(requestIn(value), refusals);
        if (refusals.reason) throw new UserError(refusals.reason);
      } catch (error) {
        throw error instanceof UserError ? new UserError(`${name} line ${line}: ${error.message}`) : error;
      }
      yield spans;
    }
  }

  const [all, wanted] = [new Set<string>(), new Set<string>()];
  for await (const spans of allSpans()) {
    for (const span of spans) {
      refuseTooManyRows(name, all.add(span.traceId).size);
      if (isWorthALog(span)) wanted.add(span.traceId);
    }
  }
  if (wanted.size === 0)
    throw new UserError(`${name} has no trace with an LLM span, so there is nothing to log.`);
  const others = all.size - wanted.size;
  return {
    count: wanted.size,
    notes: others > 0 ? [`Left out ${plural(others, "trace")} with no LLM span.`] : [],
    async *spans() {
      for await (const spans of allSpans()) yield spans.filter(({ traceId }) => wanted.has(traceId));
    },
  };
}

export const importSpans = operation(
  "write",
  "import-spans",
  async ({ db, project }, { spans }: { spans: Span[] }) => {
    const refusals: Refusals = { count: 0 };
    const arrivals = await arrivalsOf(spans);
    const added = await storeTraces(db, project, arrivals, refusals, { mayWait: false });
    await catchUpIndex(db);
    return { added, refusals, traces: arrivals.map(({ traceId }) => traceId) };
  },
);

/** Stores a batch at a time, joining the spans to any that their traces have already. Gives how many logs were new. */
export async function importTraces(
  store: Store,
  file: TraceFile,
  onProgress: (done: number) => void,
): Promise<number> {
  const refusals: Refusals = { count: 0 };
  const seen = new Set<string>();
  let batch: Span[] = [];
  let added = 0;
  async function flush(): Promise<void> {
    for (const stored of await inHalves(batch, (spans) => store.call(importSpans, { spans }))) {
      added += stored.added;
      if (stored.refusals.reason) refuse(refusals, stored.refusals.reason, stored.refusals.count);
      for (const traceId of stored.traces) seen.add(traceId);
    }
    onProgress(seen.size);
    batch = [];
  }
  for await (const spans of file.spans()) {
    batch = batch.concat(spans);
    if (batch.length >= SPANS_AT_ONCE) await flush();
  }
  await flush();
  if (refusals.reason) file.notes.push(`Left out ${plural(refusals.count, "span")}. ${refusals.reason}`);
  return added;
}
