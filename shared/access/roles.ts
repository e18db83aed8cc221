// The dashboard imports this file, so it must not import zod.

export const ROLES = ["admin", "editor", "reviewer", "viewer"] as const;
export type Role = (typeof ROLES)[number];

export const SCOPES = ["ingest", "app", "read", "write"] as const;
export type Scope = (typeof SCOPES)[number];

/** What can be done in a project. Each route needs one of these. */
export const PERMISSIONS = {
  send: "send logs and feedback, or call models",
  prompts: "fetch prompts, or list served apps",
  browse: "read runs, reviews or the inbox",
  read: "read logs, datasets, apps or trends",
  review: "review answers, or triage the inbox",
  write: "change datasets, apps, runs or settings",
  manage: "manage the project, its members or its keys",
} as const;
export type Permission = keyof typeof PERMISSIONS;

const READING = ["prompts", "browse", "read"] as const;
const EDITING = [...READING, "send", "review", "write"] as const;

const GRANTED: Record<Role | Scope, readonly Permission[]> = {
  admin: [...EDITING, "manage"],
  editor: EDITING,
  reviewer: ["browse", "review"],
  viewer: READING,
  ingest: ["send"],
  app: ["send", "prompts"],
  read: READING,
  write: EDITING,
};

export function may(holder: Role | Scope, permission: Permission): boolean {
  return GRANTED[holder].includes(permission);
}

export const ROLE_WORDS: Record<Role, string> = {
  admin: "Does all that an editor does, and manages members, keys and the project itself.",
  editor: "Changes datasets and apps, starts runs, releases versions and reviews.",
  reviewer: "Reviews answers and triages the inbox. Sees the queue, the grid and the inbox.",
  viewer: "Reads everything, and changes nothing.",
};

export const SCOPE_WORDS: Record<Scope, string> = {
  ingest: "Sends logs, traces and feedback, and calls the gateway and served apps. Reads nothing.",
  app: "Does all that an ingest key does, and fetches prompts.",
  read: "Reads everything, and changes nothing.",
  write: "Does all that an editor does. For CI.",
};

export const PASSWORD_LENGTH = { least: 8, most: 128 } as const;

/** Single sign-on comes back here with `?error=CODE` when it fails. */
export const SIGN_IN_PAGE = "/sign-in";
/** A link is this page with its token after a `#`, which keeps the token out of a proxy's logs. */
export const INVITATION_PAGE = "/invitation";

export function signInPath(next: string): string {
  return next === "/" ? SIGN_IN_PAGE : `${SIGN_IN_PAGE}?${new URLSearchParams({ next })}`;
}

export function signInProblem(code: string): string {
  if (code === "signup_disabled")
    return "You have not been invited, or your provider has not verified your email. Ask an admin for an invitation.";
  if (code === "account_not_linked") return "Your provider has not verified your email.";
  return "Single sign-on did not finish. Try again. The server's output may have the cause.";
}
