import type { AppOf } from "../../../shared/apps/app.ts";
import type { CaseVariables } from "../../../shared/datasets/case.ts";
import { messageOf } from "../../../shared/errors.ts";
import { asSentence } from "../../../shared/format.ts";
import { clip, isRecord, textOf, valueAt } from "../../../shared/values.ts";
import { CallError, FatalCallError, withRetries } from "../../base/calls.ts";
import { ENV_REFERENCE, HIDDEN, isTypedSecret } from "../../base/environment.ts";
import { type HttpReply, send } from "../../base/http-client.ts";
import { tryParseJson } from "../../base/json.ts";
import { type Answer, type Answerer, type AppCall, type AppSetup, timed } from "../types.ts";
import { uploadForm, withData, withReferences } from "./attachments.ts";
import { caseMayGiveCredentials, compileRequest } from "./request.ts";

function bodyOf({ headers, text }: HttpReply): unknown {
  return headers["content-type"]?.includes("json") ? (tryParseJson(text) ?? text) : text;
}

function outputOf(reply: HttpReply, path: string | undefined): unknown {
  if (path === undefined) return bodyOf(reply);
  const body = tryParseJson(reply.text);
  const output = valueAt(body, path);
  if (output !== undefined) return output;
  const cause = body === undefined ? "is not JSON" : `has no "${path}"`;
  throw new CallError(
    `The reply ${cause}. Check the app's "output". The reply: ${clip(reply.text, 300) || "(empty)"}`,
  );
}

function refusalOf(http: AppOf<"http">["http"], message: string): FatalCallError {
  const variables = [...textOf(http.headers).matchAll(ENV_REFERENCE)].map(([, , name]) => name);
  const setting = [...new Set(variables)].join(" and ") || 'the credentials under its "headers"';
  return new FatalCallError(`${asSentence(message)} Check ${setting}.`);
}

export function httpApp({ http }: AppOf<"http">, setup: AppSetup): Answerer {
  const typed = Object.entries(http.headers ?? {}).filter(([name, value]) => isTypedSecret(name, value));
  // A server may echo a token without the "Bearer" before it.
  for (const [, value] of typed) setup.environment.protect(value.split(" ").at(-1) ?? value);
  const hidden = Object.fromEntries(typed.map(([name]) => [name, HIDDEN]));
  const requestOf = compileRequest(http, setup.scope.at("http"));
  // Otherwise a 401 is about the one case, and stopping on it would keep the run from ever finishing.
  const sharesCredentials = !caseMayGiveCredentials(http);

  async function answer(variables: CaseVariables, call: AppCall): Promise<Answer> {
    const { files } = http;
    const sent = files ? { attachments: [], ...variables } : await withData(variables, call);
    const { url, method, headers, body } = requestOf(sent, call, "fill");
    setup.reach.requireHost(new URL(url));
    const shown = requestOf(withReferences(variables, { hasData: !files }), call, "show");
    const input = { ...shown, headers: { ...shown.headers } };
    for (const [name] of typed) input.headers[name.toLowerCase()] = HIDDEN;
    const step = { kind: "other", name: `${method} ${shown.url.replace(/\?.*/s, "")}`, input } as const;
    const isJson = isRecord(body) || Array.isArray(body);
    // A form has a content type of its own, which names the boundary between its parts.
    const { "content-type": _, ...formHeaders } = headers;
    const init = files
      ? { method, headers: formHeaders, body: await uploadForm(body as object, files, variables, call) }
      : {
          method,
          headers: { ...(isJson && { "content-type": "application/json" }), ...headers },
          body: body === undefined ? undefined : textOf(body),
        };
    let output: unknown;
    try {
      const answered = await withRetries(call, (signal) =>
        timed(async () => {
          const reply = await send(url, { ...init, signal });
          output = { status: reply.status, body: bodyOf(reply) };
          if (reply.status < 300) return outputOf(reply, http.output);
          const said = reply.headers.location
            ? `it points to ${reply.headers.location}`
            : clip(reply.text, 300);
          const message = `The app answered HTTP ${reply.status}${said ? `: ${said}` : "."}`;
          if (reply.status === 401 && sharesCredentials) throw refusalOf(http, message);
          throw CallError.fromResponse(message, reply.status, (name) => reply.headers[name]);
        }),
      );
      call.step({ ...step, output, latencyMs: answered.latencyMs ?? undefined });
      return answered;
    } catch (error) {
      call.step({ ...step, output, error: messageOf(error) });
      throw error;
    }
  }

  return {
    defaultName: "http",
    frozen: typed.length > 0 ? { http: { ...http, headers: { ...http.headers, ...hidden } } } : undefined,
    answer,
  };
}
