import { UserError } from "../../../shared/errors.ts";
import { LIMITS, MB } from "../../../shared/limits.ts";
import { groupBy } from "../../db/queries.ts";
import { bytesOf } from "../../logs/ingest/accept.ts";
import { withCosts } from "../../models/step-costs.ts";
import { isWorthALog } from "./conventions.ts";
import type { Span } from "./spans.ts";
import type { TracePart } from "./tables.ts";
import { serviceOf, stepOfSpan } from "./to-step.ts";

/** What one request has brought of one trace. */
export interface Arrival {
  traceId: string;
  part: TracePart;
  bytes: number;
  isWorthALog: boolean;
}

/** Each trace gets a copy of its resource, so a small request could otherwise fill the disk. */
const MOST_BYTES_STORED = 8 * LIMITS.requestBytes;

export async function arrivalsOf(spans: Span[]): Promise<Arrival[]> {
  const arrivals: Arrival[] = [];
  let total = 0;
  for (const [traceId, own] of groupBy(spans, (span) => span.traceId)) {
    const part = {
      steps: await withCosts(own.map(stepOfSpan)),
      resources: Object.fromEntries(own.map((span) => [serviceOf(span), span.resource])),
    };
    const bytes = bytesOf(part);
    total += bytes;
    if (total > MOST_BYTES_STORED) {
      throw new UserError(
        `These traces come to more than ${MOST_BYTES_STORED / MB} MB, each with its resource. Send fewer at a time.`,
        "too_large",
      );
    }
    arrivals.push({ traceId, part, bytes, isWorthALog: own.some(isWorthALog) });
  }
  return arrivals;
}
