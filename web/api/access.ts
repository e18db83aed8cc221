import {
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import type {
  AuditEvent,
  CreatedKey,
  Invitation,
  Key,
  Link,
  ListedUser,
  Member,
  NewKey,
} from "../../shared/access/access.ts";
import type { Role } from "../../shared/access/roles.ts";
import { allPages, bodyOf, encoded, projectApi, serverApi } from "./client.ts";
import { itemsOf, PAGED } from "./pages.ts";
import { queryClient, SESSION_KEY } from "./query-client.ts";

const memberApi = projectApi.members[":user"];
const userApi = serverApi.users[":user"];

/** One change shows in several lists, and may be to one's own rights, so those are asked for first. */
async function refreshed<Result>(change: Promise<Result>): Promise<Result> {
  const result = await change;
  await queryClient.invalidateQueries({ queryKey: SESSION_KEY });
  await queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey.at(-1) === "access" });
  return result;
}

export function useMembers(project: string): UseQueryResult<Member[]> {
  return useQuery({
    queryKey: ["project", project, "members", "access"],
    queryFn: () =>
      allPages((query) => bodyOf(projectApi.members.$get({ param: encoded({ project }), query }))),
  });
}

export async function setRole(project: string, user: string, role: Role): Promise<void> {
  await refreshed(memberApi.$put({ param: encoded({ project, user }), json: { role } }));
}

export async function removeMember(project: string, user: string): Promise<void> {
  await refreshed(memberApi.$delete({ param: encoded({ project, user }) }));
}

export function useInvitations(project: string): UseQueryResult<Invitation[]> {
  const param = encoded({ project });
  return useQuery({
    queryKey: ["project", project, "invitations", "access"],
    queryFn: () => allPages((query) => bodyOf(projectApi.invitations.$get({ param, query }))),
  });
}

export function invite(project: string, json: { email: string; role: Role }): Promise<Invitation & Link> {
  return refreshed(bodyOf(projectApi.invitations.$post({ param: encoded({ project }), json })));
}

export async function withdrawInvitation(project: string, invitation: string): Promise<void> {
  await refreshed(projectApi.invitations[":invitation"].$delete({ param: encoded({ project, invitation }) }));
}

export function useKeys(project: string): UseQueryResult<Key[]> {
  return useQuery({
    queryKey: ["project", project, "keys", "access"],
    queryFn: () => allPages((query) => bodyOf(projectApi.keys.$get({ param: encoded({ project }), query }))),
  });
}

export function createKey(project: string, json: NewKey): Promise<CreatedKey> {
  return refreshed(bodyOf(projectApi.keys.$post({ param: encoded({ project }), json })));
}

export async function revokeKey(project: string, key: string): Promise<void> {
  await refreshed(projectApi.keys[":key"].$delete({ param: encoded({ project, key }) }));
}

export function useUsers(): UseQueryResult<ListedUser[]> {
  return useQuery({
    queryKey: ["users", "access"],
    queryFn: () => allPages((query) => bodyOf(serverApi.users.$get({ query }))),
  });
}

export async function setAdministrator(user: string, admin: boolean): Promise<void> {
  await refreshed(userApi.$patch({ param: encoded({ user }), json: { admin } }));
}

export async function renameUser(user: string, name: string): Promise<void> {
  await refreshed(userApi.$patch({ param: encoded({ user }), json: { name } }));
}

export async function removeUser(user: string): Promise<void> {
  await refreshed(userApi.$delete({ param: encoded({ user }) }));
}

export function resetPassword(user: string): Promise<Link> {
  return refreshed(bodyOf(userApi["reset-password"].$post({ param: encoded({ user }) })));
}

const EVENTS_AT_ONCE = 50;

/** Without a project, the whole server's. */
export function useAuditTrail(project?: string): UseInfiniteQueryResult<AuditEvent[]> {
  return useInfiniteQuery({
    queryKey: [...(project === undefined ? [] : ["project", project]), "audit", "access"],
    queryFn({ pageParam: cursor }) {
      const query = { limit: EVENTS_AT_ONCE, cursor };
      return project === undefined
        ? bodyOf(serverApi["audit-events"].$get({ query }))
        : bodyOf(projectApi["audit-events"].$get({ param: encoded({ project }), query }));
    },
    ...PAGED,
    select: itemsOf,
  });
}
