import { OpenAPIHono } from "@hono/zod-openapi";
import manifest from "../../package.json" with { type: "json" };
import { may, ROLES, SCOPES } from "../../shared/access/roles.ts";
import { api } from "./api.ts";
import { type Need, POLICY } from "./policy.ts";
import { v1 } from "./v1/routes.ts";

type Document = ReturnType<OpenAPIHono["getOpenAPI31Document"]>;

const METHODS = ["get", "post", "put", "patch", "delete"] as const;

function wordsFor(need: Need): string {
  if (need === "nothing") return "Needs no credentials.";
  if (need === "credentials") return "Takes any account or key.";
  if (need === "account") return "Takes any account, and no key.";
  if (need === "administrator") return "Takes a server administrator, and no key.";
  const roles = ROLES.filter((role) => may(role, need));
  const scopes = SCOPES.filter((scope) => may(scope, need));
  return `Roles: ${roles.join(", ")}. Keys: ${scopes.join(", ") || "none"}.`;
}

/** Says of each operation who may call it, from the policy itself, so that the two cannot differ. */
function withAccess(document: Document): Document {
  for (const [path, item] of Object.entries(document.paths ?? {})) {
    for (const method of METHODS) {
      const operation = item[method];
      const need = POLICY.get(`${method.toUpperCase()} ${path.replace(/{(\w+)}/g, ":$1")}`);
      if (!operation || !need) continue;
      operation.description = [operation.description, wordsFor(need)].filter(Boolean).join("\n\n");
      if (need === "nothing") operation.security = [];
    }
  }
  const securitySchemes = { key: { type: "http", scheme: "bearer" } } as const;
  return { ...document, components: { ...document.components, securitySchemes }, security: [{ key: [] }] };
}

export function openApiDocument(): Document {
  const info = { title: "Thumbwheel", version: manifest.version };
  const all = new OpenAPIHono().route("/", api).route("/", v1);
  return withAccess(all.getOpenAPI31Document({ openapi: "3.1.0", info }));
}
