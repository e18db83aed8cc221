import type { Context } from "hono";
import { z } from "zod";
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
import { feedbackTokenOf } from "../guards/feedback-token.ts";
import { route } from "../route.ts";
import type { Env } from "../routing.ts";
import { newNameOf, projectOf } from "./common.ts";

const savedSchema = z.object({ id: z.string() });

/** Feedback may come before the log that would have made the project. */
async function projectInUse(c: Context<Env>): Promise<StoredProject> {
  const { db } = c.var;
  const name = newNameOf(c, "project");
  return (await findProject(db, name)) ?? db.tx((tx) => ensureProject(tx, name));
}

async function takeFeedback(c: Context<Env>, given: NewFeedback): Promise<string> {
  const { db } = c.var;
  const token = await feedbackTokenOf(c);
  if (token !== undefined) {
    const grant = await readToken(db, newNameOf(c, "project"), token);
    countTokenCall(db, grant);
    if ((given.logId ?? grant.logId) !== grant.logId || (given.userId ?? grant.userId) !== grant.userId) {
      throw new UserError("The feedback token is for another log or user.", "forbidden");
    }
    return addFeedback(db, grant, given, "browser");
  }
  const { logId, userId = null } = given;
  if (logId === undefined) throw new UserError('Feedback needs a "logId" or, from a browser, a token.');
  return addFeedback(db, { projectId: (await projectInUse(c)).id, logId, userId }, given, "server");
}

export const feedbackRoutes = [
  route(
    "POST P/feedback",
    {
      id: "createFeedback",
      summary: "Give an end user's verdict on a log, in place of their earlier one",
      body: newFeedbackSchema,
      reply: savedSchema,
    },
    async (c, { body }) => ({ id: await takeFeedback(c, body) }),
  ),
  route(
    "POST P/feedback-tokens",
    {
      id: "createFeedbackToken",
      summary: "Get a token that lets one user's browser give feedback on one log",
      body: tokenRequestSchema,
      reply: z.object({ token: z.string().nullable().describe("Null where this user is not to be asked.") }),
    },
    async (c, { body }) => {
      const project = await projectInUse(c);
      return { token: await issueToken(c.var.db, project, body) };
    },
  ),
  route(
    "POST P/flags",
    {
      id: "createFlag",
      summary: "Flag a chat, which puts it in the inbox",
      body: newFlagSchema,
      reply: savedSchema,
    },
    async (c, { body }) => {
      const project = await projectInUse(c);
      return { id: await addFlag(c.var.db, project.id, body) };
    },
  ),
  route(
    "GET P/logs/{log}/feedback",
    {
      id: "getLogFeedback",
      summary: "Get the feedback and the flags on a log, whether or not it has arrived",
      reply: logFeedbackSchema,
    },
    async (c, { params }) => {
      const { id } = await projectOf(c);
      const { log } = params;
      const feedback = (await feedbackOf(c.var.db, id, [log])).get(log) ?? [];
      return { feedback, flags: (await flagsOf(c.var.db, id, [log])).get(log) ?? [] };
    },
  ),
  route(
    "GET P/settings/feedback",
    { id: "getFeedbackSettings", summary: "Get who is asked for feedback", reply: feedbackSettingsSchema },
    async (c) => getFeedbackSettings(c.var.db, (await projectOf(c)).id),
  ),
  route(
    "PATCH P/settings/feedback",
    {
      id: "updateFeedbackSettings",
      summary: "Change who is asked for feedback. A field that is left out stays as it is",
      body: feedbackSettingsSchema.partial().strict(),
      reply: feedbackSettingsSchema,
    },
    async (c, { body }) => {
      const project = await projectInUse(c);
      return changeFeedbackSettings(c.var.db, project.id, body);
    },
  ),
];
