import { UserError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { clip, isRecord, textOf } from "../../../shared/values.ts";

export type Attributes = Record<string, unknown>;

export interface Span {
  traceId: string;
  id: string;
  parentId: string | undefined;
  name: string;
  /** It has no parent, or serves a call from another process. */
  isEntry: boolean;
  /** Nanoseconds since 1970. */
  start: bigint | undefined;
  end: bigint | undefined;
  /** The status's message, which may be empty, where the span failed. */
  failure: string | undefined;
  attributes: Attributes;
  events: { name: string; time: string | undefined; attributes: Attributes }[];
  links: Attributes[];
  scope: string;
  resource: Attributes;
}

/** Spans that were refused, and why the first was. */
export interface Refusals {
  count: number;
  reason?: string;
}

export function refuse(refusals: Refusals, reason: string, count = 1): void {
  refusals.count += count;
  refusals.reason ??= reason;
}

/** Leaves room for the levels that a log puts around a value. */
const DEEPEST_VALUE = LIMITS.jsonDepth - 10;

function recordsAt(holder: unknown, ...keys: string[]): Attributes[] {
  const key = keys.find((key) => isRecord(holder) && (holder[key] ?? null) !== null);
  if (key === undefined || !isRecord(holder)) return [];
  const list = holder[key];
  if (Array.isArray(list) && list.every(isRecord)) return list;
  throw new UserError(`"${key}" must be a list of objects.`);
}

/** An integer that a double cannot hold stays text, and so does NaN. */
function numberOf(value: unknown, fits: (number: number) => boolean): unknown {
  return fits(Number(value)) ? Number(value) : value;
}

function plainValue(value: unknown, depth: number): unknown {
  if (!isRecord(value)) return null;
  if (depth > DEEPEST_VALUE)
    throw new UserError(`An attribute is nested deeper than ${DEEPEST_VALUE} levels.`);
  const { stringValue, boolValue, intValue, doubleValue, bytesValue, arrayValue, kvlistValue } = value;
  if (arrayValue) return recordsAt(arrayValue, "values").map((item) => plainValue(item, depth + 1));
  if (kvlistValue) return attributesOf(kvlistValue, "values", depth + 1);
  const plain = stringValue ?? boolValue ?? bytesValue ?? intValue ?? doubleValue ?? null;
  if (plain === null || typeof plain === "object") return null;
  if (plain === intValue) return numberOf(plain, Number.isSafeInteger);
  return plain === doubleValue ? numberOf(plain, Number.isFinite) : plain;
}

function attributesOf(holder: unknown, list = "attributes", depth = 0): Attributes {
  return Object.fromEntries(
    recordsAt(holder, list).map(({ key, value }) => [textOf(key), plainValue(value, depth)]),
  );
}

/** In lower-case hex. Undefined unless it has that many bytes, not all of them zero. */
function idOf(given: unknown, bytes: number): string | undefined {
  if (typeof given !== "string") return undefined;
  const isBase64 = given.endsWith("=");
  const hex = isBase64 ? Buffer.from(given, "base64").toString("hex") : given.toLowerCase();
  return hex.length === 2 * bytes && /^[\da-f]+$/.test(hex) && /[^0]/.test(hex) ? hex : undefined;
}

function nanosOf(given: unknown): bigint | undefined {
  return /^[1-9]\d{0,19}$/.test(textOf(given)) ? BigInt(textOf(given)) : undefined;
}

/** To the microsecond, so that quick steps keep their order. */
export function timeOf(nanos: bigint | undefined): string | undefined {
  if (nanos === undefined) return undefined;
  const micros = String((nanos / 1000n) % 1000n).padStart(3, "0");
  return new Date(Number(nanos / 1_000_000n)).toISOString().replace("Z", `${micros}Z`);
}

function spanOf(sent: Attributes, scope: string, resource: Attributes): Span {
  const [traceId, id] = [idOf(sent.traceId, 16), idOf(sent.spanId, 8)];
  if (!traceId) throw new UserError("Its traceId must be 32 hex digits, not all zero.");
  if (!id) throw new UserError("Its spanId must be 16 hex digits, not all zero.");
  const parentId = idOf(sent.parentSpanId, 8);
  const status = isRecord(sent.status) ? sent.status : {};
  return {
    traceId,
    id,
    parentId,
    name: textOf(sent.name),
    isEntry: !parentId || sent.kind === 2 || sent.kind === "SPAN_KIND_SERVER",
    start: nanosOf(sent.startTimeUnixNano),
    end: nanosOf(sent.endTimeUnixNano),
    failure: status.code === 2 || status.code === "STATUS_CODE_ERROR" ? textOf(status.message) : undefined,
    attributes: attributesOf(sent),
    events: recordsAt(sent, "events").map((event) => ({
      name: textOf(event.name),
      time: timeOf(nanosOf(event.timeUnixNano)),
      attributes: attributesOf(event),
    })),
    links: recordsAt(sent, "links").map((link) => ({
      traceId: idOf(link.traceId, 16),
      spanId: idOf(link.spanId, 8),
      attributes: attributesOf(link),
    })),
    scope,
    resource,
  };
}

/** The spans of an export request. Grafana Tempo's files have the same shape under the protocol's earlier names. */
export function readSpans(request: unknown, refusals: Refusals): Span[] {
  if (!isRecord(request)) throw new UserError('Send the spans in an object: { "resourceSpans": […] }.');
  const spans: Span[] = [];
  for (const ofResource of recordsAt(request, "resourceSpans", "batches")) {
    const resource = attributesOf(ofResource.resource);
    for (const ofScope of recordsAt(ofResource, "scopeSpans", "instrumentationLibrarySpans")) {
      const scope = ofScope.scope ?? ofScope.instrumentationLibrary;
      for (const sent of recordsAt(ofScope, "spans")) {
        try {
          spans.push(spanOf(sent, isRecord(scope) ? textOf(scope.name) : "", resource));
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
          refuse(refusals, `The span "${clip(textOf(sent.name), 80)}" cannot be read. ${error.message}`);
        }
      }
    }
  }
  return spans;
}
