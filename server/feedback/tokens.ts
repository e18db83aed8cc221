import { sign, verify } from "hono/jwt";
import { z } from "zod";
import { UserError } from "../../shared/errors.ts";
import type { TokenRequest } from "../../shared/feedback/feedback.ts";
import type { Db, Reader } from "../db/types.ts";
import { findProject, type StoredProject } from "../projects/projects.ts";
import { audienceOf, ensureSettings, signingKeyOf } from "./settings.ts";

const ALGORITHM = "HS256";

const claimsSchema = z.object({ logId: z.string(), userId: z.string().nullable(), exp: z.number() });

/** Leave to speak of one log, as one user. */
export interface Grant {
  projectId: number;
  logId: string;
  userId: string | null;
}

/** Null where this user is not to be asked. */
export async function issueToken(
  db: Db,
  project: StoredProject,
  { logId, userId = null, expiresIn }: TokenRequest,
): Promise<string | null> {
  if (!(await audienceOf(db, project.id, userId)).asked) return null;
  const key = (await signingKeyOf(db, project.id)) ?? (await db.tx((tx) => ensureSettings(tx, project.id)));
  const exp = Math.ceil(Date.now() / 1000) + expiresIn;
  // The component reads the project's name from here, so a page needs to give it only the token.
  return sign({ project: project.name, logId, userId, exp }, key, ALGORITHM);
}

/** Anyone can call with a token, so a refusal does not tell whether the project exists. */
export async function readToken(db: Reader, projectName: string, token: string): Promise<Grant> {
  const refusal = (fault: string): UserError =>
    new UserError(`The feedback token ${fault}. The app's server can ask for another.`, "forbidden");
  const notOurs = "was not issued for this project";

  const project = await findProject(db, projectName);
  const key = project && (await signingKeyOf(db, project.id));
  if (!project || !key) throw refusal(notOurs);
  // Hono would report an expiry before it looks at the signature.
  const signed = await verify(token, key, { alg: ALGORITHM, exp: false }).catch(() => {
    throw refusal(notOurs);
  });
  const { logId, userId, exp } = claimsSchema.parse(signed);
  if (exp <= Date.now() / 1000) throw refusal("has expired");
  return { projectId: project.id, logId, userId };
}
