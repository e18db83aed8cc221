import { userInfo } from "node:os";

/** The author of what is done on the command line. A container's user may have no name. */
export function systemUser(): string | null {
  try {
    return userInfo().username;
  } catch {
    return null;
  }
}
