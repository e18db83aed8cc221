import { pino } from "pino";
import { codeOf, messageOf, UserError } from "../../../shared/errors.ts";
import type { Environment } from "../../base/environment.ts";
import type { Outlet } from "../../base/output.ts";

function choice<Choice extends string>(
  environment: Environment,
  name: string,
  choices: [Choice, ...Choice[]],
): Choice {
  const given = environment.get(name) ?? choices[0];
  const chosen = choices.find((one) => one === given);
  if (!chosen) throw new UserError(`${name} is "${given}". Give one of: ${choices.join(", ")}.`);
  return chosen;
}

/** Only the innermost cause, and none of its other fields: a failed query and its error's detail hold values. */
function faultOf(error: unknown): { code?: string; message: string; stack?: string } {
  if (!(error instanceof Error)) return { message: messageOf(error) };
  if (error.cause instanceof Error) return faultOf(error.cause);
  const code = codeOf(error);
  // These quote the text that they could not read. Class 22 is PostgreSQL's for bad data.
  const quotesData = error instanceof SyntaxError || code?.startsWith("22");
  const message = quotesData ? error.message.replace(/["'].*["']/s, '"…"') : messageOf(error);
  const frames =
    error.stack
      ?.split(error.message)
      .at(-1)
      ?.match(/^ +at .*$/gm) ?? [];
  return { code, message, stack: [`${error.name}: ${message}`, ...frames].join("\n") };
}

async function asText(): Promise<(line: string) => string> {
  const { prettyFactory } = await import("pino-pretty");
  return prettyFactory({
    colorize: Boolean(process.stderr.isTTY) && process.stderr.hasColors(),
    translateTime: "SYS:HH:MM:ss",
    hideObject: true,
    messageFormat: ({ msg, error }) => [msg, (error as Error | undefined)?.stack].filter(Boolean).join("\n"),
  });
}

/** Writes to standard error, as text or as a JSON object on each line. */
export async function createLogger(environment: Environment): Promise<Outlet> {
  const level = choice(environment, "THUMBWHEEL_LOG_LEVEL", ["info", "debug", "warn", "error"]);
  const isJson = choice(environment, "THUMBWHEEL_LOG_FORMAT", ["text", "json"]) === "json";
  const format = isJson ? String : await asText();
  const logger = pino(
    { level, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (name) => ({ level: name }) } },
    // The console drops a line that it cannot write, where a stream would end the process on a full disk.
    { write: (line) => console.error("%s", format(line).trimEnd()) },
  );
  return (at, message, { error, ...facts } = {}) => {
    if (!logger.isLevelEnabled(at)) return;
    const fields = error === undefined ? facts : { ...facts, error: faultOf(error) };
    logger[at](environment.mask(fields), environment.mask(message));
  };
}
