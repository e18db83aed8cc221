import { isRecord } from "../../shared/values.ts";
import { Dice } from "./dice.ts";
import { P } from "./site.ts";
import { furnish } from "./world.ts";

const FORMATS = {
  "date-time": "2026-01-01T00:00:00Z",
  date: "2026-01-01",
  email: "a@example.com",
};
const TYPES = ["string", "number", "boolean", "object", "array"];
const TIME_CAP_MS = 60_000;

/** Makes values for a JSON Schema. A share of them, `oddness`, are of the right type and at its edges. */
function maker({ components, origin }, known, dice, oddness) {
  function fits(value, { type, enum: choices }) {
    if (choices) return choices.includes(value);
    const own = Array.isArray(value) ? "array" : typeof value;
    return !type || [type].flat().some((each) => each.replace("integer", "number") === own);
  }

  function make(given, name, depth = 0) {
    const schema = given.$ref ? components.schemas[given.$ref.split("/").at(-1)] : given;
    const choices = schema.anyOf ?? schema.oneOf;
    if (choices) return make(dice.pick(choices), name, depth);
    if (schema.allOf) return Object.assign({}, ...schema.allOf.map((part) => make(part, name, depth)));
    const isOdd = dice.chance(oddness);
    const useful = Object.hasOwn(known, name) ? known[name] : [];
    const fitting = useful
      .flatMap((value) => [
        value,
        typeof value === "number" && schema.type === "string" ? String(value) : value,
      ])
      .filter((value) => fits(value, schema));
    const isLeaf = !schema.properties || name.startsWith("check") || name === "attachments";
    if (!isOdd && isLeaf && fitting.length > 0 && (schema.type || name !== "id")) return dice.pick(fitting);
    if (schema.enum) return dice.pick(schema.enum);
    if (!schema.type && isOdd) return dice.oddValue();

    const type = dice.pick([schema.type ?? (depth > 4 ? "string" : TYPES)].flat());
    const { minimum = 0, maximum, minLength = 1, maxLength, minItems = 0 } = schema;
    if (type === "null") return null;
    if (type === "boolean") return dice.chance(0.5);
    if (type === "integer" || type === "number")
      return isOdd ? dice.pick([dice.oddNumber(), minimum, maximum ?? 1e308]) : Math.max(minimum, 1);
    if (type === "string" && isOdd)
      return maxLength <= 1000 && dice.chance(0.1) ? "東".repeat(maxLength) : dice.oddText();
    // The server under test is the one address that is known to be harmless to call.
    if (type === "string" && schema.format === "uri") return `${origin}/api/health`;
    if (type === "string") return FORMATS[schema.format] ?? `word${dice.below(3)}`.padEnd(minLength, "s");
    if (type === "array") {
      if (schema.prefixItems) return schema.prefixItems.map((item) => make(item, name, depth + 1));
      const length = Math.max(minItems, depth > 4 ? 0 : dice.pick([0, 1, 1, 1, 2]));
      return Array.from({ length }, () => make(schema.items ?? {}, name, depth + 1));
    }
    const { properties = {}, required = [], additionalProperties: others } = schema;
    const share = dice.pick([0.1, 0.5]) / (1 + depth / 2);
    const entries = Object.entries(properties)
      .filter(([key]) => required.includes(key) || dice.chance(share))
      .map(([key, part]) => [key, make(part, key, depth + 1)]);
    if ((isRecord(others) || !schema.type) && dice.chance(0.3))
      entries.push([isOdd ? dice.oddText() : "extra", make(others ?? {}, "", depth + 1)]);
    return Object.fromEntries(entries);
  }
  return make;
}

