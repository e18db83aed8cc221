import { queryOptions, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Acceptance, InvitationPreview, Session } from "../../shared/access/access.ts";
import { bodyOf, openApi, serverApi } from "./client.ts";
import { endLapse, untilSignedIn } from "./lapse.ts";
import { queryClient, SESSION_KEY } from "./query-client.ts";

export function mustSignIn({ required, user }: Session): boolean {
  return required && user === null;
}

function fetchSession(): Promise<Session> {
  return bodyOf(openApi.session.$get());
}

/** A page that someone has been using outlives their session, and is never handed to another account. */
async function fetchOwnSession(): Promise<Session> {
  const known = queryClient.getQueryData<Session>(SESSION_KEY);
  const session = await fetchSession();
  if (!known || mustSignIn(known)) return session;
  if (mustSignIn(session)) return untilSignedIn().then(fetchOwnSession);
  if (!isSamePerson(known, session)) location.reload();
  return session;
}

/** Whoever used the server before it had accounts is taken to be the one who then signs in. */
export function isSamePerson(before: Session, now: Session): boolean {
  return before.user === null || before.user.id === now.user?.id;
}

export const ownSessionOptions = queryOptions({
  queryKey: SESSION_KEY,
  queryFn: fetchOwnSession,
  refetchOnMount: false,
});

export function useOwnSession(): UseQueryResult<Session> {
  return useQuery(ownSessionOptions);
}

const WATCH_MS = 3000;

/** For the screens that wait for a sign-in, which may come from another tab, or for the first account. */
export function useWatchedSession(): UseQueryResult<Session> {
  return useQuery({
    queryKey: ["watched session"],
    queryFn: fetchSession,
    gcTime: 0,
    refetchInterval: WATCH_MS,
  });
}

export async function signIn(email: string, password: string): Promise<void> {
  await openApi.session.$post({ json: { email, password } });
}

/** Gives the provider's page, which leads back to `next`. */
export async function startSingleSignOn(next: string): Promise<string> {
  return (await bodyOf(openApi.session.oidc.$post({ json: { next } }))).url;
}

export async function signOut(): Promise<void> {
  await openApi.session.$delete();
}

export async function changePassword(current: string, password: string): Promise<void> {
  await serverApi.session.password.$put({ json: { current, password } });
  // A request may have fallen between the old session and the new.
  endLapse();
}

export function useInvitation(token: string): UseQueryResult<InvitationPreview> {
  return useQuery({
    queryKey: ["invitation", token],
    queryFn: () => bodyOf(openApi.invitations.preview.$post({ json: { token } })),
    staleTime: Infinity,
  });
}

export async function acceptInvitation(json: Acceptance): Promise<void> {
  await openApi.invitations.accept.$post({ json });
}
