import { createRoute } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { nameSchema } from "../../../shared/api.ts";
import { UserError } from "../../../shared/errors.ts";
import {
  feedbackSettingsSchema,
  logFeedbackSchema,
  type NewFeedback,
  newFeedbackSchema,
  newFlagSchema,
  tokenRequestSchema,
} from "../../../shared/feedback/feedback.ts";
import { countTokenCall } from "../../access/feedback-limit.ts";
import { addFeedback, feedbackOf } from "../../feedback/feedback.ts";
import { addFlag, flagsOf } from "../../feedback/flags.ts";
import { changeFeedbackSettings, getFeedbackSettings } from "../../feedback/settings.ts";
import { issueToken, readToken } from "../../feedback/tokens.ts";
import { ensureProject, findProject, type StoredProject } from "../../projects/projects.ts";
import { feedbackTokenOf } from "../guards.ts";
import { type Env, jsonBody, P, projectParams as params, projectOf, replies, routes } from "../routing.ts";

const newProjectParams = z.object({ project: nameSchema });
const saved = replies(z.object({ id: z.string() }));

/** Feedback may come before the log that would have made the project. */
async function projectInUse({ var: { db } }: Context<Env>, name: string): Promise<StoredProject> {
  return (await findProject(db, name)) ?? db.tx((tx) => ensureProject(tx, name));
}

async function takeFeedback(c: Context<Env>, project: string, given: NewFeedback): Promise<string> {
  const { db } = c.var;
  const token = await feedbackTokenOf(c);
  if (token !== undefined) {
    const grant = await readToken(db, project, token);
    countTokenCall(db, grant);
    if ((given.logId ?? grant.logId) !== grant.logId || (given.userId ?? grant.userId) !== grant.userId) {
      throw new UserError("The feedback token is for another log or user.", "forbidden");
    }
    return addFeedback(db, grant, given, "browser");
  }
  const { logId, userId = null } = given;
  if (logId === undefined) throw new UserError('Feedback needs a "logId" or, from a browser, a token.');
  return addFeedback(db, { projectId: (await projectInUse(c, project)).id, logId, userId }, given, "server");
}

export const feedbackRoutes = routes()
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/feedback`,
      summary: "Give an end user's verdict on a log, in place of their earlier one",
      request: { params: newProjectParams, body: jsonBody(newFeedbackSchema) },
      responses: saved,
    }),
    async (c) =>
      c.json({ id: await takeFeedback(c, c.req.valid("param").project, c.req.valid("json")) }, 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/feedback-tokens`,
      summary: "Get a token that lets one user's browser give feedback on one log",
      request: { params: newProjectParams, body: jsonBody(tokenRequestSchema) },
      responses: replies(
        z.object({ token: z.string().nullable().describe("Null where this user is not to be asked.") }),
      ),
    }),
    async (c) => {
      const project = await projectInUse(c, c.req.valid("param").project);
      return c.json({ token: await issueToken(c.var.db, project, c.req.valid("json")) }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/flags`,
      summary: "Flag a chat, which puts it in the inbox",
      request: { params: newProjectParams, body: jsonBody(newFlagSchema) },
      responses: saved,
    }),
    async (c) => {
      const project = await projectInUse(c, c.req.valid("param").project);
      return c.json({ id: await addFlag(c.var.db, project.id, c.req.valid("json")) }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/logs/{log}/feedback`,
      summary: "Get the feedback and the flags on a log, whether or not it has arrived",
      request: { params: params.extend({ log: z.string() }) },
      responses: replies(logFeedbackSchema),
    }),
    async (c) => {
      const { id } = await projectOf(c);
      const { log } = c.req.valid("param");
      const feedback = (await feedbackOf(c.var.db, id, [log])).get(log) ?? [];
      return c.json({ feedback, flags: (await flagsOf(c.var.db, id, [log])).get(log) ?? [] }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/settings/feedback`,
      summary: "Get who is asked for feedback",
      request: { params },
      responses: replies(feedbackSettingsSchema),
    }),
    async (c) => c.json(await getFeedbackSettings(c.var.db, (await projectOf(c)).id), 200),
  )
  .openapi(
    createRoute({
      method: "patch",
      path: `${P}/settings/feedback`,
      summary: "Change who is asked for feedback. A field that is left out stays as it is",
      request: { params: newProjectParams, body: jsonBody(feedbackSettingsSchema.partial().strict()) },
      responses: replies(feedbackSettingsSchema),
    }),
    async (c) => {
      const project = await projectInUse(c, c.req.valid("param").project);
      return c.json(await changeFeedbackSettings(c.var.db, project.id, c.req.valid("json")), 200);
    },
  );
