import { isRecord, textOf } from "../../shared/values.ts";
import type { HttpRequest } from "../base/http-client.ts";
import { type Fields, fieldsOf } from "./document.ts";
import type { FixedValues } from "./fixed-values.ts";
import type { Input } from "./inputs.ts";
import type { Operation } from "./operations.ts";

export interface ApiRequest extends HttpRequest {
  url: URL;
}

const SEPARATORS: Record<string, string> = { spaceDelimited: " ", pipeDelimited: "|" };

const itemsOf = (value: unknown): string[] =>
  (isRecord(value) ? Object.entries(value).flat() : [value].flat()).map(textOf);

function queryPairs({ name, style = "form", explode, mediaType }: Input, value: unknown): string[][] {
  if (mediaType) return [[name, textOf(value)]];
  const entries = Object.entries(fieldsOf(value));
  if (style === "deepObject") return entries.map(([key, item]) => [`${name}[${key}]`, textOf(item)]);
  if (!(explode ?? style === "form")) return [[name, itemsOf(value).join(SEPARATORS[textOf(style)] ?? ",")]];
  if (isRecord(value)) return entries.map(([key, item]) => [key, textOf(item)]);
  return itemsOf(value).map((item) => [name, item]);
}

function bodyOf(type: string, value: unknown): Pick<HttpRequest, "body" | "headers"> {
  const fields = Object.entries(fieldsOf(value)).flatMap(([name, one]) =>
    [one].flat().map((item): [string, string] => [name, textOf(item)]),
  );
  if (type.startsWith("multipart/")) {
    const body = new FormData();
    for (const [name, item] of fields) body.append(name, item);
    return { body, headers: {} };
  }
  const headers = { "content-type": type.includes("*") ? "application/json" : type };
  if (type.includes("urlencoded")) return { body: String(new URLSearchParams(fields)), headers };
  return { body: headers["content-type"].includes("json") ? JSON.stringify(value) : textOf(value), headers };
}

const encoded = (text: string): string => encodeURIComponent(text.toWellFormed());

/** The request for arguments that have been validated. The fixed values win over any of the model's. */
export function requestFor(
  base: URL,
  { method, path }: Operation,
  inputs: Input[],
  fixed: FixedValues,
  values: Fields,
): ApiRequest {
  const given = (wanted: Input["place"]): Input[] =>
    inputs.filter(({ place, key }) => place === wanted && values[key] !== undefined);
  const inPath = new Map<string, unknown>([
    ...given("path").map(({ name, key }) => [name, values[key]] as const),
    ...Object.entries(fixed.path),
  ]);
  const filled = path.replace(/\{([^{}]+)\}/g, (_, name) => itemsOf(inPath.get(name)).map(encoded).join(","));
  const url = new URL(base);
  url.pathname = base.pathname.replace(/\/$/, "") + filled;

  const pinned = [...base.searchParams, ...Object.entries(fixed.query)];
  const chosen = given("query")
    .flatMap((input) => queryPairs(input, values[input.key]))
    .filter(([name]) => !pinned.some(([other]) => other === name));
  url.search = [...chosen, ...pinned].map((pair) => pair.map(encoded).join("=")).join("&");

  const [input] = given("body");
  const { body, headers } = input ? bodyOf(input.mediaType ?? "", values[input.key]) : { headers: {} };
  const all = [
    ...Object.entries({ accept: "application/json, */*;q=0.5", "user-agent": "thumbwheel", ...headers }),
    ...given("header").map(({ name, key }) => [name, itemsOf(values[key]).join(",")] as const),
    ...Object.entries(fixed.header),
  ];
  return {
    url,
    method,
    headers: Object.fromEntries(all.map(([name, value]) => [name.toLowerCase(), value])),
    body,
  };
}
