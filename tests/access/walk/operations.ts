import { POLICY } from "../../../server/http/policy.ts";

/** The document does not describe itself. */
const UNDOCUMENTED = ["GET /api/openapi.json"];

/** Every operation of an OpenAPI document, with `name` written as in server/http/policy.ts. */
export function operationsOf(document) {
  const documented = Object.entries(document.paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, described]) => [method.toUpperCase(), path, described]),
  );
  const all = [...documented, ...UNDOCUMENTED.map((line) => line.split(" "))];
  return all.map(([method, path, { parameters = [], requestBody } = {}]) => {
    const policyKey = `${method} ${path.replace(/{(\w+)}/g, ":$1")}`;
    return {
      name: `${method} ${path.replace("/api/projects/{project}", "P")}`,
      method,
      path,
      policyKey,
      need: POLICY.get(policyKey),
      isOfProject: path.startsWith("/api/projects/") || path.startsWith("/v1/"),
      query: parameters.filter((parameter) => parameter.in === "query"),
      fields: fieldsOf(requestBody?.content["application/json"]?.schema, document),
    };
  });
}

function fieldsOf(schema, document) {
  if (!schema) return [];
  if (schema.$ref) return fieldsOf(document.components.schemas[schema.$ref.split("/").pop()], document);
  const parts = [schema.allOf, schema.anyOf, schema.oneOf].flat();
  return [...Object.keys(schema.properties ?? {}), ...parts.flatMap((part) => fieldsOf(part, document))];
}

export function policyFaults(operations) {
  const served = new Set(operations.map(({ policyKey }) => policyKey));
  return [
    ...operations
      .filter(({ need }) => need === undefined)
      .map(({ name }) => `"${name}" has no policy. Add it to server/http/policy.ts, under what it needs.`),
    ...[...POLICY.keys()]
      .filter((key) => !served.has(key))
      .map((key) => `"${key}" is in server/http/policy.ts, but not in the OpenAPI document.`),
  ];
}
