import { dirname, join } from "node:path";
import { and, eq } from "drizzle-orm";
import type { Step } from "../../shared/logs/step.ts";
import { setLabel } from "../apps/labels.ts";
import { Environment } from "../base/environment.ts";
import { attachmentContents } from "../datasets/attachments/for-runs.ts";
import type { Db } from "../db/types.ts";
import { addFeedback } from "../feedback/feedback.ts";
import { promoteLogs } from "../feedback/promotion/promote.ts";
import { feedbackTables } from "../feedback/tables.ts";
import { ingestLogs } from "../logs/ingest/batch.ts";
import { ModelClient } from "../models/client.ts";
import { databaseStore } from "../projects/store.ts";
import { recordingsOf, runSuite } from "../runs/suite/run-suite.ts";
import type { Suite } from "../suites/suite-file.ts";
import { readSamples } from "./samples.ts";

/**
 * Turns the flywheel once, with the product's own steps. v2 is released, and a complaint about it becomes a
 * case. v3 fixes that case, is released, and draws complaints of its own. Every answer is a recorded one.
 */
export async function tellStory(db: Db, projectId: number, suite: Suite): Promise<void> {
  const { project, definition } = suite;
  const samples = await readSamples(join(dirname(suite.path), "sample-feedback.csv"));
  const environment = new Environment({});
  const { signal } = new AbortController();
  const replay = await recordingsOf(suite, { replay: true });
  const models = new ModelClient({ environment, prices: definition.prices, replay });
  const policy = { signal, timeoutMs: definition.timeout * 1000, retries: 0, repeat: 0, history: [], models };
  const attachments = attachmentContents(db, projectId);

  /** Runs a version beside the one before it, releases it, and has it answer its sample users. */
  async function release(version: number): Promise<void> {
    const apps = definition.apps.slice(version - 2, version);
    const { lanes, stoppedBy } = await runSuite(
      databaseStore(db, project),
      { ...suite, definition: { ...definition, apps } },
      { replay: true, cache: false, environment, signal },
    );
    const app = lanes.at(-1)?.candidate.app;
    if (stoppedBy || !app) throw stoppedBy;
    await db.tx((tx) => setLabel(tx, projectId, { app: app.name, label: "production", version }));

    for (const sample of samples.filter((sample) => sample.version === version)) {
      const { logId, user: userId, question: input, createdAt, verdict, comment, correction } = sample;
      const steps: Step[] = [];
      const { output, latencyMs } = await app.answer(
        { id: logId, input, question: input, expected: null },
        { ...policy, attachments, step: (step) => steps.push(step) },
      );
      const log = { id: logId, createdAt, app: app.name, version, userId, input, output, steps, latencyMs };
      await ingestLogs(db, project, [log]);
      await addFeedback(db, { projectId, logId, userId }, { verdict, comment, correction }, "server");
      // A made-up user answers when they asked. The runs keep the time at which they really happened.
      await db.tx(async (tx) => {
        const { feedback } = feedbackTables(tx);
        await tx
          .update(feedback)
          .set({ createdAt: new Date(createdAt) })
          .where(and(eq(feedback.projectId, projectId), eq(feedback.logId, logId)));
      });
    }
  }

  await release(2);
  const logIds = samples.filter(({ promoted }) => promoted).map(({ logId }) => logId);
  await promoteLogs(db, projectId, suite.dataset, { logIds, edits: [] });
  await release(3);
}
