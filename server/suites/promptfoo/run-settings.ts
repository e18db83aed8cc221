import { z } from "zod";
import { UserError } from "../../../shared/errors.ts";
import { runSettingsSchema } from "../../../shared/runs/suite.ts";
import { suggest } from "../../base/suggest.ts";
import type { Entry } from "../conversion/entry.ts";

const READ = [
  "description",
  "prompts",
  "providers",
  "targets",
  "tests",
  "scenarios",
  "defaultTest",
  "env",
  "evaluateOptions",
  "commandLineOptions",
];
/** Each would change what is run or how it is scored. */
const UNSUPPORTED = ["extensions", "redteam", "nunjucksFilters"];
const HOLDS_REFERENCES = /^(\$schema|assertionTemplates|definitions|\$defs|x-.*|[_.].*)$/;

/** Settings that leave every result as it is, and what takes their place. */
const WITHOUT_EFFECT: Record<string, string> = {
  outputPath: "Use --json, --junit, --markdown or --html",
  cache: "Use --no-cache to ask afresh",
  delay: "A server's Retry-After is heeded, and --concurrency slows a run",
  derivedMetrics: "Each check has its own total",
  sharing: "Nothing leaves this machine",
  share: "Nothing leaves this machine",
  tracing: "",
  tags: "",
  metadata: "",
  writeLatestResults: "",
  showProgressBar: "",
  progressBar: "",
  verbose: "",
  table: "",
};

function isNoted(key: string, entry: Entry): boolean {
  if (Object.hasOwn(WITHOUT_EFFECT, key))
    entry.note(`this has no effect here. ${WITHOUT_EFFECT[key]}`.trim());
  return Object.hasOwn(WITHOUT_EFFECT, key);
}

/** Names each key at the top of a config that nothing reads. promptfoo, too, runs with keys that it does not know. */
export function nameUnread(config: Entry): void {
  for (const [key, entry] of config.fields()) {
    if (READ.includes(key) || HOLDS_REFERENCES.test(key) || isNoted(key, entry)) continue;
    if (UNSUPPORTED.includes(key)) entry.refuse(`"${key}" is not supported`);
    else entry.note(`this key is not read. ${suggest(key, READ, "These are")}`);
  }
}

function gateOf(percent: unknown): object | undefined {
  if (percent === undefined || percent === "") return undefined;
  const least = z.coerce.number().min(0).max(100).safeParse(percent).data;
  if (least !== undefined) return { min_pass_rate: least / 100 };
  throw new UserError("PROMPTFOO_PASS_RATE_THRESHOLD must be a number from 0 to 100.");
}

export function runSettingsOf(config: Entry, env: Record<string, unknown>): object {
  const { concurrency, repeats } = runSettingsSchema.shape;
  const settings: Record<string, unknown> = {
    gate: gateOf(env.PROMPTFOO_PASS_RATE_THRESHOLD ?? process.env.PROMPTFOO_PASS_RATE_THRESHOLD),
  };
  for (const [key, entry] of [
    ...config.at("evaluateOptions").fields(),
    ...config.at("commandLineOptions").fields(),
  ]) {
    if (key === "maxConcurrency") settings.concurrency = entry.parse(concurrency);
    else if (key === "repeat") settings.repeats = entry.parse(repeats);
    else if (key === "timeoutMs")
      settings.timeout = (entry.parse(z.number().min(0)) ?? 0) / 1000 || undefined;
    else if (key !== "grader" && !isNoted(key, entry)) entry.refuse(`"${key}" is not supported`);
  }
  return settings;
}
