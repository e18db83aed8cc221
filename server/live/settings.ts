import { eq } from "drizzle-orm";
import type { LiveSettings } from "../../shared/live/live.ts";
import type { Reader, Tx } from "../db/types.ts";
import { liveTables } from "./tables.ts";

const DEFAULTS: LiveSettings = { dailyCalls: 1000, dailyCost: 5, timeZone: "UTC", webhook: null };

export async function liveSettingsOf(db: Reader, projectId: number): Promise<LiveSettings> {
  const { liveSettings } = liveTables(db);
  const [row] = await db.select().from(liveSettings).where(eq(liveSettings.projectId, projectId));
  return row?.settings ?? DEFAULTS;
}

export async function changeLiveSettings(
  tx: Tx,
  projectId: number,
  change: Partial<LiveSettings>,
): Promise<LiveSettings> {
  const { liveSettings } = liveTables(tx);
  await tx.lock(`live settings ${projectId}`);
  const settings = { ...(await liveSettingsOf(tx, projectId)), ...change };
  await tx
    .insert(liveSettings)
    .values({ projectId, settings })
    .onConflictDoUpdate({ target: liveSettings.projectId, set: { settings } });
  return settings;
}
