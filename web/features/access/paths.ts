import { SIGN_IN_PAGE } from "../../../shared/access/roles.ts";

export const USERS_PATH = "/users";

/** Where a tab that was opened only to sign in ends up. */
export const SIGNED_IN_PATH = `${SIGN_IN_PAGE}?done`;

/** Anyone can write a link with `next` in it, so it leads only to this server. */
export function pathOnThisServer(next: string | null): string {
  return next && /^\/(?![/\\])[^\s\\]*$/.test(next) ? next : "/";
}
