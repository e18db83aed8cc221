import { and, eq } from "drizzle-orm";
import { LIMITS, MB } from "../../../shared/limits.ts";
import type { Tx } from "../../db/types.ts";
import { type AcceptedLog, bytesOf } from "../../logs/ingest/accept.ts";
import { logTables } from "../../logs/tables.ts";
import { type Refusals, refuse } from "./spans.ts";
import { type TracePart, traceTables } from "./tables.ts";
import { partInLog } from "./to-log.ts";

/** A root span ends last, so only other services' next batches are still to come. Without one, anything may be. */
const SETTLES_MS = { withRoot: 15_000, withoutRoot: 120_000 };

export const hasRoot = ({ steps = [] }: Partial<TracePart>): boolean =>
  steps.some(({ id, parentId }) => id && !parentId);
export const fromNow = (ms: number): Date => new Date(Date.now() + ms);
export const settlesAt = (log: AcceptedLog): Date =>
  fromNow(SETTLES_MS[hasRoot(log) ? "withRoot" : "withoutRoot"]);
export const tooLarge = (traceId: string): string =>
  `The trace ${traceId} is larger than the limit of ${LIMITS.logBytes / MB} MB for a log. The spans that fit are kept.`;

export async function partOfLog(tx: Tx, projectId: number, traceId: string): Promise<TracePart | undefined> {
  const { logs } = logTables(tx);
  const [log] = await tx
    .select({ steps: logs.steps, metadata: logs.metadata })
    .from(logs)
    .where(and(eq(logs.projectId, projectId), eq(logs.id, traceId)));
  return log && partInLog(log);
}

export async function takeWaiting(tx: Tx, projectId: number, traceId: string): Promise<TracePart[]> {
  const { waitingSpans: waiting } = traceTables(tx);
  const rows = await tx
    .delete(waiting)
    .where(and(eq(waiting.projectId, projectId), eq(waiting.traceId, traceId)))
    .returning({ seq: waiting.seq, part: waiting.part });
  return rows.sort((a, b) => a.seq - b.seq).map(({ part }) => part);
}

/** The trace with the new spans that fit, or undefined where that adds nothing. The first span with an id stands. */
export function joined(
  traceId: string,
  known: TracePart = { steps: [], resources: {} },
  parts: TracePart[],
  refusals: Refusals,
): TracePart | undefined {
  const steps = new Map(known.steps.map((step) => [step.id, step]));
  const resources = new Map(Object.entries(known.resources));
  let bytes = bytesOf(known);
  for (const part of parts) {
    const others = Object.entries(part.resources).filter(([service]) => !resources.has(service));
    let bytesOfOthers = bytesOf(others);
    for (const step of part.steps) {
      if (steps.has(step.id)) continue;
      const size = bytesOf(step) + bytesOfOthers;
      if (bytes + size > LIMITS.logBytes) {
        refuse(refusals, tooLarge(traceId));
        continue;
      }
      steps.set(step.id, step);
      for (const [service, resource] of others.splice(0)) resources.set(service, resource);
      bytes += size;
      bytesOfOthers = 0;
    }
  }
  if (steps.size === known.steps.length) return undefined;
  return { steps: [...steps.values()], resources: Object.fromEntries(resources) };
}
