import { appSchemas } from "../../../shared/apps/app.ts";
import { suiteSchema } from "../../../shared/runs/suite.ts";
import { isRecord } from "../../../shared/values.ts";
import { suggest } from "../../base/suggest.ts";
import type { Entry } from "../conversion/entry.ts";

/** Other runners ignore these, so a file may hold a gate or a judge and still be an AI Spec. */
export const SUITE_KEYS = Object.keys(suiteSchema.shape).filter((key) => !/^(name|cases|apps)$/.test(key));

export const APP_KEYS = Object.keys(appSchemas.model.shape).filter((key) => !/^(name|provider)$/.test(key));

const COSMETIC = ["description", "avatar", "image"];

const LEVELS = {
  resource: { where: 'beside "spec"', keys: ["apiVersion", "kind", "metadata", "spec", "status"] },
  app: { where: 'beside "assistants"', keys: ["name", "assistants", "tests", ...COSMETIC, ...SUITE_KEYS] },
  assistant: {
    where: "in an assistant",
    keys: ["id", "name", "provider", "type", "tests", ...COSMETIC, ...APP_KEYS],
  },
  test: { where: "in a test", keys: ["name", "description", "steps"] },
  step: { where: 'in one of a test\'s "steps"', keys: ["prompt", "expected_output"] },
};

/** Files that a server exported spell out every field, with the zero of its type where it is unset. */
export function isUnset(value: unknown): boolean {
  return isRecord(value) || Array.isArray(value) ? Object.values(value).every(isUnset) : !value;
}

/** Names each field that plays no part. The format ignores unknown fields, so none stops the run. */
export function nameOthers(entry: Entry, level: keyof typeof LEVELS): void {
  const { keys } = LEVELS[level];
  for (const [key, field] of entry.fields()) {
    if (keys.includes(key) || isUnset(field.value)) continue;
    const homes = [LEVELS.step, LEVELS.test, LEVELS.assistant, LEVELS.app, LEVELS.resource];
    const home = homes.find((other) => other.keys.includes(key));
    const whole = keys.find((known) => known.startsWith(`${key}_`));
    if (home) field.note(`"${key}" is misplaced, and is ignored. It belongs ${home.where}`);
    else noteUnsupported(field, key, suggest(whole ?? key, keys, ""));
  }
}

export function noteUnsupported(field: Entry, key: string, hint: string): void {
  const nearest = /Did you mean .*/.exec(hint)?.[0] ?? "";
  field.note(`"${key}" is not supported, and is ignored. ${nearest}`.trim());
}
