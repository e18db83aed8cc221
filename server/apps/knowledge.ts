import type { AppOf } from "../../shared/app.ts";
import type { CaseVariables } from "../../shared/case.ts";
import type { KnowledgeDefinition, KnowledgeSeen } from "../../shared/knowledge.ts";
import type { Tx } from "../db/types.ts";
import type { Entry } from "../knowledge/entry.ts";
import type { Passage } from "../knowledge/passages.ts";
import { selectDocuments } from "../knowledge/selection.ts";
import { saveKnowledge } from "../knowledge/store.ts";
import type { App, AppCall, AppSetup } from "./types.ts";

export { type Passage, sourceList, wordPassages } from "../knowledge/passages.ts";

export interface Knowledge {
  /** Spread this into the app's own `frozen`. */
  frozen: { knowledge: KnowledgeDefinition[] };
  /** A line for each entry, which tells a model what it can search. */
  descriptions: string[];
  /** The app's `knowledge`. */
  entries: Entry[];
  /** Records a retrieval step for each entry. The variable `documents` restricts it. */
  search(query: string, variables: CaseVariables, call: AppCall): Promise<Passage[]>;
}

export async function compileKnowledge(
  { knowledge: definitions = [], provider }: AppOf<"model">,
  setup: AppSetup,
): Promise<Knowledge | undefined> {
  if (definitions.length === 0) return undefined;
  const { knowledge: store } = setup;
  if (!store) throw setup.scope.at("knowledge").error("this command cannot use knowledge");
  const [{ compileEntry }, { nameOfEntry }] = await Promise.all([
    import("../knowledge/entry.ts"),
    import("../knowledge/sources.ts"),
  ]);
  const entries: Entry[] = [];
  for (const [index, definition] of definitions.entries()) {
    const scope = setup.scope.at("knowledge", index);
    entries.push(
      await compileEntry(definition, nameOfEntry(definition, index), { ...setup, scope, store, provider }),
    );
  }

  return {
    frozen: { knowledge: entries.map(({ frozen }) => frozen) },
    descriptions: entries.map(({ name, frozen }) => [name, frozen.description || []].flat().join(": ")),
    entries,
    async search(query, variables, call) {
      const named = await Promise.all(
        entries.map(async ({ name, documents }) => ({ name, documents: await documents() })),
      );
      const chosen = Object.entries(variables).find(([key]) => key.toLowerCase() === "documents")?.[1];
      const selection = selectDocuments(chosen, named);
      const passages: Passage[] = [];
      // In order, as a citation's number is a passage's place among the steps.
      for (const [index, entry] of entries.entries()) {
        const only = selection?.[index];
        if (only?.size !== 0) passages.push(...(await entry.search(query, only, call)));
      }
      return passages;
    },
  };
}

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
