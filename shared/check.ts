import { z } from "zod";
import { nameSchema } from "./api.ts";

const text = z.union([z.string(), z.number(), z.boolean()], "expected text");
const texts = z.union([text, z.array(text).min(1)], "expected text or a list of texts");
const anyValue = z.unknown();

/** What each kind of check takes as its value. Strings in a value are templates. */
const kindValues = {
  equals: anyValue.describe(
    "The output is this value, both sides trimmed. A list accepts any one of its items.",
  ),
  contains: texts.describe("The output holds this text, in any letter case."),
  contains_any: texts.describe("The output holds at least one of these texts, in any letter case."),
  contains_all: texts.describe("The output holds every one of these texts, in any letter case."),
  regex: text.describe("This JavaScript pattern matches somewhere in the output."),
  number: texts.describe("The output's last number equals this value's last number."),
  extract: z.string().describe("A pattern. Its last match's first group is checked, and no match fails."),
};

export type CheckKind = keyof typeof kindValues;
export const CHECK_KINDS = Object.keys(kindValues) as CheckKind[];

const invertedValues = Object.fromEntries(CHECK_KINDS.map((kind) => [`not_${kind}`, kindValues[kind]])) as {
  [Kind in CheckKind as `not_${Kind}`]: (typeof kindValues)[Kind];
};

const checkFields = z
  .strictObject({
    name: nameSchema.describe("Default: the check's kind."),
    case_sensitive: z.boolean().describe("Default: false for the contains checks, true for the others."),
    ...kindValues,
    ...invertedValues,
  })
  .partial();

export type CheckDefinition = z.infer<typeof checkFields>;
export type CheckKey = CheckKind | `not_${CheckKind}`;

/** The keys that say what a check asks. `extract` counts only on its own, as otherwise it feeds the other. */
export function askingKeys(check: CheckDefinition): CheckKey[] {
  const keys = Object.keys(check).filter(
    (key): key is CheckKey => key in kindValues || key in invertedValues,
  );
  return keys.length > 1 ? keys.filter((key) => key !== "extract") : keys;
}

export const checkSchema = checkFields.superRefine((check, context) => {
  const keys = askingKeys(check);
  if (keys.length === 0) context.addIssue(`a check needs one of ${CHECK_KINDS.join(", ")}`);
  if (keys.length > 1) {
    context.addIssue(`one check cannot be both ${keys.join(" and ")}. Start each with its own "-"`);
  }
});

export type NamedCheck = CheckDefinition & { name: string };

/** Gives each check a name: its own, or else its kind, numbered when that is taken. */
export function nameChecks(checks: CheckDefinition[], taken: Iterable<string> = []): NamedCheck[] {
  const used = new Set([...taken, ...checks.flatMap((check) => check.name ?? [])]);
  return checks.map((check) => {
    if (check.name !== undefined) return { ...check, name: check.name };
    const kind = askingKeys(check)[0] ?? "check";
    let name: string = kind;
    for (let count = 2; used.has(name); count++) name = `${kind} ${count}`;
    used.add(name);
    return { name, ...check };
  });
}

export const checkListSchema = z.array(checkSchema).superRefine((checks, context) => {
  checks.forEach(({ name }, index) => {
    if (name === undefined || checks.findIndex((other) => other.name === name) === index) return;
    const message = `two checks are named "${name}". Give each its own name`;
    context.addIssue({ code: "custom", path: [index, "name"], message });
  });
});
