import type { AppOf } from "../../../shared/apps/app.ts";
import { attachmentsField } from "../../../shared/datasets/attachment.ts";
import type { CaseVariables } from "../../../shared/datasets/case.ts";
import { UserError } from "../../../shared/errors.ts";
import type { Message } from "../../../shared/messages.ts";
import { isRecord, textOf } from "../../../shared/values.ts";
import type { DefinitionScope } from "../../base/definition-scope.ts";
import { SECRET_NAME } from "../../base/environment.ts";
import { tryParseJson } from "../../base/json.ts";
import { attachmentsIn } from "../attachments.ts";
import type { AppCall } from "../types.ts";

interface AppRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body: unknown;
}

/** `fill` gives the request to send, and `show` the one to store, with each `${NAME}` unexpanded. */
type RequestMaker = (variables: CaseVariables, call: AppCall, form: "fill" | "show") => AppRequest;

/** A header cannot hold a line break, and has no agreed encoding beyond ASCII. */
function headerText(text: string): string {
  return text.toWellFormed().replace(/[^\x20-\x7e]+/g, encodeURIComponent);
}

function urlText(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}

/** A list or an object goes as JSON, as it does in a form with files. */
function formText(fields: Record<string, unknown>): string {
  return String(new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, textOf(value)])));
}

/** A body typed as JSON text is parsed first, so that quotes and newlines in a value cannot break it. */
function parsedBody(body: unknown, scope: DefinitionScope): unknown {
  if (typeof body !== "string" || !/^\s*(\{\s*"|\[)/.test(body)) return body;
  const parsed = tryParseJson(body);
  if (parsed !== undefined) return parsed;
  throw scope.error(
    'this is not valid JSON. Put each {{ variable }} in quotes, as in {"message": "{{ input }}"}',
  );
}

/** Where the files go as parts of a form, its fields need only say which are selected. */
function defaultBody(variables: CaseVariables, history: Message[], isUpload: boolean): object {
  const attachments = attachmentsIn(variables);
  const selected = attachments.filter((it) => it.selected).map(({ name }) => name);
  return {
    id: variables.id,
    input: variables.input,
    ...(history.length > 0 && { history }),
    ...(isUpload ? { selected } : attachmentsField(attachments)),
  };
}

/** Whether a case fills any header, or a parameter or field that is named like a credential. */
export function caseMayGiveCredentials({ url, headers = {}, body }: AppOf<"http">["http"]): boolean {
  if (Object.values(headers).some((value) => /\{[{%]/.test(value))) return true;
  const filled = `${url} ${textOf(body)}`.matchAll(/([\w-]{1,40})(?:=|"\s*:\s*")[^"&]{0,40}?\{[{%]/g);
  return [...filled].some(([, name = ""]) => SECRET_NAME.test(name));
}

export function compileRequest(http: AppOf<"http">["http"], outer: DefinitionScope): RequestMaker {
  const scope = outer.withVariables("history", "repeat");
  const method = http.method ?? "POST";
  if (!/^https?:\/\//i.test(scope.at("url").expand(http.url))) {
    throw scope.at("url").error("this must be an http:// or https:// address");
  }
  const url = scope.at("url").template(http.url);
  const headers = Object.entries(http.headers ?? {}).map(
    ([name, value]) => [name, scope.at("headers", name).template(value, { secret: true })] as const,
  );
  const source = parsedBody(http.body, scope.at("body"));
  const body = scope.at("body").jsonTemplate(source);
  if (source === undefined && method !== "GET" && !http.url.includes("{{") && !scope.hasVariable("input"))
    throw scope.error(
      'the cases have no input column. Name it with "cases: { file: …, input: … }", or add a "body"',
    );
  const isUpload = http.files !== undefined;
  if (isUpload && (method === "GET" || !isRecord(source ?? {})))
    throw scope
      .at("files")
      .error('files go in a form, which needs a method such as POST, and fields as its "body"');
  const isForm =
    !isUpload && Object.values(http.headers ?? {}).some((value) => value.includes("x-www-form-urlencoded"));

  return (given, { history, repeat }, form) => {
    const variables = { history, repeat, ...given };
    const filled = url[form](variables, urlText);
    if (form === "fill" && !URL.canParse(filled))
      throw new UserError(`"${url.show(variables)}" is not an address.`);

    const bodyOf = (): unknown => {
      if (source === undefined) {
        return method === "GET" ? undefined : defaultBody(given, history, isUpload);
      }
      if (isForm && typeof source === "string")
        return body.map((template) => template[form](variables, urlText));
      // A lone {{ variable }} keeps its type, so a list of messages arrives as a list.
      const value = body.map((template) =>
        template.readsEnvironment ? template[form](variables) : template.value(variables),
      );
      return isForm && isRecord(value) ? formText(value) : value;
    };
    return {
      method,
      url: filled,
      headers: Object.fromEntries(
        headers.map(([name, value]) => [name.toLowerCase(), value[form](variables, headerText)]),
      ),
      body: bodyOf(),
    };
  };
}
