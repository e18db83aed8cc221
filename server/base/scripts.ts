import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf, UserError } from "../../shared/errors.ts";
import type { Step } from "../../shared/logs/step.ts";
import { contentText, isMessages } from "../../shared/messages.ts";
import { shellWord } from "../../shared/shell-words.ts";
import { isRecord, textOf } from "../../shared/values.ts";
import { CallError, type CallPolicy, withTimeout } from "./calls.ts";
import type { DefinitionScope } from "./definition-scope.ts";
import { shownPath } from "./paths.ts";
import { runShell } from "./shell.ts";
import type { Variables } from "./template.ts";
import { importUserExports } from "./user-module.ts";

// Code in promptfoo's convention: a function of (output, context), written inline or as file://PATH[:NAME].

/** What a script's `context` is made from. */
interface ScriptInput {
  variables: Variables;
  steps: Step[];
  config?: unknown;
}

export type Script = (output: unknown, input: ScriptInput, policy: CallPolicy) => Promise<unknown>;
type Code = (output: unknown, context: object, signal: AbortSignal) => unknown;

/** The `vars` column holds the variables whose own names mean something else in a case, such as `tags`. */
export function promptfooVars({
  vars,
  id: _id,
  tags: _tags,
  attachments: _attachments,
  ...others
}: Variables): Variables {
  const filled = Object.entries(others).filter(([, value]) => value !== null);
  return { ...Object.fromEntries(filled), ...(isRecord(vars) && vars) };
}

export function scriptFile(source: string): { file: string; name?: string } | undefined {
  const [, file, name] = /^file:\/\/(.+\.(?:[cm]?[jt]s|py))(?::(\w+))?$/.exec(source.trim()) ?? [];
  return file === undefined ? undefined : { file, name };
}

export function promptOf(steps: Step[]): string | undefined {
  const request = steps.findLast(({ kind }) => kind === "model")?.input;
  if (!isRecord(request) || !isMessages(request.messages)) return undefined;
  const { messages } = request;
  return messages.length === 1 ? contentText(messages[0]?.content) : textOf(messages);
}

function parses(body: string): boolean {
  try {
    return Boolean(new Function(`return async () => {${body}\n}`));
  } catch {
    return false;
  }
}

/** One expression gives its value, and so does the last of several statements on one line. */
function bodyOf(source: string): string {
  const code = source.trim().replace(/;+$/, "");
  const semicolons = code.includes("\n") ? [] : [...code.matchAll(/;/g)].map(({ index }) => index + 1);
  // Only parsing tells a semicolon that ends a statement from one in a string or a loop.
  for (const end of [0, ...semicolons.reverse()]) {
    const body = `${code.slice(0, end)}\nreturn (${code.slice(end)}\n)`;
    if (parses(code.slice(0, end)) && parses(body)) return body;
  }
  return source;
}

function inlineJavascript(source: string): Code {
  try {
    return new Function(`return async (output, context) => {{${bodyOf(source)}\n}}`)();
  } catch (error) {
    throw new UserError(`${messageOf(error)}. Write one expression, or statements that end in a return`);
  }
}

/** The code and the answer arrive on stdin, and what the code prints goes to stderr. */
const PYTHON_RUNNER = `
import asyncio, dataclasses, inspect, json, math, os, runpy, sys
job = json.load(sys.stdin.buffer)
out, sys.stdout = sys.stdout, sys.stderr
if "path" in job:
    sys.path.insert(0, os.path.dirname(job["path"]))
    call = runpy.run_path(job["path"])[job["name"]]
else:
    import ast
    body = ast.parse(job["source"].strip()).body
    if isinstance(body[-1], ast.Expr): body[-1] = ast.Return(body[-1].value)
    module = ast.parse("def call(output, context): pass")
    module.body[0].body = body
    exec(compile(ast.fix_missing_locations(module), "assertion", "exec"))
result = call(job["output"], job["context"])
if inspect.iscoroutine(result): result = asyncio.run(result)
if dataclasses.is_dataclass(result): result = dataclasses.asdict(result)
json.dump(result, out)
`;

function python(job: object, cwd: string): Code {
  const interpreter = shellWord(process.env.PROMPTFOO_PYTHON || "python3");
  const command = `${interpreter} -c "import os; exec(os.environ['THUMBWHEEL_RUNNER'])"`;
  const env = { THUMBWHEEL_RUNNER: PYTHON_RUNNER };
  return async (output, context, signal) => {
    const stdin = JSON.stringify({ ...job, output, context });
    return JSON.parse(await runShell(command, { cwd, stdin, env, signal }));
  };
}

export interface ScriptSetup {
  scope: DefinitionScope;
  folder: string;
  /** Of inline code. A file's comes from its name. */
  language: "javascript" | "python";
  /** The function of a Python file, where none is named. */
  pythonFunction: string;
}

async function codeOf(source: string, { folder, language, pythonFunction }: ScriptSetup): Promise<Code> {
  const { file, name } = scriptFile(source) ?? {};
  if (file === undefined)
    return language === "python" ? python({ source }, folder) : inlineJavascript(source);
  const path = resolve(folder, file);
  if (!existsSync(path)) throw new UserError(`there is no file ${shownPath(path)}`);
  if (file.endsWith(".py")) return python({ path, name: name ?? pythonFunction }, folder);
  const exported = (await importUserExports(path))[name ?? "default"];
  if (typeof exported === "function") return (output, context) => exported(output, context);
  throw new UserError(`${shownPath(path)} needs a function as its ${name ?? "default"} export`);
}

export async function compileScript(source: string, setup: ScriptSetup): Promise<Script> {
  const code = await codeOf(source, setup).catch((error: unknown) => {
    throw setup.scope.error(messageOf(error));
  });
  return (output, { variables, steps, config }, policy) => {
    const vars = promptfooVars(variables);
    const context = { vars, test: { vars }, prompt: promptOf(steps), config };
    // A copy, so that the code cannot change what is stored.
    return withTimeout(policy, async (signal) =>
      code(structuredClone(output), structuredClone(context), signal),
    );
  };
}

/** Scripts that each reshape what the one before gave. */
export async function compileTransform(
  sources: string | string[],
  scope: DefinitionScope,
  folder: string,
): Promise<Script> {
  const setup = { scope, folder, language: "javascript", pythonFunction: "get_transform" } as const;
  const scripts = await Promise.all([sources].flat().map((source) => compileScript(source, setup)));
  return async (output, input, policy) => {
    let value = output;
    for (const script of scripts) {
      value = await script(value, input, policy).catch((error: unknown) => {
        throw policy.signal.aborted ? error : new CallError(`The transform failed: ${messageOf(error)}`);
      });
      if (value === undefined || value === null) throw new CallError("The transform gave no value.");
    }
    return value;
  };
}
