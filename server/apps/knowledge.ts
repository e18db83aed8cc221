import type { KnowledgeSeen } from "../../shared/apps/knowledge.ts";
import type { Tx } from "../db/types.ts";
import { saveKnowledge } from "../knowledge/store.ts";
import type { App } from "./types.ts";

/** Call it wherever a compiled app's version is stored, so that the version answers with no file at hand. */
export async function storeKnowledge(tx: Tx, projectId: number, app: App): Promise<void> {
  for (const { toSave } of app.knowledge ?? []) await saveKnowledge(tx, projectId, toSave);
}

/** What a run of this app records. Null for an app without knowledge. */
export function knowledgeSeenBy(app: App): KnowledgeSeen[] | null {
  return app.knowledge?.map((entry) => entry.seen()) ?? null;
}

/** Has a run that goes on later search the content that it began with, whatever was crawled since. */
export async function keepToKnowledge(app: App, seen: KnowledgeSeen[] | null): Promise<void> {
  for (const [index, one] of (seen ?? []).entries()) await app.knowledge?.[index]?.keepTo(one);
}

/** Sentences on the files and pages that gave no text, and on settings that are ignored. */
export function knowledgeWarnings(app: App): string[] {
  const MOST = 10;
  return (app.knowledge ?? []).flatMap(({ name, warnings }) =>
    [
      ...warnings.slice(0, MOST),
      ...(warnings.length > MOST ? [`${warnings.length - MOST} more were left out`] : []),
    ].map((warning) => `Knowledge "${name}": ${warning}.`),
  );
}
