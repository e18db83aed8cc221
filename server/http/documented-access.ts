import type { OpenAPIHono } from "@hono/zod-openapi";
import { may, ROLES, SCOPES } from "../../shared/access/roles.ts";
import { type Need, POLICY } from "./policy.ts";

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
export function withAccess(document: Document): Document {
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
