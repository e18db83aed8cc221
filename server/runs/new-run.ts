import { eq, sql } from "drizzle-orm";
import { UserError } from "../../shared/errors.ts";
import { newShortId } from "../base/identity.ts";
import { type CheckVersion, ensureCheckVersion } from "../checks/store.ts";
import { only, type Tx } from "../db/types.ts";
import { projectTables } from "../projects/tables.ts";
import { runTables, type StoredRun } from "./tables.ts";

type Row = ReturnType<typeof runTables>["runs"]["$inferInsert"];

export type NewRun = Omit<Row, "id" | "number" | "status" | "checks" | "heartbeatAt" | "createdAt"> & {
  id?: string;
  checks: Pick<CheckVersion, "definition" | "basis">[];
};

async function takeNumber(tx: Tx, projectId: number): Promise<number> {
  const { projects } = projectTables(tx);
  const taken = await tx
    .update(projects)
    .set({ lastRunNumber: sql`${projects.lastRunNumber} + 1` })
    .where(eq(projects.id, projectId))
    .returning({ number: projects.lastRunNumber });
  return only(taken).number;
}

/** Stores a run as begun, with the project's next number and a version of each check. */
export async function insertRun(tx: Tx, { id = newShortId(), ...run }: NewRun): Promise<StoredRun> {
  const checks = [];
  for (const check of run.checks) checks.push(await ensureCheckVersion(tx, run.projectId, check));
  const number = await takeNumber(tx, run.projectId);
  const now = new Date();
  const row: Row = { ...run, id, number, checks, status: "running", createdAt: now, heartbeatAt: now };
  return only(await tx.insert(runTables(tx).runs).values(row).returning());
}

export function noCasesIn({ name }: { name: string }): UserError {
  return new UserError(`The dataset "${name}" has no cases. Add some, and run again.`);
}
