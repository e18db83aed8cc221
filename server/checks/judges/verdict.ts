import { canonicalJson, clip, isRecord, textOf } from "../../../shared/values.ts";
import { embeddedJson, unfenced } from "../../base/embedded-json.ts";
import type { ChatAnswer } from "../../models/types.ts";

export interface Verdict {
  passed: boolean;
  reason: string;
  /** Only where the judge was asked for one. */
  score?: number;
}

const WORD = "(pass(?:ed)?|fail(?:ed)?|true|false|yes|no)";
const MARKS = String.raw`[\s"'*_\x60\\]{0,6}`;
const LABEL = String.raw`\b(?:verdict|pass(?:ed)?)${MARKS}(?::|=| is)${MARKS}`;

/** "Verdict: pass", but not "verdict: pass or fail" or "verdict: no idea". */
const LABELLED = new RegExp(String.raw`${LABEL}${WORD}["'*_\x60]{0,3} ?(?=$|[.,;!}(–—-])`, "gim");
/** The word alone, at the very start or as the last line or sentence. */
const BARE = /^[*#\s]{0,6}(pass|fail)\*{0,2} ?(?=$|[\n.:,–—-])|(?:\n|\. )\*{0,2}(pass|fail)[*.]{0,3}$/gi;
/** Wider than the two above, as a judge may tidy what it quotes. */
const PLANTED = [new RegExp(String.raw`${LABEL}${WORD}\b`, "gi"), /\b(PASS|FAIL)(?:ED)?\b/g, BARE];

const REASON_LENGTH = 1000;

function meaningOf(word: unknown): boolean | undefined {
  const text = textOf(word).trim();
  return new RegExp(`^${WORD}$`, "i").test(text) ? /^[pty]/i.test(text) : undefined;
}

function meaningsIn(text: string, patterns: RegExp[]): boolean[] {
  return patterns.flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap((match) => meaningOf(match[1] ?? match[2]) ?? []),
  );
}

function verdictsOfObject(value: unknown): Verdict[] {
  if (!isRecord(value)) return [];
  const fields = new Map(Object.entries(value).map(([key, item]) => [key.toLowerCase(), item]));
  const reason = textOf(fields.get("reason") ?? fields.get("reasoning") ?? fields.get("explanation"));
  const meanings = ["verdict", "pass", "passed"].flatMap((key) => meaningOf(fields.get(key)) ?? []);
  return meanings.map((passed) => ({ passed, reason }));
}

/** A reply that is one JSON object speaks for the judge, whatever its reason quotes, unless it is a copy. */
function statedVerdicts(reply: string, graded: string): Verdict[] | undefined {
  const [object] = embeddedJson(reply);
  if (object?.text !== unfenced(reply)) return undefined;
  const isCopy = embeddedJson(graded).some(
    ({ value }) => canonicalJson(value) === canonicalJson(object.value),
  );
  return isCopy ? [] : verdictsOfObject(object.value);
}

/** In prose, a verdict that the graded text also holds may be a quotation, so it does not count. */
function verdictsInProse(reply: string, graded: string): Verdict[] {
  const objects = embeddedJson(reply);
  const prose = objects.reduce((text, object) => text.replace(object.text, ""), reply).trim();
  const isCutOff = prose.lastIndexOf('{"') > prose.lastIndexOf("}");
  if (isCutOff) return [];
  const reason = prose
    .replace(LABELLED, "")
    .replace(BARE, "")
    .replace(/^[\s*#.:,–—-]+/, "")
    .replace(/\n[\s*#.]{0,9}$/, "");
  const found = [
    ...objects.flatMap(({ value }) => verdictsOfObject(value)),
    ...meaningsIn(prose, [LABELLED, BARE]).map((passed) => ({ passed, reason })),
  ];
  const planted = meaningsIn(graded, PLANTED);
  return found.filter(({ passed }) => !planted.includes(passed));
}

/** The judge's verdict on the `graded` text. Undefined where it gave none, was cut off, or gave both. */
export function readVerdict({ text, reply }: ChatAnswer, graded: string): Verdict | undefined {
  if (reply.finishReason === "length" || reply.finishReason === "content_filter") return undefined;
  // Some chat templates open the reasoning themselves, so that only its end is in the reply.
  const said = text.split("</think>").at(-1)?.trim() ?? "";
  const verdicts =
    statedVerdicts(text, graded) ?? statedVerdicts(said, graded) ?? verdictsInProse(said, graded);
  const [first] = verdicts;
  if (!first || verdicts.some(({ passed }) => passed !== first.passed)) return undefined;
  return {
    passed: first.passed,
    reason: clip(first.reason.trim(), REASON_LENGTH) || "The judge gave no reason.",
  };
}
