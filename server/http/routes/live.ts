import { z } from "zod";
import { productionQuerySchema } from "../../../shared/analysis/production-trend.ts";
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
import { signerOf, testWebhook } from "../../live/alerts/webhook.ts";
import { addLiveCheck, changeLiveCheck, removeLiveCheck } from "../../live/checks/checks.ts";
import { schedulesJob } from "../../live/jobs.ts";
import { addSchedule, makeDue, removeSchedule } from "../../live/schedules.ts";
import { changeLiveSettings } from "../../live/settings.ts";
import { liveOfferOf, liveStatusOf, liveTrendOf, statusOfCheck } from "../../live/status.ts";
import { whileWanted } from "../cancellable.ts";
import { route } from "../route.ts";
import { projectOf } from "./common.ts";

export const liveRoutes = [
  route(
    "GET P/live",
    {
      id: "getLiveStatus",
      summary: "Get the checks on live traffic, their budget, the schedules and the latest alerts",
      reply: liveStatusSchema,
    },
    async (c) => liveStatusOf(c.var.db, (await projectOf(c)).id),
  ),
  route(
    "GET P/live/offer",
    {
      id: "getLiveOffer",
      summary: "Get the stored checks, providers, hosts, secrets' names and apps that can be chosen",
      reply: liveOfferSchema,
    },
    async (c) => liveOfferOf(c.var.db, c.var.operator, (await projectOf(c)).id),
  ),
  route(
    "GET P/trends/live",
    {
      id: "getLiveTrend",
      summary: "Get each live check's pass rate by day",
      query: productionQuerySchema,
      reply: liveTrendSchema,
    },
    async (c, { query }) => {
      const { id } = await projectOf(c);
      return whileWanted(c, (signal) => liveTrendOf(c.var.db.cancellable(signal), id, query));
    },
  ),
  route(
    "POST P/live/checks",
    {
      id: "createLiveCheck",
      summary: "Run a check on production logs",
      body: newLiveCheckSchema,
      reply: liveCheckSchema,
    },
    async (c, { body }) => {
      const check = await addLiveCheck(c.var, (await projectOf(c)).id, body);
      return statusOfCheck(c.var.db, check);
    },
  ),
  route(
    "PATCH P/live/checks/{check}",
    {
      id: "updateLiveCheck",
      summary: "Pause or resume a live check, or change its filter or sample",
      body: liveCheckChangeSchema,
      reply: liveCheckSchema,
    },
    async (c, { params, body }) => {
      const { id } = await projectOf(c);
      const check = await changeLiveCheck(c.var.db, id, params.check, body);
      return statusOfCheck(c.var.db, check);
    },
  ),
  route(
    "DELETE P/live/checks/{check}",
    { id: "deleteLiveCheck", summary: "Remove a live check. Its scores and its reports stay" },
    async (c, { params }) => removeLiveCheck(c.var.db, (await projectOf(c)).id, params.check),
  ),
  route(
    "PATCH P/settings/live",
    {
      id: "updateLiveSettings",
      summary: "Change the judges' daily budget or the webhook",
      body: liveSettingsSchema.partial(),
      reply: liveSettingsSchema,
    },
    async (c, { body }) => {
      const { id } = await projectOf(c);
      if (body.timeZone !== undefined) calendarOf(body.timeZone);
      if (body.webhook) await signerOf(c.var.operator, body.webhook);
      return c.var.db.tx((tx) => changeLiveSettings(tx, id, body));
    },
  ),
  route(
    "POST P/live/test-webhook",
    {
      id: "testWebhook",
      summary: "Send the webhook one signed test message",
      reply: z.object({ delivered: z.boolean(), error: z.string().nullable() }),
    },
    async (c) => {
      const { error } = await testWebhook({ ...c.var, signal: c.req.raw.signal }, await projectOf(c));
      return { delivered: error === null, error };
    },
  ),
  route(
    "POST P/schedules",
    {
      id: "createSchedule",
      summary: "Run an app over a dataset on a schedule, with the checks of its last run",
      body: newScheduleSchema,
      reply: scheduleSchema,
    },
    async (c, { body }) => addSchedule(c.var, (await projectOf(c)).id, body),
  ),
  route(
    "POST P/schedules/{schedule}/trigger",
    { id: "triggerSchedule", summary: "Make a schedule due now" },
    async (c, { params }) => {
      await makeDue(c.var.db, (await projectOf(c)).id, params.schedule);
      await c.var.jobs.send(schedulesJob, undefined);
    },
  ),
  route(
    "DELETE P/schedules/{schedule}",
    { id: "deleteSchedule", summary: "Remove a schedule. Its runs stay" },
    async (c, { params }) => removeSchedule(c.var.db, (await projectOf(c)).id, params.schedule),
  ),
];
