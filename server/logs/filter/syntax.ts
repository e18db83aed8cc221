import jsep from "jsep";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { clip } from "../../../shared/values.ts";
import { tryParseJson } from "../../base/json.ts";
import { suggest } from "../../base/suggest.ts";

export type Value = string | number | boolean | null;
export type FieldPath = [name: string, ...keys: (string | number)[]];
export type Order = "<" | "<=" | ">" | ">=";

export type Filter =
  | { is: "and" | "or"; parts: Filter[] }
  | { is: "not"; part: Filter }
  | { is: "set"; field: FieldPath }
  | { is: "among"; field: FieldPath; values: Value[] }
  | { is: "holding"; field: FieldPath; text: string }
  | { is: Order; field: FieldPath; value: Value };

type Node = jsep.CoreExpression;

const COMPARISONS = ["=", "==", "is", "!=", "<>", "is not", "<", "<=", ">", ">=", "in", "not in", "contains"];
const MIRRORED = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" } as const;
const UNITS_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const MOST_PARTS = 200;

function spellings(word: string): string[] {
  return [word, word.toUpperCase(), word.charAt(0).toUpperCase() + word.slice(1)];
}

jsep.removeAllBinaryOps();
for (const [precedence, operators] of [["or", "||"], ["and", "&&"], COMPARISONS].entries()) {
  for (const operator of operators.flatMap(spellings)) jsep.addBinaryOp(operator, precedence + 1);
}
for (const word of spellings("not")) jsep.addUnaryOp(word);
for (const [word, value] of Object.entries({ true: true, false: false, null: null, none: null })) {
  for (const spelling of spellings(word)) jsep.addLiteral(spelling, value);
}

