import { and, desc, eq, isNotNull } from "drizzle-orm";
import type { SuiteDefinition } from "../../../shared/runs/suite.ts";
import { Environment } from "../../base/environment.ts";
import { hashOf } from "../../base/identity.ts";
import { findDataset } from "../../datasets/datasets.ts";
import { type CaseHashes, digestOfCases, digestOfNextRun } from "../../datasets/sync/hashes.ts";
import type { Reader } from "../../db/types.ts";
import { freezeProviders } from "../../models/frozen-providers.ts";
import { runTables } from "../tables.ts";

/** All of a suite, beside its apps and cases, on which a pass depends. */
export function gateBasisOf(suite: SuiteDefinition): string {
  const { checks, judge, gate, repeats } = suite;
  const { providers } = freezeProviders(suite, { environment: new Environment({}) });
  return hashOf({ checks, judge, gate, repeats, providers });
}

export interface GateOfSuite {
  dataset: string;
  /** From `gateBasisOf`. */
  basis: string;
  /** Absent where the suite runs a stored dataset. */
  casesInFile?: CaseHashes;
}

export type GateVerdict = { passed: true; run: number } | { passed: false; reason: string };

/** Whether a whole run of this version held this gate on the cases as they are now, with no failure since, even of a part. */
export async function gateVerdictOn(
  db: Reader,
  projectId: number,
  appVersionId: number,
  wanted: GateOfSuite,
): Promise<GateVerdict> {
  const { runs } = runTables(db);
  const dataset = await findDataset(db, projectId, wanted.dataset);
  const gated = !dataset
    ? []
    : await db
        .select({
          number: runs.number,
          gate: runs.gate,
          datasetId: runs.datasetId,
          datasetVersion: runs.datasetVersion,
        })
        .from(runs)
        .where(and(eq(runs.appVersionId, appVersionId), eq(runs.datasetId, dataset.id), isNotNull(runs.gate)))
        .orderBy(desc(runs.number));
  const cases = dataset && (await digestOfNextRun(db, dataset.id, wanted.casesInFile));
  let doubt: string | undefined;
  for (const { number, gate, ...selection } of gated) {
    if (!gate) continue;
    if (gate.broken.length > 0)
      return { passed: false, reason: doubt ?? `run ${number} failed: ${gate.broken.join("; ")}` };
    if (gate.caveat) doubt ??= `run ${number} passed, but ${gate.caveat}`;
    else if (gate.basis !== wanted.basis)
      doubt ??= `run ${number} passed, but the checks, judge, gate, repeats or providers have changed since`;
    else if ((await digestOfCases(db, selection)) === cases) return { passed: true, run: number };
    else doubt ??= `run ${number} passed, but cases have been added, edited or removed since`;
  }
  return { passed: false, reason: doubt ?? `it has had no run on ${wanted.dataset}` };
}
