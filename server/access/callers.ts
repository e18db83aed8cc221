import { may, PERMISSIONS, type Permission } from "../../shared/access/roles.ts";
import { UserError } from "../../shared/errors.ts";
import { DEFAULT_PROJECT } from "../../shared/projects/project.ts";
import { clip } from "../../shared/values.ts";
import type { Actor } from "../projects/actor.ts";
import type { PresentedKey } from "./keys.ts";
import type { HeldRole } from "./members.ts";
import type { StoredUser } from "./users.ts";

/** Who sent a request. `local` is anyone on the machine of a server that needs no sign-in. */
export type Caller =
  | { kind: "local" }
  | { kind: "stranger"; refusal: string }
  | { kind: "user"; user: StoredUser; roles: HeldRole[] }
  | { kind: "key"; key: PresentedKey };

export function isAdministrator(caller: Caller): boolean {
  return caller.kind === "local" || (caller.kind === "user" && caller.user.admin);
}

/** Undefined where the caller sees them all. */
export function projectsSeenBy(caller: Caller): string[] | undefined {
  if (isAdministrator(caller)) return undefined;
  if (caller.kind === "user") return caller.roles.map(({ project }) => project);
  return caller.kind === "key" && may(caller.key.scope, "browse") ? [caller.key.project] : [];
}

/** A refusal is the same whether or not the project exists. */
function refusalOf(caller: Caller, project: string, permission: Permission): string | undefined {
  if (isAdministrator(caller)) return undefined;
  if (caller.kind === "key") {
    const { scope, project: own } = caller.key;
    if (own !== project) {
      const hint = project === DEFAULT_PROJECT ? ` Name it: a suite needs the line "project: ${own}".` : "";
      return `This key is for the project "${own}", not "${project}".${hint}`;
    }
    if (may(scope, permission)) return undefined;
    return `A key with the scope ${scope} cannot ${PERMISSIONS[permission]}.`;
  }
  const role = caller.kind === "user" && caller.roles.find((held) => held.project === project)?.role;
  if (!role) return `You have no role in a project "${project}". Ask its admin for an invitation.`;
  if (may(role, permission)) return undefined;
  return `Your role here is ${role}, which cannot ${PERMISSIONS[permission]}. Ask an admin for another.`;
}

export function isPermitted(caller: Caller, project: string, permission: Permission): boolean {
  return refusalOf(caller, project, permission) === undefined;
}

export function requirePermission(caller: Caller, project: string, permission: Permission): void {
  const refusal = refusalOf(caller, project, permission);
  if (refusal) throw new UserError(refusal, "forbidden");
}

export function actorOf(caller: Caller): Actor {
  if (caller.kind === "user") return { label: caller.user.email, sign: () => caller.user.name };
  if (caller.kind !== "key") return { label: caller.kind === "local" ? "this machine" : "server" };
  const { id, name } = caller.key;
  // A program may pass on the verdicts of many people, so it keeps their names, marked as its word.
  const mark = `(key ${name})`;
  return {
    label: `key ${name} (${id})`,
    sign: (given) => (given?.endsWith(mark) ? given : `${clip(given ?? "", 50)} ${mark}`.trim()),
  };
}