function parse(text: string): Node {
  if (text.split(/\(|\[|!|\b(?:not|and|or)\b|&&|\|\|/i).length > MOST_PARTS) {
    throw new UserError('it has too many parts. Use a list for many values, as in app in ["a", "b"].');
  }
  try {
    return jsep(text.replace(/"(?:\\.|[^"\\])*"|[“”]/g, (found) => (found.length > 1 ? found : '"'))) as Node;
  } catch (error) {
    const cause = messageOf(error).replace(/\d+$/, (index) =>
      String(Math.min(Number(index) + 1, text.length)),
    );
    throw new UserError(`${cause.charAt(0).toLowerCase()}${cause.slice(1)}.`);
  }
}

function timeAgo({ callee, arguments: [span] }: jsep.CallExpression): string {
  const [, count, unit = ""] = /^(\d{1,4}) ?([mhdw])$/.exec(String(span?.value)) ?? [];
  const length = UNITS_MS[unit];
  if (callee.name === "ago" && length) return new Date(Date.now() - Number(count) * length).toISOString();
  throw new UserError('the only function is ago, as in createdAt > ago("24h"), with m, h, d or w.');
}

/** Undefined where the node is no value. */
function literalOf(node: Node): Value | undefined {
  if (node.type === "CallExpression") return timeAgo(node);
  // jsep leaves \u escapes unread, and the filters that the dashboard writes are quoted as JSON.
  if (node.type === "Literal" && /^".*\\u[\da-f]{4}/i.test(node.raw)) return unquoted(node);
  if (node.type === "Literal") return node.value as Value;
  const isNegative = node.type === "UnaryExpression" && node.operator === "-";
  return isNegative && typeof node.argument.value === "number" ? -node.argument.value : undefined;
}

function unquoted({ raw, value }: jsep.Literal): string {
  return String(tryParseJson(raw) ?? value);
}

/** Undefined where the node is no field. */
function pathOf(node: Node): FieldPath | undefined {
  if (node.type === "Identifier") return [node.name];
  if (node.type !== "MemberExpression") return undefined;
  const parent = pathOf(node.object as Node);
  const key = node.computed ? literalOf(node.property as Node) : node.property.name;
  return parent && (typeof key === "string" || typeof key === "number") ? [...parent, key] : undefined;
}

function shown(node: Node): string {
  if (node.type === "Literal") return clip(node.raw, 40);
  if (node.type === "BinaryExpression") return shown(node.left as Node);
  if (node.type === "UnaryExpression") return node.operator;
  return pathOf(node)?.join(".") ?? "a bracket";
}

function valueAfter(operator: string, node: Node): Value {
  const value = literalOf(node);
  if (value !== undefined) return value;
  if (pathOf(node)) throw new UserError(`put text in quotes, as in ${operator} "${shown(node)}".`);
  throw new UserError(`"${operator}" needs a number, true, false, null or text in quotes after it.`);
}

function membership(left: Node, right: Node): Filter {
  const field = pathOf(left);
  const list =
    right.type === "ArrayExpression"
      ? right.elements
      : right.type === "SequenceExpression" && right.expressions;
  if (field && list) {
    return {
      is: "among",
      field,
      values: list.flatMap((item) => (item ? [valueAfter("in", item as Node)] : [])),
    };
  }
  if (field && right.type === "Literal") return { is: "among", field, values: [valueAfter("in", right)] };
  const holder = pathOf(right);
  if (holder && field) throw new UserError(`put text in quotes, as in "${shown(left)}" in ${shown(right)}.`);
  if (holder) return { is: "holding", field: holder, text: String(valueAfter("in", left)) };
  throw new UserError(
    '"in" takes text and a field, as in "refund" in input, or a field and a list, as in app in ["a", "b"].',
  );
}

function comparison(operator: string, left: Node, right: Node): Filter {
  // jsep binds `not` to the field alone, where people mean the whole comparison.
  if (left.type === "UnaryExpression" && /^(not|!)$/i.test(left.operator)) {
    return { is: "not", part: comparison(operator, left.argument as Node, right) };
  }
  if (left.type === "BinaryExpression") {
    throw new UserError('join two comparisons with "and", as in score > 0.2 and score < 0.5.');
  }
  if (operator === "in") return membership(left, right);
  if (operator === "not in") return { is: "not", part: membership(left, right) };

  const isReversed = pathOf(left) === undefined;
  const field = pathOf(isReversed ? right : left);
  if (!field) throw new UserError(`one side of "${operator}" must be a field, written without quotes.`);
  const value = valueAfter(operator, isReversed ? left : right);
  if (operator === "contains") return { is: "holding", field, text: String(value) };
  if (operator in MIRRORED)
    return { is: isReversed ? MIRRORED[operator as Order] : (operator as Order), field, value };
  const equal: Filter = { is: "among", field, values: [value] };
  return ["!=", "<>", "is not"].includes(operator) ? { is: "not", part: equal } : equal;
}

function unjoined(parts: Node[]): UserError {
  const next = parts[1] ? shown(parts[1]) : "";
  const words = ["and", "or", "in", "is", "contains"];
  if (words.includes(next.toLowerCase())) return new UserError(`something must follow "${next}".`);
  const slip = parts[1]?.type === "Identifier" && suggest(next, words, "").match(/^Did you mean.*/)?.[0];
  const hint = slip || 'Join conditions with "and" or "or", and put text in quotes.';
  return new UserError(`${next ? `${next} is out of place` : "it is incomplete"}. ${hint}`);
}

function filterOf(node: Node): Filter {
  if (node.type === "Compound") throw unjoined(node.body as Node[]);
  if (node.type === "SequenceExpression") throw unjoined(node.expressions as Node[]);
  if (node.type === "UnaryExpression" && /^(not|!)$/i.test(node.operator)) {
    return { is: "not", part: filterOf(node.argument as Node) };
  }
  if (node.type === "BinaryExpression") {
    const [operator, left, right] = [node.operator.toLowerCase(), node.left as Node, node.right as Node];
    if (COMPARISONS.includes(operator)) return comparison(operator, left, right);
    return { is: ["and", "&&"].includes(operator) ? "and" : "or", parts: [filterOf(left), filterOf(right)] };
  }
  const field = pathOf(node);
  if (field) return { is: "set", field };
  const example = typeof node.value === "string" ? `${shown(node)} in input` : "score < 0.5";
  throw new UserError(`${shown(node)} is not a condition. Write one such as ${example}.`);
}

export function parseFilter(text: string): Filter {
  return filterOf(parse(text));
}

export function parseField(text: string): FieldPath {
  const path = pathOf(parse(text));
  if (path) return path;
  throw new UserError(
    `"${clip(text, 60)}" is not a field. Write one such as latencyMs, scores.tone or metadata["A/B arm"].`,
  );
}
