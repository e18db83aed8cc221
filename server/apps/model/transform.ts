import type { AppOf } from "../../../shared/apps/app.ts";
import type { Step } from "../../../shared/logs/step.ts";
import { isRecord } from "../../../shared/values.ts";
import { tryParseJson } from "../../base/json.ts";
import { compileTransform } from "../../base/scripts.ts";
import type { Answerer, AppSetup } from "../types.ts";

/** What a transform starts from: a reply's tool calls where it has any, and JSON that follows a schema parsed. */
function wholeOutput(text: unknown, steps: Step[], { response_format: format }: AppOf<"model">): unknown {
  const reply = steps.findLast(({ kind }) => kind === "model")?.output;
  const message = isRecord(reply) && isRecord(reply.message) ? reply.message : {};
  if (Array.isArray(message.tool_calls) && message.tool_calls.length > 0)
    return text ? message : message.tool_calls;
  return (format?.type === "json_schema" ? tryParseJson(String(text)) : undefined) ?? text;
}

/** The same app, whose answers pass through its `transform`. */
export async function withTransform(
  app: Answerer,
  definition: AppOf<"model">,
  { scope, folder }: AppSetup,
): Promise<Answerer> {
  if (definition.transform === undefined) return app;
  const transform = await compileTransform(definition.transform, scope.at("transform"), folder);
  return {
    ...app,
    async answer(variables, call) {
      const steps: Step[] = [];
      const step = (made: Step): void => {
        steps.push(made);
        call.step(made);
      };
      const answer = await app.answer(variables, { ...call, step });
      const output = await transform(
        wholeOutput(answer.output, steps, definition),
        { variables, steps },
        call,
      );
      return { ...answer, output };
    },
  };
}
