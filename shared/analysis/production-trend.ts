import { z } from "zod";
import { intervalSchema, timestampSchema } from "../api.ts";

const count = z.number().int();

export const productionQuerySchema = z.object({
  timeZone: z.string().default("UTC").describe("Where the days begin and end, such as `Asia/Shanghai`."),
  days: z.coerce.number<number | string>().int().min(1).max(366).default(30),
  lastDay: z.iso
    .date()
    .regex(/^2/, "expected a day from the year 2000 on")
    .optional()
    .describe("Default: today."),
});
export type ProductionQuery = z.output<typeof productionQuerySchema>;

const tallySchema = z.object({
  logs: count,
  up: count.describe("Each user's latest verdict on these logs, whenever it was given."),
  down: count,
  downRate: z
    .number()
    .nullable()
    .describe("down / (up + down). Users choose what to rate: not a failure rate."),
  interval: intervalSchema.nullable(),
});
export type Tally = z.infer<typeof tallySchema>;

const daySchema = tallySchema.extend({
  date: z.iso.date(),
  start: timestampSchema,
  end: timestampSchema.describe("The next day's start."),
});

const versionSchema = tallySchema.extend({
  app: z.string().nullable().describe("Null, like `version`, for the logs that name no version."),
  version: count.nullable(),
  versionName: z.string().nullable().describe("The text that names the version, if any does."),
});
export type ProductionVersion = z.infer<typeof versionSchema>;

export const productionTrendSchema = z
  .object({
    timeZone: z.string(),
    total: tallySchema,
    days: z.array(daySchema).describe("Every day, oldest first."),
    versions: z.array(versionSchema).describe("Those with logs on these days: by app, and the newest first."),
    awaitingLog: count.describe(
      "Feedback of any date whose log has not arrived, and so is in no other count.",
    ),
    lastLogDay: z.iso.date().nullable().describe("The day of the project's newest production log."),
  })
  .meta({ id: "ProductionTrend" });
export type ProductionTrend = z.infer<typeof productionTrendSchema>;
