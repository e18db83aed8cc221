import { desc, eq, lte } from "drizzle-orm";
import type { Alert } from "../../../shared/live/live.ts";
import { newId } from "../../base/identity.ts";
import type { Reader, Tx } from "../../db/types.ts";
import type { JobContext } from "../../jobs/types.ts";
import { projectTables } from "../../projects/tables.ts";
import { liveSettingsOf } from "../settings.ts";
import { liveTables, type StoredAlert } from "../tables.ts";
import { type Delivery, sendWebhook } from "./webhook.ts";

const BACK_OFF_SECONDS = [5, 60, 300, 1800, 2 * 3600, 5 * 3600, 10 * 3600];
const LONGEST_WAIT_SECONDS = Math.max(...BACK_OFF_SECONDS);
const SENT_AT_ONCE = 20;
const SHOWN = 20;

/** Written in the transaction that finds its cause, so that it is neither lost nor raised twice. */
export async function raiseAlert(
  tx: Tx,
  projectId: number,
  type: Alert["type"],
  text: string,
  data: StoredAlert["data"],
): Promise<void> {
  const { webhook } = await liveSettingsOf(tx, projectId);
  const createdAt = new Date();
  await tx.insert(liveTables(tx).alerts).values({
    ...{ id: newId(), projectId, type, text, data, createdAt, tries: 0 },
    ...(webhook && { delivery: "waiting", dueAt: createdAt }),
  });
}

export async function recentAlerts(db: Reader, projectId: number): Promise<Alert[]> {
  const { alerts } = liveTables(db);
  const rows = await db
    .select()
    .from(alerts)
    .where(eq(alerts.projectId, projectId))
    .orderBy(desc(alerts.createdAt))
    .limit(SHOWN);
  return rows.map(({ id, type, text, createdAt, delivery, tries, error }) => {
    return { id, type, text, createdAt: createdAt.toISOString(), delivery, tries, error };
  });
}

async function deliver(
  { db, operator, signal }: JobContext,
  alert: StoredAlert,
  project: string,
): Promise<void> {
  const { alerts } = liveTables(db);
  const { webhook } = await liveSettingsOf(db, alert.projectId);
  const message = { ...alert, data: { project, ...alert.data } };
  const sent: Delivery = webhook
    ? await sendWebhook(operator, webhook, message, signal)
    : { error: "The webhook was removed.", isGone: true };
  const { error, isGone, retryAfterSeconds = 0 } = sent;
  const backOff = error && !isGone ? BACK_OFF_SECONDS[alert.tries] : undefined;
  const wait = backOff && Math.max(backOff, Math.min(retryAfterSeconds, LONGEST_WAIT_SECONDS));
  const dueAt = wait ? new Date(Date.now() + wait * 1000) : null;
  const delivery = dueAt ? "waiting" : error ? "failed" : "delivered";
  await db.tx(async (tx) =>
    tx
      .update(alerts)
      .set({ delivery, dueAt, error, tries: alert.tries + 1 })
      .where(eq(alerts.id, alert.id)),
  );
}

export async function deliverAlerts(context: JobContext): Promise<void> {
  const { db } = context;
  const { alerts } = liveTables(db);
  const { projects } = projectTables(db);
  const due = await db
    .select({ alert: alerts, project: projects.name })
    .from(alerts)
    .innerJoin(projects, eq(projects.id, alerts.projectId))
    .where(lte(alerts.dueAt, new Date()))
    .orderBy(alerts.dueAt)
    .limit(SENT_AT_ONCE);
  const sent = await Promise.allSettled(due.map(({ alert, project }) => deliver(context, alert, project)));
  for (const one of sent) if (one.status === "rejected") throw one.reason;
}
