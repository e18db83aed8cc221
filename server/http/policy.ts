import type { Permission } from "../../shared/roles.ts";

/** What a route needs: a permission in its project, or one of these, which concern no project. */
export type Need = Permission | "nothing" | "credentials" | "account" | "administrator";

/** Every route, by what it needs. P stands for /api/projects/{project}. shared/roles.ts says who has what. */
const ROUTES: Record<Need, string[]> = {
  nothing: [
    "GET /api/health",
    "GET POST DELETE /api/session",
    "POST /api/session/oidc",
    "GET /api/session/callback/oidc",
    "POST /api/invitations/preview",
    "POST /api/invitations/accept",
  ],
  credentials: ["GET /api/openapi.json", "GET /api/projects"],
  account: ["PUT /api/session/password"],
  administrator: [
    "POST /api/projects",
    "GET /api/users",
    "PATCH DELETE /api/users/{user}",
    "POST /api/users/{user}/password-link",
    "GET /api/audit",
  ],
  send: [
    "POST P/logs",
    "POST P/logs/{log}/scores",
    "POST P/feedback",
    "POST P/feedback-tokens",
    "POST P/flags",
    "POST /v1/traces",
    "POST /v1/chat/completions",
    "POST /v1/responses",
    "POST /v1/embeddings",
  ],
  prompts: ["GET P/prompts/{name}", "GET /v1/models", "GET /v1/models/{name}"],
  browse: [
    "GET P",
    "GET P/runs",
    "GET P/runs/{run}",
    "GET P/runs/{run}/case",
    "GET P/runs/{run}/themes",
    "GET P/runs/{run}/theme",
    "GET P/grid",
    "GET P/grid/counts",
    "GET P/comparisons",
    "GET P/logs/{log}",
    "GET P/logs/{log}/feedback",
    "GET P/attachments/{hash}",
    "GET P/queue",
    "GET P/queue/counts",
    "GET P/queue/reviewed",
    "GET P/queue/tags",
    "GET P/queue/audit",
    "GET P/reviews/tags",
    "GET P/preferences/pairs",
    "GET P/preferences/win-rate",
    "GET P/inbox",
    "GET P/inbox/counts",
    "GET P/inbox/themes",
    "GET P/inbox/theme",
    "GET P/stories",
    // The inbox offers these to put a complaint into.
    "GET P/datasets",
    "GET P/datasets/{dataset}/cases",
  ],
  read: [
    "GET P/logs",
    "GET P/log-count",
    "GET P/log-groups",
    "GET P/log-fields",
    "GET P/log-views",
    "GET P/gateway",
    "GET P/datasets/{dataset}",
    "GET P/datasets/{dataset}/versions",
    "GET P/datasets/{dataset}/diff",
    "GET P/datasets/{dataset}/export",
    "GET P/datasets/{dataset}/case",
    "GET P/apps",
    "GET P/apps/{app}",
    "GET P/apps/{app}/export",
    "GET P/apps/{app}/versions",
    "GET P/apps/{app}/versions/{version}",
    "GET P/apps/{app}/versions/{version}/knowledge",
    "GET P/apps/{app}/labels/{label}/history",
    "GET P/labels",
    "GET P/playground",
    "GET P/runs/{run}/pending",
    "GET P/runs/{run}/calibration",
    "GET P/runs/{run}/calibration/answers",
    "GET P/trends",
    "GET P/trends/runs",
    "GET P/trends/cases",
    "GET P/trends/production",
    "GET P/settings/feedback",
    "GET P/live",
    "GET P/live/offer",
    "GET P/live/trend",
  ],
  review: [
    "POST P/reviews",
    "POST P/reviews/retractions",
    "POST P/reviews/{review}/case-edits",
    "DELETE P/reviews/{review}/case-edits/{version}",
    "POST P/preferences",
    "POST P/inbox/dismissals",
    "POST P/inbox/reopenings",
    "POST P/datasets/{dataset}/promotions",
    "POST P/datasets/{dataset}/promotions/preview",
  ],
  write: [
    "POST P/datasets",
    "PATCH P/datasets/{dataset}",
    "POST P/datasets/{dataset}/versions",
    "POST PATCH P/datasets/{dataset}/cases",
    "PUT P/datasets/{dataset}/case",
    "POST P/imports",
    "GET POST DELETE P/imports/{upload}",
    "POST P/imports/{upload}/preview",
    "POST P/attachments",
    "POST P/apps",
    "POST P/app-imports",
    "POST P/apps/{app}/versions",
    "POST P/apps/{app}/versions/{version}/knowledge/refresh",
    "PUT DELETE P/apps/{app}/labels/{label}",
    "POST P/apps/{app}/labels/{label}/rollback",
    "POST P/knowledge/documents",
    "POST P/api-operations",
    // It calls the provider.
    "GET P/playground/models",
    "POST P/playground/chat",
    "POST P/runs",
    "PUT PATCH DELETE P/runs/{run}",
    "POST P/runs/{run}/results",
    "POST P/runs/{run}/end",
    "POST P/runs/{run}/cancel",
    "POST P/runs/{run}/rescorings",
    "PUT DELETE P/log-views/{view}",
    "PATCH P/settings/feedback",
    "POST P/live/checks",
    "PATCH DELETE P/live/checks/{check}",
    "PATCH P/settings/live",
    "POST P/live/webhook-tests",
    "POST P/schedules",
    "POST P/schedules/{schedule}/runs",
    "DELETE P/schedules/{schedule}",
  ],
  manage: [
    "PATCH DELETE P",
    "GET P/members",
    "PUT DELETE P/members/{user}",
    "GET POST P/invitations",
    "DELETE P/invitations/{invitation}",
    "GET POST P/keys",
    "DELETE P/keys/{key}",
    "GET P/audit",
  ],
};

const PROJECT = "/api/projects/:project";

/** By method and path, as Hono writes them: `GET /api/projects/:project/runs`. */
export const POLICY: ReadonlyMap<string, Need> = new Map(
  Object.entries(ROUTES).flatMap(([need, lines]) =>
    lines.flatMap((line) => {
      const methods = line.split(" ");
      const path = methods
        .pop()
        ?.replace(/^P/, PROJECT)
        .replace(/{(\w+)}/g, ":$1");
      return methods.map((method) => [`${method} ${path}`, need as Need] as const);
    }),
  ),
);

/** A route that is not listed is refused or, under a project, kept from reviewers and ingest keys. */
export function needOf(method: string, path: string): Need | undefined {
  const listed = POLICY.get(`${method} ${path}`);
  if (listed || !path.startsWith(`${PROJECT}/`)) return listed;
  return method === "GET" ? "read" : "write";
}
