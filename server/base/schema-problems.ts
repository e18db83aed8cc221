import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { UserError } from "../../shared/errors.ts";
import { clip, isRecord, type Path, textOf } from "../../shared/values.ts";
import { suggest } from "./suggest.ts";

export interface Problem {
  path: Path;
  message: string;
}

type Issue = z.core.$ZodIssue;

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "keys and values",
  record: "keys and values",
};

/**
 * Zod does not pass the valid keys on with an issue, so they are read here, while the schema is at hand.
 * Each unknown key gets a line of the message.
 */
const wording: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === "unrecognized_keys" && issue.inst instanceof z.ZodObject) {
    const valid = Object.keys(issue.inst.shape);
    const lineOn = (key: string): string =>
      `unknown key ${JSON.stringify(key)}. ${suggest(key, valid, "Valid keys")}`;
    return issue.keys.map(lineOn).join("\n");
  }
  if (issue.code !== "invalid_type") return undefined;
  if (issue.input === undefined) return "this is missing. Add it";
  const found = issue.input === null ? "nothing" : clip(JSON.stringify(issue.input), 60);
  const unquoted = isRecord(issue.input) && issue.expected === "string" ? ". Put the text in quotes" : "";
  return `expected ${TYPE_WORDS[issue.expected] ?? issue.expected}, found ${found}${unquoted}`;
};

// For all schemas, as a route's validator takes no options.
z.config({ customError: wording });

/** How far a value is from one branch of a union. The wrong type altogether is furthest. */
function distanceOf(issues: Issue[]): number {
  return issues.reduce((total, issue) => {
    if (issue.code === "unrecognized_keys") return total + issue.keys.length;
    if (issue.path.length === 0)
      return issue.code === "invalid_type" ? Number.POSITIVE_INFINITY : total + 0.01;
    return total + (issue.message.startsWith("this is missing") ? 2 : 0.01);
  }, 0);
}

/** A misspelt key also breaks the rules of its object, such as "needs one of…". One slip gets one message. */
function followsFromUnknownKey({ code, path }: Issue, issues: Issue[]): boolean {
  const isOfSameObject = (other: Issue): boolean => isDeepStrictEqual(other.path, path);
  return (
    code === "custom" && issues.some((other) => other.code === "unrecognized_keys" && isOfSameObject(other))
  );
}

function problemsOf(issues: Issue[], parent: Path): Problem[] {
  return issues.flatMap((issue) => {
    const path = [...parent, ...(issue.path as Path)];
    if (followsFromUnknownKey(issue, issues)) return [];
    if (issue.code === "unrecognized_keys") {
      const lines = issue.message.split("\n");
      return lines.map((message, index) => ({ path: [...path, textOf(issue.keys[index])], message }));
    }
    if (issue.code !== "invalid_union") return [{ path, message: issue.message }];
    const [nearest = [], next = []] = issue.errors.toSorted((a, b) => distanceOf(a) - distanceOf(b));
    const unknownKeys = nearest.filter(({ code }) => code === "unrecognized_keys");
    if (distanceOf(nearest) < distanceOf(next)) return problemsOf(nearest, path);
    return [...problemsOf(unknownKeys, path), { path, message: issue.message }];
  });
}

/** Validates a value that a person wrote, and words each fault for them. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): { data: z.output<Schema>; problems?: undefined } | { problems: Problem[] } {
  const result = schema.safeParse(value);
  return result.success ? { data: result.data } : { problems: problemsOf(result.error.issues, []) };
}

/** `apps[0].model: this is missing. Add it.` */
export function describeProblem({ path, message }: Problem): string {
  const place = z.core.toDotPath(path);
  return `${place ? `${place}: ` : ""}${message}${/[.?]$/.test(message) ? "" : "."}`;
}

/** The value as the schema reads it. One that does not fit is refused, with its first few problems. */
export function validated<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = validate(schema, value);
  if (result.problems) throw new UserError(result.problems.slice(0, 5).map(describeProblem).join(" "));
  return result.data;
}
