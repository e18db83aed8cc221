import { messageOf } from "../../shared/errors.ts";
import { CallError, type CallPolicy, withRetries } from "../base/calls.ts";
import type { Environment } from "../base/environment.ts";
import type { HttpReply } from "../base/http-client.ts";
import { tryParseJson } from "../base/json.ts";
import type { Fields } from "./document.ts";
import type { FixedValues } from "./fixed-values.ts";
import { inputsOf, schemaOfInputs } from "./inputs.ts";
import { type Operation, plainWords } from "./operations.ts";
import { sendFollowing } from "./redirects.ts";
import { type ApiRequest, requestFor } from "./request.ts";
import { compactSchema } from "./schemas.ts";
import { standInFor } from "./stand-in.ts";
import { type Validator, validatorFor } from "./validation.ts";

/** One API, as its operations share it. */
export interface Connection {
  document: Fields;
  base: URL;
  fixed: FixedValues;
  /** The same without secrets: the form that a log may hold. */
  shown: FixedValues;
  environment: Environment;
}

/** What becomes of an operation's requests. A `write` is sent once, and the last two never. */
export type Handling = "read" | "write" | "stand-in" | "refuse";

interface ApiResponse {
  status: number;
  /** JSON where it is, and else text. */
  body?: unknown;
}

export interface ApiTool {
  name: string;
  summary: string;
  /** More than the summary, where the document has it. */
  description: string;
  handling: Handling;
  /** Its arguments, as a model is shown them. */
  schema(): Fields;
  validate: Validator;
  /** The request as a log keeps it, without its headers or any secret. */
  describe(values: Fields): { method: string; url: string; body?: unknown };
  /** Throws where no response came. */
  call(values: Fields, policy: CallPolicy): Promise<ApiResponse>;
}

const REFUSAL = { status: 403, body: "This app is not allowed to make this change. Nothing was changed." };

function sendWithin({ url, ...init }: ApiRequest, signal: AbortSignal): Promise<HttpReply> {
  return sendFollowing(url, { ...init, signal }, ({ origin }) => {
    if (origin === url.origin) return;
    throw new CallError(`${url.origin} redirected to ${origin}. Requests go only to the API's own "url".`);
  });
}

async function read(request: ApiRequest, policy: CallPolicy): Promise<HttpReply> {
  let refusal: { error: CallError; reply: HttpReply } | undefined;
  try {
    return await withRetries(policy, async (signal) => {
      const reply = await sendWithin(request, signal);
      if (reply.status < 400) return reply;
      const error = CallError.fromResponse(
        `The API answered HTTP ${reply.status}.`,
        reply.status,
        (name) => reply.headers[name],
      );
      refusal = { error, reply };
      throw error;
    });
  } catch (error) {
    // A refusal that outlasts the retries is the model's to explain.
    if (refusal && refusal.error === error) return refusal.reply;
    throw error;
  }
}

async function write(request: ApiRequest, policy: CallPolicy): Promise<HttpReply> {
  try {
    return await withRetries({ ...policy, retries: 0 }, (signal) => sendWithin(request, signal));
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    throw new CallError(`${messageOf(error)} The change may have been made, so it was not sent again.`);
  }
}

export function apiTool(connection: Connection, operation: Operation, handling: Handling): ApiTool {
  const { document, base, fixed, shown, environment } = connection;
  const inputs = inputsOf(document, operation, fixed);
  const bodyIn = (values: Fields): unknown => {
    const input = inputs.find(({ place }) => place === "body");
    return input && values[input.key];
  };
  let schema: Fields | undefined;

  return {
    name: operation.name,
    summary: operation.summary || `${operation.method} ${operation.path}`,
    description: plainWords(operation.fields.description, 600),
    handling,
    schema: () => (schema ??= compactSchema(document, schemaOfInputs(inputs))),
    validate: validatorFor(document, inputs),
    describe(values) {
      const { method, url } = requestFor(base, operation, inputs, shown, values);
      return environment.mask({ method, url: url.href, body: bodyIn(values) });
    },
    async call(values, policy) {
      if (handling === "refuse") return REFUSAL;
      if (handling === "stand-in") return standInFor(document, operation, bodyIn(values));
      const request = requestFor(base, operation, inputs, fixed, values);
      const { status, text } = await (handling === "read" ? read : write)(request, policy);
      // Twice: a secret may be a key of the JSON, or be written in it with escapes.
      const masked = environment.mask(text);
      return { status, body: environment.mask(tryParseJson(masked) ?? (masked || undefined)) };
    },
  };
}