function requestFor({ method, path, parameters = [], requestBody }, document, known, dice) {
  const make = maker(document, known, dice, dice.pick([0.05, 0.2, 0.4]));
  const encode = (value) => encodeURIComponent(String(isRecord(value) ? "{}" : value).toWellFormed());
  const query = [];
  let target = path;
  for (const { name, in: place, required, schema } of parameters) {
    // Nearly every route finds its project in the same way, and an odd one would end the request there.
    const value = name === "project" && dice.chance(0.9) ? "default" : make(schema, name);
    if (place === "path") target = target.replace(`{${name}}`, encode(value));
    else if (place === "query" && (required || dice.chance(0.4)))
      query.push(...[value].flat().map((item) => `${name}=${encode(item)}`));
  }
  const schema = requestBody?.content["application/json"]?.schema;
  let body = method === "GET" ? undefined : "input,expected\n2 + 2,4\n";
  if (schema) {
    const value = make(schema, "");
    body = JSON.stringify(dice.chance(0.25) ? dice.spoilValue(value) : value);
  }
  if (body && dice.chance(schema ? 0.05 : 0.5)) body = dice.spoilText(body);
  return { method, target: `${target}?${query.join("&")}`, body };
}

/** What takes away things that other requests need comes last, and the smaller things first. */
function turnOf({ method, path }) {
  if (/^\/api\/(session|invitations)|reset-password$/.test(path) && method !== "GET") return 5;
  if (/^\/api\/(users\/\{user\}|projects\/\{project\})$/.test(path) && method !== "GET") return 4;
  if (/\{(dataset|run)\}$/.test(path) && /PATCH|DELETE/.test(method)) return 3;
  return method === "DELETE" || /erasures$|settings\/data$/.test(path) ? 2 : 1;
}

/**
 * Sends `rounds` requests to each operation of a server's own OpenAPI document, as an administrator. A reply of
 * 500 or more is a fault, and so is a refusal that is not in the API's form, or a reply that never ends.
 */
export async function sendGeneratedRequests({ url, admin, seed, rounds, only = "" }) {
  const known = await furnish(admin, url);
  const document = { ...(await admin.get("/api/openapi.json")), origin: url };
  const operations = Object.entries(document.paths)
    .flatMap(([path, item]) =>
      Object.entries(item).map(([verb, about]) => ({ ...about, path, method: verb.toUpperCase() })),
    )
    .filter(({ path }) => new RegExp(only).test(path));
  const faults = new Map();
  const succeeded = new Set();
  let [sent, successes] = [0, 0];

  async function faultOf(operation, { method, target, body }) {
    const headers = { cookie: admin.cookie, "content-type": "application/json" };
    const signal = AbortSignal.timeout(TIME_CAP_MS);
    const response = await fetch(url + target, { method, headers, body, signal, redirect: "manual" });
    const text = await response.text();
    // Node refuses an address over 16 KB itself, with no body.
    if (response.status === 431 && target.length > 16_000) return;
    if (response.status < 400) {
      successes++;
      succeeded.add(operation);
    } else if (response.status >= 500 || !text.includes('"message":')) return `${response.status} ${text}`;
  }

  for (const turn of [1, 2, 3, 4, 5]) {
    for (let round = 0; round < rounds; round++) {
      for (const operation of operations.filter((each) => turnOf(each) === turn)) {
        const name = `${operation.method} ${operation.path}`;
        const request = requestFor(operation, document, known, new Dice(`${seed} ${name} ${round}`));
        const fault = await faultOf(operation, request).catch((error) => String(error.cause ?? error));
        const shown = `${request.method} ${request.target.slice(0, 300)} ${request.body?.slice(0, 600) ?? ""}`;
        if (fault && !faults.has(name)) faults.set(name, `${shown} gave ${fault.slice(0, 60)}`);
        sent++;
      }
    }
    // Without the session or the project, every request would be refused at the door and prove nothing.
    if (turn < 4) await admin.get(P);
  }
  const neverSucceeded = operations.filter((operation) => !succeeded.has(operation));
  return { sent, successes, operations: operations.length, neverSucceeded, faults: [...faults.values()] };
}
