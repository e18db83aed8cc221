import { UserError } from "../../shared/errors.ts";
import type { Db } from "../db/types.ts";
import { keyLookup } from "./keys.ts";
import type { AccessSettings } from "./settings.ts";
import type { Auth } from "./sign-in/auth.ts";
import { accessTables } from "./tables.ts";
import { hasAccounts } from "./users.ts";

export const FIRST_ACCOUNT = "thumbwheel users add EMAIL --admin";

/**
 * What a server keeps to tell who is calling. With `despiteFault`, a database that is away gives the last
 * answer, as a storage fault must fail no call that the gateway relays.
 */
export interface Gate extends AccessSettings {
  needsSignIn(despiteFault: boolean): Promise<boolean>;
  findKey: ReturnType<typeof keyLookup>;
  /** Loads better-auth, which only signing in needs. */
  auth(): Promise<Auth>;
}

export function createGate(db: Db, settings: AccessSettings, isOnLoopback: boolean): Gate {
  const { signInSettings } = accessTables(db);
  const query = db.select({ id: signInSettings.id }).from(signInSettings).prepare("");
  let isRequired = !isOnLoopback || settings.publicOrigin !== undefined;
  let auth: Auth | undefined;
  return {
    ...settings,
    findKey: keyLookup(db),
    async needsSignIn(despiteFault) {
      try {
        // Asked on each request until it holds, as the CLI may add an account at any time.
        if (!isRequired && (await query.execute()).length > 0) isRequired = true;
      } catch (error) {
        if (!despiteFault) throw error;
      }
      return isRequired;
    },
    async auth() {
      if (!(await hasAccounts(db)))
        throw new UserError(`There is no account yet. On the server, run: ${FIRST_ACCOUNT}`, "unauthorized");
      auth ??= await (await import("./sign-in/auth.ts")).createAuth(db, settings);
      return auth;
    },
  };
}
