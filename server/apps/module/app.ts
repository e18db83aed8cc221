import { basename, extname, resolve } from "node:path";
import type { AppOf } from "../../../shared/apps/app.ts";
import type { CaseVariables } from "../../../shared/datasets/case.ts";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { type Step, stepSchema } from "../../../shared/logs/step.ts";
import type { Message } from "../../../shared/messages.ts";
import { CallError, FatalCallError, withTimeout } from "../../base/calls.ts";
import { describeProblem, validate } from "../../base/schema-problems.ts";
import { importUserModule, messageWithPlace } from "../../base/user-module.ts";
import { type Answerer, type AppCall, type AppSetup, timed } from "../types.ts";
import { answerOfAgent } from "./bedrock.ts";
import { compileChat, type ModuleChat } from "./chat.ts";

/** The second argument of a module's default export, and of its `setup` and `teardown`. */
export interface ModuleContext {
  repeat: number;
  history: Message[];
  signal: AbortSignal;
  /** What `setup` returned for this case. */
  fixture: unknown;
  step(step: Omit<Step, "kind"> & Partial<Step>): void;
  chat: ModuleChat;
}

type UserFunction = (variables: CaseVariables, context: ModuleContext) => unknown;

/** A copy as JSON, taken now, since the module may go on changing its own. */
function snapshot(value: unknown, what: string): unknown {
  try {
    return JSON.parse(JSON.stringify(value, (_, item) => (typeof item === "bigint" ? String(item) : item)));
  } catch (error) {
    throw new CallError(`${what} cannot be stored as JSON: ${messageOf(error).split("\n")[0]}`);
  }
}

function invoke(
  action: UserFunction,
  variables: CaseVariables,
  call: AppCall,
  chatFor: (call: AppCall) => ModuleChat,
): Promise<unknown> {
  const { repeat, history, fixture } = call;
  const step: ModuleContext["step"] = (given) => {
    const checked = validate(stepSchema, snapshot({ kind: "other", ...given }, "A step"));
    if (checked.problems) throw new CallError(`step(): ${checked.problems.map(describeProblem).join(" ")}`);
    call.step(checked.data);
  };
  return withTimeout(call, async (signal) => {
    const chat = chatFor({ ...call, signal });
    const context = { repeat, history: structuredClone(history), signal, fixture, step, chat };
    try {
      return await action(structuredClone(variables), context);
    } catch (error) {
      const isOurs = error instanceof CallError || error instanceof UserError;
      throw isOurs ? error : new CallError(messageWithPlace(error));
    }
  });
}

export async function moduleApp(definition: AppOf<"module">, setup: AppSetup): Promise<Answerer> {
  const { module } = definition;
  const { scope, folder } = setup;
  const chatFor = compileChat(definition, setup);
  const exports = await importUserModule(resolve(folder, module)).catch((error: unknown) => {
    throw scope.at("module").error(messageOf(error));
  });
  const hook = (name: "setup" | "teardown"): Answerer["setUp"] => {
    const action = exports[name];
    if (typeof action !== "function") return undefined;
    return (variables, call) =>
      invoke(action as UserFunction, variables, call, chatFor).catch((error: unknown) => {
        if (error instanceof FatalCallError) throw error;
        throw new CallError(`The module's ${name} failed: ${messageOf(error)}`);
      });
  };
  const respond: UserFunction = async (variables, context) =>
    answerOfAgent(await (exports.default as UserFunction)(variables, context), context.step);
  return {
    defaultName: basename(module, extname(module)),
    setUp: hook("setup"),
    tearDown: hook("teardown"),
    answer: (variables, call) =>
      timed(async () => {
        const output = await invoke(respond, variables, call, chatFor);
        if (output === undefined) throw new CallError(`${module} returned nothing. Return the answer.`);
        return typeof output === "string" ? output : snapshot(output, "The answer");
      }),
  };
}
