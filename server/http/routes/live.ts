import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { productionQuerySchema } from "../../../shared/analysis/production-trend.ts";
import { UserError } from "../../../shared/errors.ts";
import {
  liveCheckChangeSchema,
  liveCheckSchema,
  liveOfferSchema,
  liveSettingsSchema,
  liveStatusSchema,
  liveTrendSchema,
  newLiveCheckSchema,
  newScheduleSchema,
  scheduleSchema,
} from "../../../shared/live/live.ts";
import { calendarOf } from "../../analysis/trends/calendar.ts";
import { newId } from "../../base/identity.ts";
import { addLiveCheck, changeLiveCheck, removeLiveCheck } from "../../live/checks.ts";
import { schedulesJob } from "../../live/jobs.ts";
import { addSchedule, makeDue, removeSchedule } from "../../live/schedules.ts";
import { changeLiveSettings, liveSettingsOf } from "../../live/settings.ts";
import { liveOfferOf, liveStatusOf, liveTrendOf, statusOfCheck } from "../../live/status.ts";
import { post, signerOf } from "../../live/webhook.ts";
import { whileWanted } from "../cancellable.ts";
import { jsonBody, noReply, P, projectOf, projectParams, replies, routes } from "../routing.ts";

const checkParams = projectParams.extend({ check: z.string().describe("The check's name.") });
const scheduleParams = projectParams.extend({ schedule: z.string() });

export const liveRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/live`,
      summary: "The checks on live traffic, their budget, the schedules and the latest alerts",
      request: { params: projectParams },
      responses: replies(liveStatusSchema),
    }),
    async (c) => c.json(await liveStatusOf(c.var.db, (await projectOf(c)).id), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/live/offer`,
      summary: "The stored checks, providers, hosts, secrets' names and apps that can be chosen",
      request: { params: projectParams },
      responses: replies(liveOfferSchema),
    }),
    async (c) => c.json(await liveOfferOf(c.var.db, c.var.operator, (await projectOf(c)).id), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/live/trend`,
      summary: "Each live check's pass rate by day",
      request: { params: projectParams, query: productionQuerySchema },
      responses: replies(liveTrendSchema),
    }),
    async (c) => {
      const { id } = await projectOf(c);
      const query = c.req.valid("query");
      return c.json(
        await whileWanted(c, (signal) => liveTrendOf(c.var.db.cancellable(signal), id, query)),
        200,
      );
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/live/checks`,
      summary: "Run a check on production logs",
      request: { params: projectParams, body: jsonBody(newLiveCheckSchema) },
      responses: replies(liveCheckSchema),
    }),
    async (c) => {
      const check = await addLiveCheck(c.var, (await projectOf(c)).id, c.req.valid("json"));
      return c.json(await statusOfCheck(c.var.db, check), 200);
    },
  )
  .openapi(
    createRoute({
      method: "patch",
      path: `${P}/live/checks/{check}`,
      summary: "Pause or resume a live check, or change its filter or sample",
      request: { params: checkParams, body: jsonBody(liveCheckChangeSchema) },
      responses: replies(liveCheckSchema),
    }),
    async (c) => {
      const { id } = await projectOf(c);
      const check = await changeLiveCheck(c.var.db, id, c.req.valid("param").check, c.req.valid("json"));
      return c.json(await statusOfCheck(c.var.db, check), 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${P}/live/checks/{check}`,
      summary: "Remove a live check. Its scores and its reports stay",
      request: { params: checkParams },
      responses: noReply,
    }),
    async (c) => {
      await removeLiveCheck(c.var.db, (await projectOf(c)).id, c.req.valid("param").check);
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "patch",
      path: `${P}/settings/live`,
      summary: "Change the judges' daily budget or the webhook",
      request: { params: projectParams, body: jsonBody(liveSettingsSchema.partial()) },
      responses: replies(liveSettingsSchema),
    }),
    async (c) => {
      const { id } = await projectOf(c);
      const change = c.req.valid("json");
      if (change.timeZone !== undefined) calendarOf(change.timeZone);
      if (change.webhook) await signerOf(c.var.operator, change.webhook);
      return c.json(await c.var.db.tx((tx) => changeLiveSettings(tx, id, change)), 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/live/webhook-tests`,
      summary: "Send the webhook one signed test message",
      request: { params: projectParams },
      responses: replies(z.object({ delivered: z.boolean(), fault: z.string().nullable() })),
    }),
    async (c) => {
      const { id, name } = await projectOf(c);
      const { webhook } = await liveSettingsOf(c.var.db, id);
      if (!webhook) throw new UserError("This project has no webhook. Set one first.");
      const text = "This is a test of the webhook. Nothing has fallen.";
      const message = {
        id: newId(),
        type: "webhook.test",
        createdAt: new Date(),
        text,
        data: { project: name },
      };
      const fault = await post(c.var.operator, webhook, message, c.req.raw.signal);
      return c.json({ delivered: fault === null, fault }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/schedules`,
      summary: "Run an app over a dataset on a schedule, with the checks of its last run",
      request: { params: projectParams, body: jsonBody(newScheduleSchema) },
      responses: replies(scheduleSchema),
    }),
    async (c) => c.json(await addSchedule(c.var, (await projectOf(c)).id, c.req.valid("json")), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/schedules/{schedule}/runs`,
      summary: "Make a schedule due now",
      request: { params: scheduleParams },
      responses: noReply,
    }),
    async (c) => {
      await makeDue(c.var.db, (await projectOf(c)).id, c.req.valid("param").schedule);
      await c.var.jobs.send(schedulesJob, undefined);
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${P}/schedules/{schedule}`,
      summary: "Remove a schedule. Its runs stay",
      request: { params: scheduleParams },
      responses: noReply,
    }),
    async (c) => {
      await removeSchedule(c.var.db, (await projectOf(c)).id, c.req.valid("param").schedule);
      return c.body(null, 204);
    },
  );
