import { isAPIError } from "better-auth/api";
import { verifyPassword } from "better-auth/crypto";
import { betterAuth } from "better-auth/minimal";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import type { BetterAuthPlugin } from "better-auth/types";
import { emailSchema, type OidcSettings } from "../../../shared/access/access.ts";
import { PASSWORD_LENGTH, SIGN_IN_PAGE, signInPath } from "../../../shared/access/roles.ts";
import { UserError } from "../../../shared/errors.ts";
import { tell } from "../../base/output.ts";
import type { Db } from "../../db/types.ts";
import { actingAs } from "../../projects/actor.ts";
import type { AccessSettings } from "../settings.ts";
import { accessTables } from "../tables.ts";
import { findUser } from "../users.ts";
import { admit } from "./admission.ts";
import { authStore } from "./auth-store.ts";
import { passwordHashOf } from "./passwords.ts";
import { COOKIE_PREFIX, endSession, SESSION_SECONDS } from "./sessions.ts";

/** Each step gives the cookies that its reply must set. */
export interface Auth {
  signIn(email: string, password: string): Promise<string[]>;
  checkPassword(userId: string, password: string): Promise<void>;
  startOidc(next: string): Promise<{ url: string; cookies: string[] }>;
  finishOidc(request: Request): Promise<Response>;
}

const PROVIDER = "oidc";

function wrongPassword(): UserError {
  return new UserError("The email or the password is wrong.", "unauthorized");
}

function oidcPlugin(db: Db, oidc: OidcSettings): BetterAuthPlugin {
  return genericOAuth({
    config: [
      {
        providerId: PROVIDER,
        discoveryUrl: `${oidc.issuer.replace(/\/$/, "")}/.well-known/openid-configuration`,
        clientId: oidc.client_id,
        clientSecret: oidc.client_secret,
        scopes: ["openid", "email", "profile"],
        requireIdTokenVerification: true,
        // Accounts are made by `admit` alone. better-auth then finds them by their verified email.
        disableSignUp: true,
        async mapProfileToUser(profile) {
          const email = emailSchema.safeParse(profile.email).data;
          const isTrusted = oidc.trust_email && profile.email_verified === undefined;
          if (!email || !(profile.emailVerified === true || isTrusted)) return {};
          await actingAs({ label: email }, () => db.tx((tx) => admit(tx, email, profile.name, oidc.admit)));
          return { emailVerified: true };
        },
      },
    ],
  });
}

/** The only file that starts better-auth. Of its own routes, only the end of single sign-on is served. */
export async function createAuth(db: Db, { publicOrigin, isSecure, oidc }: AccessSettings): Promise<Auth> {
  const [stored] = await db.select().from(accessTables(db).signInSettings);
  if (!stored) throw new Error("Signing in needs an account.");
  // It would override the setting below.
  delete process.env.BETTER_AUTH_TELEMETRY;
  const start = (plugins: BetterAuthPlugin[]) =>
    betterAuth({
      baseURL: publicOrigin ?? "http://localhost",
      basePath: "/api/session",
      secret: stored.cookieKey,
      database: authStore(db),
      telemetry: { enabled: false },
      logger: {
        level: "error",
        disabled: plugins.length === 0,
        log: (_level, message) => tell("warn", `Single sign-on: ${message}`),
      },
      // Its limit trusts a header, and does not count by account. Ours is in attempts.ts.
      rateLimit: { enabled: false },
      emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: PASSWORD_LENGTH.most },
      session: { expiresIn: SESSION_SECONDS },
      account: { storeStateStrategy: "cookie", updateAccountOnSignIn: false },
      onAPIError: { errorURL: SIGN_IN_PAGE },
      advanced: {
        cookiePrefix: COOKIE_PREFIX,
        useSecureCookies: isSecure,
        ipAddress: { disableIpTracking: true },
        database: { validateSchema: false },
      },
      plugins,
    });
  const byPassword = start([]);
  // Apart, as it waits for the provider, whose outage must not stop passwords from working.
  let byOidc: typeof byPassword | undefined;
  function withOidc(): typeof byPassword {
    if (!oidc) throw new UserError("Single sign-on is not set up.", "not_found");
    byOidc ??= start([oidcPlugin(db, oidc)]);
    return byOidc;
  }

  return {
    async signIn(email, password) {
      const user = await findUser(db, email);
      const hash = user && (await passwordHashOf(db, user.id));
      const { headers, response } = await byPassword.api
        .signInEmail({ body: { email, password }, returnHeaders: true })
        .catch((error: unknown) => {
          throw isAPIError(error) && error.statusCode < 500 ? wrongPassword() : error;
        });
      // A reset ends sessions, and so must end one whose password was being checked meanwhile.
      if (hash === (await passwordHashOf(db, response.user.id))) return headers.getSetCookie();
      await endSession(db, response.token);
      throw wrongPassword();
    },
    async checkPassword(userId, password) {
      const hash = await passwordHashOf(db, userId);
      if (!hash || !(await verifyPassword({ hash, password })))
        throw new UserError("The current password is wrong.", "forbidden");
    },
    async startOidc(next) {
      const body = { provider: PROVIDER, callbackURL: next, errorCallbackURL: signInPath(next) };
      const { headers, response } = await withOidc()
        .api.signInSocial({ body: { ...body, disableRedirect: true }, returnHeaders: true })
        .catch((error: unknown) => {
          if (!isAPIError(error)) throw error;
          throw new UserError(
            `The sign-on provider at ${oidc?.issuer} cannot be used just now.`,
            "unavailable",
          );
        });
      return { url: response.url ?? SIGN_IN_PAGE, cookies: headers.getSetCookie() };
    },
    finishOidc: (request) => withOidc().handler(request),
  };
}
