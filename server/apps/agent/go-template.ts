import { UserError } from "../../../shared/errors.ts";

interface ToolFields {
  Name: string;
  Description: string;
  ToolType: string;
}

interface Values {
  Schema?: string;
  Tools?: ToolFields[];
}

export type GoTemplate = (values: Values) => string;
type Piece = (values: Values, index: number) => string;

const ACTION = /\{\{(.*?)\}\}/s;
const RANGE = /^range\s+(?:(?:(\$\w+)\s*,\s*)?(\$\w+)\s*:=\s*)?\.Tools$/;
const TOOL_FIELD = /^(\$\w+)?\.(Name|Description|ToolType)$/;

const SUPPORTED = {
  Schema: "It may use only {{ .Schema }}",
  Tools: "It may use only {{ range .Tools }} … {{ end }}, around .Name, .Description and .ToolType",
  nothing: "It is sent as it is, and has no variables",
};

/** The part of Go's template language that the AI Spec's prompts use. Anything else is named. */
export function goTemplate(source: string, variable: keyof typeof SUPPORTED): GoTemplate {
  const parts = source.split(ACTION);
  const top: Piece[] = [];
  let range: { pieces: Piece[]; index?: string; item?: string } | undefined;

  function read(action: string): void {
    const [isRange, index, item] = RANGE.exec(action) ?? [];
    const [isField, owner, field] = TOOL_FIELD.exec(action) ?? [];
    if (variable === "Schema" && action === ".Schema") {
      top.push(({ Schema = "" }) => Schema);
    } else if (variable === "Tools" && isRange && !range) {
      const pieces: Piece[] = [];
      range = { pieces, index, item };
      top.push((values) =>
        (values.Tools ?? []).flatMap((_, at) => pieces.map((one) => one(values, at))).join(""),
      );
    } else if (range && action === "end") {
      range = undefined;
    } else if (range && action === range.index) {
      range.pieces.push((_, at) => String(at));
    } else if (range && isField && (owner === undefined || owner === range.item)) {
      range.pieces.push(({ Tools }, at) => Tools?.[at]?.[field as keyof ToolFields] ?? "");
    } else if (!/^\/\*.*\*\/$/s.test(action)) {
      throw new UserError(`{{ ${action} }} is not supported in this prompt. ${SUPPORTED[variable]}`);
    }
  }

  for (const [at, part] of parts.entries()) {
    if (at % 2 === 1) {
      read(part.replace(/^-\s|\s-$/g, "").trim());
      continue;
    }
    const start = /\s-$/.test(parts[at - 1] ?? "") ? part.trimStart() : part;
    const text = /^-\s/.test(parts[at + 1] ?? "") ? start.trimEnd() : start;
    (range?.pieces ?? top).push(() => text);
  }
  if (range) throw new UserError("{{ range }} has no {{ end }}");
  return (values) => top.map((piece) => piece(values, 0)).join("");
}
