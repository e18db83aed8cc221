import { z } from "zod";
import { nameSchema } from "../api.ts";
import { transformSchema } from "../apps/app.ts";
import {
  CHECK_KINDS,
  type CheckKind,
  CODE_KINDS,
  JUDGE_KINDS,
  type JudgeKind,
  kindValues,
  PART_KINDS,
} from "./check-kinds.ts";
import { judgeChoiceSchema, judgeExampleSchema } from "./judge.ts";

const label = z.union([z.string(), z.number()], "expected text");
const labels = z.union([label, z.array(label).min(1)], "expected text or a list of texts");

const invertedValues = Object.fromEntries(CHECK_KINDS.map((kind) => [`not_${kind}`, kindValues[kind]])) as {
  [Kind in CheckKind as `not_${Kind}`]: (typeof kindValues)[Kind];
};

const options = {
  case_sensitive: z.boolean().describe("Default: false for the contains checks, true for the others."),
  trim: z.boolean().describe("With false, white space at either end counts."),
  loose: z.boolean().describe("Ignores letter case, punctuation, spacing and the words a, an and the."),
  tolerance: z.number().min(0).describe("How far the number may be from the expected one."),
  max_edits: z.number().int().min(0).describe("The most characters to insert, delete or replace."),
  tools: labels.describe("Looks only at the calls of these tools."),
  match_arguments: z
    .enum(["listed", "exact", "none"])
    .describe("Default: listed, which lets a call have further arguments."),
  top: z.number().int().min(1).describe("Looks only at this many documents of each retrieval."),
  with: z.unknown().describe("Handed to the code as `options`."),
  ...judgeChoiceSchema.shape,
  context: z.unknown().describe("Default: what was retrieved or came from tools, or the context column."),
  examples: z.array(judgeExampleSchema).describe("Reviewed answers that show the judge where the line is."),
};

const TOOL_KINDS: CheckKind[] = ["tool_called", "tool_order", "tool_sequence"];
const EDGE_KINDS: CheckKind[] = ["equals", "starts_with", "ends_with"];

/** The kinds that heed each option. Beside any other it is an error, as it would silently do nothing. */
const OPTION_KINDS: Record<keyof typeof options, CheckKind[]> = {
  case_sensitive: [
    ...EDGE_KINDS,
    "contains",
    "contains_any",
    "contains_all",
    "regex",
    "edit_distance",
    "extract",
  ],
  trim: [...EDGE_KINDS, "contains", "edit_distance"],
  loose: ["equals"],
  tolerance: ["number"],
  max_edits: ["edit_distance"],
  tools: [...TOOL_KINDS, "max_tool_calls"],
  match_arguments: TOOL_KINDS,
  top: ["retrieved"],
  with: CODE_KINDS,
  model: [...JUDGE_KINDS, "promptfoo_rubric", "similar"],
  provider: [...JUDGE_KINDS, "promptfoo_rubric", "similar"],
  votes: JUDGE_KINDS,
  attachments: JUDGE_KINDS,
  context: JUDGE_KINDS,
  examples: JUDGE_KINDS,
};

/** What other tools call a check. No likeness of spelling would lead from these to the key. */
const OTHER_NAMES = new Map(
  Object.entries({
    judge: ["llm_rubric", "rubric", "g_eval", "llm_judge"],
    correct: ["correctness", "factuality"],
    grounded: ["faithfulness", "context_faithfulness", "hallucination"],
    relevant: ["relevance", "answer_relevance"],
    relevant_context: ["context_relevance"],
    unbiased: ["bias"],
    non_toxic: ["toxicity", "toxic"],
    equals: ["exact_match"],
    edit_distance: ["levenshtein"],
    max_latency_ms: ["latency"],
    max_cost: ["cost"],
    command: ["python"],
  }).flatMap(([key, names]) => names.map((name) => [name, key] as const)),
);

