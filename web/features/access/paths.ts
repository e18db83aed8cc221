import { SIGN_IN_PAGE } from "../../../shared/roles.ts";

export const USERS_PATH = "/users";

/** Where a tab that was opened only to sign in ends up. */
export const SIGNED_IN_PATH = `${SIGN_IN_PAGE}?done`;

export function signInPath(next: string): string {
  return next === "/" ? SIGN_IN_PAGE : `${SIGN_IN_PAGE}?${new URLSearchParams({ next })}`;
}

/** Anyone can write a link with `next` in it, so it leads only to this server. */
export function pathOnThisServer(next: string | null): string {
  return next && /^\/(?![/\\])[^\s\\]*$/.test(next) ? next : "/";
}
