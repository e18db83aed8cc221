import { z } from "zod";
import { nameSchema, timestampSchema } from "../api.ts";
import { PASSWORD_LENGTH, ROLES, SCOPES } from "./roles.ts";

export const roleSchema = z.enum(ROLES);
const scopeSchema = z.enum(SCOPES);

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .check(z.email("expected an email address such as ada@example.com"));

export const passwordSchema = z
  .string()
  .min(PASSWORD_LENGTH.least, `a password needs at least ${PASSWORD_LENGTH.least} characters`)
  .max(PASSWORD_LENGTH.most, `a password can have at most ${PASSWORD_LENGTH.most} characters`);

/** What a key signs ends in brackets, so no person's name can pass for a key's, nor the other way round. */
export const personNameSchema = z
  .string()
  .trim()
  .min(1, "a name cannot be blank")
  .max(100, "a name can have at most 100 characters")
  .regex(/^[^()\p{Cc}]*$/u, "a name cannot hold brackets or a control character");

export const userSchema = z
  .object({
    id: z.string(),
    email: z.string(),
    name: z.string().describe("Signs reviews and dataset versions. No two accounts share one."),
    admin: z.boolean().describe("A server administrator makes projects, and is an admin of them all."),
    createdAt: timestampSchema,
  })
  .meta({ id: "User" });
export type User = z.infer<typeof userSchema>;

const rolesSchema = z.array(z.object({ project: z.string(), role: roleSchema }));

export const listedUserSchema = userSchema.extend({ roles: rolesSchema });
export type ListedUser = z.infer<typeof listedUserSchema>;

export const sessionSchema = z
  .object({
    required: z
      .boolean()
      .describe("False on one's own machine with no accounts, where anything may be done."),
    hasAccounts: z.boolean().describe("If not, the first must be made with `thumbwheel users add`."),
    oidc: z.object({ label: z.string() }).nullable().describe("Single sign-on, where it is set up."),
    user: listedUserSchema.extend({ hasPassword: z.boolean() }).nullable(),
    key: z.object({ project: z.string(), scope: scopeSchema }).nullable(),
  })
  .meta({ id: "Session" });
export type Session = z.infer<typeof sessionSchema>;

const givenPassword = z.string().max(PASSWORD_LENGTH.most);

export const signInSchema = z.object({ email: emailSchema, password: givenPassword });
export const passwordChangeSchema = z.object({ current: givenPassword, password: passwordSchema });

export const memberSchema = userSchema
  .pick({ id: true, email: true, name: true })
  .extend({ role: roleSchema })
  .meta({ id: "Member" });
export type Member = z.infer<typeof memberSchema>;

export const newInvitationSchema = z.object({ email: emailSchema, role: roleSchema });

export const invitationSchema = z
  .object({ id: z.string(), email: z.string(), role: roleSchema, expiresAt: timestampSchema })
  .meta({ id: "Invitation" });
export type Invitation = z.infer<typeof invitationSchema>;

export const linkSchema = z.object({
  url: z.string().describe("Shown only now. It works once."),
  expiresAt: timestampSchema,
});
export type Link = z.infer<typeof linkSchema>;

export const linkTokenSchema = z.object({ token: z.string().max(200) });

export const invitationPreviewSchema = z.object({
  kind: z
    .enum(["new", "existing", "password"])
    .describe(
      "`new` takes a name and a new password. `existing` takes the account's password, unless it is signed " +
        "in. `password` sets the account's password, and has no project.",
    ),
  email: z.string(),
  project: z.string().nullable(),
  role: roleSchema.nullable(),
});
export type InvitationPreview = z.infer<typeof invitationPreviewSchema>;

export const acceptanceSchema = linkTokenSchema.extend({
  name: personNameSchema.optional(),
  password: passwordSchema.optional(),
});
export type Acceptance = z.infer<typeof acceptanceSchema>;

export const newKeySchema = z.object({
  name: nameSchema.max(40, "a key's name can have at most 40 characters").optional(),
  scope: scopeSchema,
});
export type NewKey = z.infer<typeof newKeySchema>;

export const keySchema = z
  .object({
    id: z.string().describe("The start of the key, which is no secret."),
    name: z.string(),
    scope: scopeSchema,
    createdBy: z.string(),
    createdAt: timestampSchema,
    revokedAt: timestampSchema.nullable(),
  })
  .meta({ id: "Key" });
export type Key = z.infer<typeof keySchema>;

export const createdKeySchema = keySchema.extend({ key: z.string().describe("Shown only now.") });
export type CreatedKey = z.infer<typeof createdKeySchema>;

export const auditEventSchema = z
  .object({
    id: z.number().int(),
    createdAt: timestampSchema,
    project: z.string().nullable().describe("Its name at the time. Null for an event of the whole server."),
    actor: z.string().describe("An email, a key, or `command line`, `this machine` or `server`."),
    action: z.string().describe("A noun and a verb, such as `label.set` or `key.revoke`."),
    target: z.string(),
    detail: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()])),
  })
  .meta({ id: "AuditEvent" });
export type AuditEvent = z.infer<typeof auditEventSchema>;

export const publicUrlSchema = z
  .url({ protocol: /^https?$/, error: "expected an address such as https://thumbwheel.example.com" })
  .regex(/^https?:\/\/[^/?#@]+\/?$/i, "Thumbwheel needs a host to itself, so the address can have no path");

export const proxySchema = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], {
  error: "expected an address such as 127.0.0.1, or a range such as 10.0.0.0/8",
});

export const oidcSettingsSchema = z.strictObject({
  issuer: z.url({ protocol: /^https?$/, error: "expected an address such as https://accounts.example.com" }),
  client_id: z.string().min(1),
  client_secret: z.string().min(1).describe("Write it as ${NAME}, to read it from the environment."),
  label: z.string().default("single sign-on").describe("The provider's name on the sign-in page."),
  trust_email: z
    .boolean()
    .default(false)
    .describe(
      "For a provider that sends no `email_verified`, and whose users cannot choose their own email.",
    ),
  admit: z
    .strictObject({
      domains: z.array(z.string().trim().toLowerCase()).default([]),
      roles: z
        .record(z.string(), roleSchema)
        .default({})
        .describe("By project, given at their first sign-in."),
    })
    .prefault({})
    .describe("Who gets an account without an invitation."),
});
export type OidcSettings = z.infer<typeof oidcSettingsSchema>;