const inOtherWords: z.core.$ZodErrorMap = (issue) => {
  if (
    issue.code === "invalid_type" &&
    typeof issue.input === "string" &&
    Object.hasOwn(kindValues, issue.input)
  )
    return `a check needs a value, as in "${issue.input}: …"`;
  if (issue.code !== "unrecognized_keys") return undefined;
  if (issue.keys.includes("type"))
    return 'a check has its kind as the key, as in "contains: Paris", with no "type" or "value"';
  const [typed = ""] = issue.keys;
  const key = OTHER_NAMES.get(typed.toLowerCase().replaceAll("-", "_"));
  return key && `unknown key "${typed}". Did you mean "${key}"?`;
};

const checkFields = z
  .strictObject(
    {
      name: nameSchema.describe("Default: the check's kind."),
      ...kindValues,
      ...invertedValues,
      ...options,
      threshold: z.number().describe("The check holds when its value is at least this."),
      transform: transformSchema,
      informational: z.boolean().describe("Scored and shown, but without effect on whether a case passes."),
      tags: z.array(z.string()).describe("Lets a run select this check."),
      only: z
        .strictObject({ tags: labels.optional(), ids: labels.optional() })
        .refine(({ tags, ids }) => tags !== undefined || ids !== undefined, "name some tags or ids")
        .describe("Limits the check to the cases that have one of these tags or ids."),
    },
    { error: inOtherWords },
  )
  .partial();

export type CheckDefinition = z.infer<typeof checkFields>;
export type CheckKey = CheckKind | `not_${CheckKind}`;

/** The keys that say what a check asks. A key that picks a part counts only where it feeds no other. */
export function askingKeys(check: CheckDefinition): CheckKey[] {
  const keys = Object.keys(check).filter(
    (key): key is CheckKey => Object.hasOwn(kindValues, key) || Object.hasOwn(invertedValues, key),
  );
  const asking = keys.filter((key) => !PART_KINDS.some((part) => part === key));
  return asking.length > 0 ? asking : PART_KINDS.filter((part) => part in check).slice(-1);
}

export function kindOfKey(key: CheckKey): CheckKind {
  return key.replace(/^not_/, "") as CheckKind;
}

/** A check and, for a group, every check within it. */
export function withMembers(check: CheckDefinition): CheckDefinition[] {
  const members = (check.group ?? check.not_group ?? []) as CheckDefinition[];
  return [check, ...members.flatMap(withMembers)];
}

/** Nothing for a rule, for code and for a group. */
export function judgeKindOf(check: CheckDefinition): JudgeKind | undefined {
  return askingKeys(check)
    .map(kindOfKey)
    .find((kind): kind is JudgeKind => JUDGE_KINDS.includes(kind));
}

/** Whether a model's opinion goes into this check's verdict. */
export function isJudge(check: CheckDefinition): boolean {
  return withMembers(check).some(
    (one) => judgeKindOf(one) || "promptfoo_rubric" in one || "not_promptfoo_rubric" in one,
  );
}

export const checkSchema = checkFields
  .superRefine((check, context) => {
    const [key, ...others] = askingKeys(check);
    if (!key) return context.addIssue(`a check needs one of ${CHECK_KINDS.join(", ")}`);
    if (others.length > 0) {
      return context.addIssue(
        `one check cannot be both ${[key, ...others].join(" and ")}. Start each with its own "-"`,
      );
    }
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: [field], message });
    const kind = kindOfKey(key);
    for (const [option, kinds] of Object.entries(OPTION_KINDS)) {
      if (!(option in check) || kinds.some((other) => other === kind || other in check)) continue;
      refuse(option, `this has no effect on ${key}. Remove it, or use it with ${kinds.join(", ")}`);
    }
    const { threshold } = check;
    if (threshold === undefined) return;
    if (check.max_edits !== undefined) refuse("threshold", "give either this or max_edits");
    if ((threshold < 0 || threshold > 1) && !CODE_KINDS.includes(kind)) {
      refuse("threshold", "expected a value from 0 to 1, such as 0.8 for 80%");
    }
  })
  .meta({ id: "Check" });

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

/** Whether a number under this key of a check is text that must stay as typed, such as 00501 or 1.50. */
export function takesText(key: string | undefined): boolean {
  return key === "ids" || CHECK_KINDS.some((kind) => key === kind || key === `not_${kind}`);
}
