import type { AppOf } from "../../shared/apps/app.ts";
import { UserError } from "../../shared/errors.ts";
import { isRecord, valueAt } from "../../shared/values.ts";
import { tryParseJson } from "../base/json.ts";
import { suggest } from "../base/suggest.ts";
import { variable } from "../base/template.ts";
import type { Answerer, AppSetup } from "./types.ts";

/** Splits `old.answer` into its column and the path inside it, unless a column has that whole name. */
export function recordedColumn(recorded: string, isColumn: (name: string) => boolean): [string, string] {
  const dot = isColumn(recorded) ? -1 : recorded.search(/[.[]/);
  return dot < 0 ? [recorded, ""] : [recorded.slice(0, dot), recorded.slice(dot)];
}

export function recordedApp({ recorded }: AppOf<"recorded">, { scope }: AppSetup): Answerer {
  const [column, path] = recordedColumn(recorded, (name) => scope.hasVariable(name));
  scope.at("recorded").requireVariable(column);
  return {
    defaultName: recorded.replaceAll(/[/\\]/g, "-"),
    async answer(variables) {
      const cell = variable(variables, column);
      // A spreadsheet holds JSON as text.
      const value = path && typeof cell === "string" ? tryParseJson(cell) : cell;
      const output = path ? valueAt(value, path) : value;
      if (output !== undefined && output !== null) return { output, latencyMs: null };
      const hint = isRecord(value) ? suggest(path.slice(1), Object.keys(value), `"${column}" has`) : "";
      throw new UserError(`This case has no recorded answer in "${recorded}". ${hint}`.trim());
    },
  };
}
