import { z } from "zod";
import { measurementSchema } from "../analysis/calibration.ts";
import { intervalSchema, nameSchema, timestampSchema } from "../api.ts";
import { checkSchema } from "../checks/check.ts";
import { judgeSettingsSchema } from "../checks/judge.ts";

const count = z.number().int();
const definitionSchema = z.record(z.string(), z.unknown());

const choiceSchema = z.strictObject({
  filter: z.string().trim().max(4000).describe("As on the Logs tab. It is asked once, as a log arrives."),
  sample: z.number().gt(0).max(1).describe("The share of logs to check, chosen by a hash of their ids."),
});

export const newLiveCheckSchema = z
  .strictObject({
    stored: z
      .strictObject({ name: z.string(), version: count.optional().describe("Default: the one last run.") })
      .optional()
      .describe("A check of one of the project's runs, with the judge that it had."),
    check: checkSchema.optional().describe("Or a new one: as in a suite, with no code, files or ${NAME}."),
    judge: judgeSettingsSchema.optional().describe("For a new check."),
    filter: choiceSchema.shape.filter.default(""),
    sample: choiceSchema.shape.sample.default(1),
    lookBack: count.min(0).max(10_000).default(0).describe("Starts this many logs back."),
  })
  .meta({ id: "NewLiveCheck" });
export type NewLiveCheck = z.output<typeof newLiveCheckSchema>;
export type NewLiveCheckRequest = z.input<typeof newLiveCheckSchema>;

export const liveCheckChangeSchema = choiceSchema.extend({ paused: z.boolean() }).partial();
export type LiveCheckChange = z.infer<typeof liveCheckChangeSchema>;

const tallySchema = z.object({
  passed: count,
  failed: count,
  errors: count.describe("The check could not answer about this log."),
  waiting: count,
  inapplicable: count.describe("Skipped, as the log lacks what the check reads."),
  overBudget: count.describe("Skipped, as the day's budget was spent."),
  unanswered: count.describe("Skipped, as the check could not be run for a day."),
  passRate: z.number().nullable().describe("passed / (passed + failed + errors)"),
  interval: intervalSchema.nullable(),
});
export type LiveTally = z.infer<typeof tallySchema>;
export type LiveOutcome = Exclude<keyof LiveTally, "passRate" | "interval">;

const stretchSchema = z.object({ passed: count, total: count });
export type Stretch = z.infer<typeof stretchSchema>;

const fallSchema = z.object({ before: stretchSchema, after: stretchSchema });
export type Fall = z.infer<typeof fallSchema>;

const offeredCheckSchema = z.object({
  name: z.string(),
  version: count,
  definition: definitionSchema,
  model: z.string().nullable().describe("Its judge's."),
  measurement: measurementSchema.nullable(),
  runId: z.string().nullable().describe("The run that it comes from."),
});

export const liveCheckSchema = offeredCheckSchema
  .extend({
    ...choiceSchema.shape,
    paused: z.boolean(),
    callsModel: z.boolean(),
    lookBack: count,
    createdAt: timestampSchema,
    week: tallySchema.describe("What it has done in the last seven days."),
    lastError: z.string().nullable(),
    lastSkip: z.string().nullable().describe("Why it last did not apply."),
    error: z.string().nullable().describe("Why it cannot run now. Its logs wait."),
    fall: fallSchema.nullable().describe("Its last fall, until the rate has recovered."),
  })
  .meta({ id: "LiveCheck" });
export type LiveCheck = z.infer<typeof liveCheckSchema>;

export const liveOfferSchema = z.object({
  checks: z.array(offeredCheckSchema.extend({ refusal: z.string().nullable() })),
  providers: z.array(z.string()),
  hosts: z.array(z.string()),
  secrets: z.array(z.string()).describe("Names only."),
  apps: z.array(z.string()).describe("What a schedule can run."),
});
export type LiveOffer = z.infer<typeof liveOfferSchema>;

export const liveSettingsSchema = z
  .strictObject({
    dailyCalls: count.min(0).max(1e9).describe("The most model calls that live checks make in a day."),
    dailyCost: z.number().min(0).nullable().describe("In US dollars, for the calls whose price is known."),
    timeZone: z.string().describe("Where that day begins."),
    webhook: z
      .strictObject({
        url: z.url({ protocol: /^https?$/, error: "expected an address such as https://example.com/hook" }),
        secret: z.string().describe("The name of one of the server's `secrets`, never its value."),
      })
      .nullable(),
  })
  .meta({ id: "LiveSettings" });
export type LiveSettings = z.infer<typeof liveSettingsSchema>;

const spendingSchema = z.object({
  day: z.iso.date(),
  calls: count,
  cost: z.number(),
  unpriced: count.describe("The calls that `cost` leaves out."),
});
export type Spending = z.infer<typeof spendingSchema>;

export const newScheduleSchema = z
  .strictObject({
    app: z.string().min(1).max(300).describe("Such as tutor@production, which is looked up for each run."),
    dataset: nameSchema,
    when: z.string().trim().min(1).max(200).describe("Cron in UTC, @daily or @every 6h."),
  })
  .meta({ id: "NewSchedule" });
export type NewSchedule = z.infer<typeof newScheduleSchema>;

const runSchema = z.object({ id: z.string(), number: count });

export const scheduleSchema = z
  .object({
    id: z.string(),
    ...newScheduleSchema.shape,
    nextAt: timestampSchema,
    running: runSchema.nullable(),
    last: z
      .object({
        runs: z.array(runSchema).describe("The one that it was compared with, if any, and then the last."),
        verdict: z.enum(["better", "worse", "inconclusive"]).nullable(),
        text: z.string(),
      })
      .nullable(),
    error: z.string().nullable().describe("Why the last time gave no result."),
  })
  .meta({ id: "Schedule" });
export type RunSchedule = z.infer<typeof scheduleSchema>;

const alertSchema = z
  .object({
    id: z.string().describe("Also its `webhook-id`."),
    type: z.enum(["check.fell", "check.stalled", "schedule.worse", "schedule.failed"]),
    text: z.string(),
    createdAt: timestampSchema,
    delivery: z.enum(["waiting", "delivered", "failed"]).nullable().describe("Null: no webhook was set."),
    tries: count,
    error: z.string().nullable(),
  })
  .meta({ id: "Alert" });
export type Alert = z.infer<typeof alertSchema>;

export const liveStatusSchema = z
  .object({
    checks: z.array(liveCheckSchema),
    settings: liveSettingsSchema,
    today: spendingSchema,
    schedules: z.array(scheduleSchema),
    alerts: z.array(alertSchema).describe("The newest 20."),
  })
  .meta({ id: "LiveStatus" });
export type LiveStatus = z.infer<typeof liveStatusSchema>;

export const liveTrendSchema = z.object({
  checks: z.array(
    z.object({
      name: z.string(),
      total: tallySchema,
      days: z.array(tallySchema.extend({ date: z.iso.date(), start: timestampSchema, end: timestampSchema })),
    }),
  ),
});
export type LiveTrend = z.infer<typeof liveTrendSchema>;
