import type { Context } from "hono";
import { deleteCookie } from "hono/cookie";
import { z } from "zod";
import {
  type Acceptance,
  acceptanceSchema,
  invitationPreviewSchema,
  linkTokenSchema,
  passwordChangeSchema,
  type Session,
  sessionSchema,
  signInSchema,
} from "../../../shared/access/access.ts";
import { UserError } from "../../../shared/errors.ts";
import { acceptInvitation, previewInvitation } from "../../access/invitations.ts";
import { limitingAttempts } from "../../access/sign-in/attempts.ts";
import { hashPassword, passwordHashOf, replacePassword } from "../../access/sign-in/passwords.ts";
import { endSession, sessionCookieName } from "../../access/sign-in/sessions.ts";
import { getUser, hasAccounts, shownUser } from "../../access/users.ts";
import { audit } from "../../projects/audit.ts";
import { addressOf, sessionCookieOf } from "../guards/authorise.ts";
import { route } from "../route.ts";
import type { Env } from "../routing.ts";

function setCookies(c: Context<Env>, cookies: string[]): void {
  for (const cookie of cookies) c.header("set-cookie", cookie, { append: true });
}

async function signIn(c: Context<Env>, email: string, password: string): Promise<void> {
  const auth = await c.var.gate.auth();
  const attempt = () => auth.signIn(email, password);
  setCookies(c, await limitingAttempts(c.var.db, { email, address: addressOf(c) }, attempt));
}

async function sessionOf({ var: { caller, db, gate, needsSignIn } }: Context<Env>): Promise<Session> {
  const user = caller.kind === "user" && {
    ...shownUser(caller.user),
    roles: caller.roles.map(({ project, role }) => ({ project, role })),
    hasPassword: (await passwordHashOf(db, caller.user.id)) !== undefined,
  };
  return {
    required: needsSignIn,
    hasAccounts: await hasAccounts(db),
    oidc: gate.oidc ? { label: gate.oidc.label } : null,
    user: user || null,
    key: caller.kind === "key" ? { project: caller.key.project, scope: caller.key.scope } : null,
  };
}

async function accept(c: Context<Env>, { token, name, password }: Acceptance): Promise<string | null> {
  const { db, caller } = c.var;
  const { kind, email, project } = await previewInvitation(db, token);
  if (kind === "existing" && caller.kind === "user" && caller.user.email === email) {
    await db.tx((tx) => acceptInvitation(tx, token, { user: caller.user }));
  } else if (password === undefined) {
    throw new UserError(kind === "existing" ? `Give the password of ${email}.` : "Choose a password.");
  } else if (kind === "existing") {
    await signIn(c, email, password);
    await db.tx(async (tx) => acceptInvitation(tx, token, { user: await getUser(tx, email) }));
  } else {
    const passwordHash = await hashPassword(password);
    await db.tx((tx) => acceptInvitation(tx, token, { name, passwordHash }));
    setCookies(c, await (await c.var.gate.auth()).signIn(email, password));
  }
  return project;
}

const nextSchema = z
  .string()
  .max(2000)
  .regex(/^\/(?![/\\])[^\s\\]*$/, "expected a path on this server")
  .default("/")
  .describe("The page to come back to.");

export const sessionRoutes = [
  route(
    "GET /api/session",
    { id: "getSession", summary: "Say whether sign-in is needed, and who is calling", reply: sessionSchema },
    (c) => sessionOf(c),
  ),
  route(
    "POST /api/session",
    { id: "signIn", summary: "Sign in with a password, which sets a cookie", body: signInSchema },
    async (c, { body }) => {
      const { email, password } = body;
      await signIn(c, email, password);
    },
  ),
  route("DELETE /api/session", { id: "signOut", summary: "Sign out" }, async (c) => {
    const cookie = sessionCookieOf(c);
    if (cookie && c.var.caller.kind === "user") await endSession(c.var.db, cookie);
    const { isSecure } = c.var.gate;
    deleteCookie(c, sessionCookieName(isSecure), { secure: isSecure });
  }),
  route(
    "PUT /api/session/password",
    {
      id: "changePassword",
      summary: "Change one's own password, which ends one's other sessions",
      body: passwordChangeSchema,
    },
    async (c, { body }) => {
      const { db, caller, gate } = c.var;
      if (caller.kind !== "user") throw new Error("The policy lets only accounts in.");
      const { id, email } = caller.user;
      const { current, password } = body;
      const auth = await gate.auth();
      await limitingAttempts(db, { email, address: addressOf(c) }, () => auth.checkPassword(id, current));
      const hash = await hashPassword(password);
      await db.tx(async (tx) => {
        await replacePassword(tx, caller.user, hash);
        await audit(tx, null, "password.change", email);
      });
      setCookies(c, await auth.signIn(email, password));
    },
  ),
  route(
    "POST /api/session/oidc",
    {
      id: "startSingleSignOn",
      summary: "Start single sign-on, and get the provider's page to go to",
      body: z.object({ next: nextSchema }),
      reply: z.object({ url: z.string() }),
    },
    async (c, { body }) => {
      const { url, cookies } = await (await c.var.gate.auth()).startOidc(body.next);
      setCookies(c, cookies);
      return { url };
    },
  ),
  route(
    "GET /api/session/callback/oidc",
    {
      id: "finishSingleSignOn",
      summary: "Finish single sign-on. The provider sends people back here",
      responses: {
        302: { description: "To the page that was asked for, or the sign-in page." },
      },
    },
    async (c) => {
      const request = new Request(c.req.url, { headers: { cookie: c.req.header("cookie") ?? "" } });
      const { headers } = await (await c.var.gate.auth()).finishOidc(request);
      setCookies(c, headers.getSetCookie());
      return c.redirect(headers.get("location") ?? "/", 302);
    },
  ),
  route(
    "POST /api/invitations/preview",
    {
      id: "previewInvitation",
      summary: "Say what a link's token is for",
      body: linkTokenSchema,
      reply: invitationPreviewSchema,
    },
    (c, { body }) => previewInvitation(c.var.db, body.token),
  ),
  route(
    "POST /api/invitations/accept",
    {
      id: "acceptInvitation",
      summary: "Use a link's token to join a project or set a password, and sign in",
      body: acceptanceSchema,
      reply: z.object({ project: z.string().nullable() }),
    },
    async (c, { body }) => ({ project: await accept(c, body) }),
  ),
];
