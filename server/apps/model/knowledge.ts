import type { AppOf } from "../../../shared/apps/app.ts";
import type { KnowledgeDefinition } from "../../../shared/apps/knowledge.ts";
import type { CaseVariables } from "../../../shared/datasets/case.ts";
import { variable } from "../../base/template.ts";
import { compileEntry, type KnowledgeEntry } from "../../knowledge/entry.ts";
import type { Passage } from "../../knowledge/passages.ts";
import { selectDocuments } from "../../knowledge/search/selection.ts";
import { nameOfEntry } from "../../knowledge/sources/parts.ts";
import type { AppCall, AppSetup } from "../types.ts";

export interface Knowledge {
  /** Spread this into the app's own `frozen`. */
  frozen: { knowledge: KnowledgeDefinition[] };
  /** A line for each entry, which tells a model what it can search. */
  descriptions: string[];
  /** The app's `knowledge`. */
  entries: KnowledgeEntry[];
  /** Records a retrieval step for each entry. The variable `documents` restricts it. */
  search(query: string, variables: CaseVariables, call: AppCall): Promise<Passage[]>;
}

export async function compileKnowledge(
  { knowledge: definitions = [], provider }: AppOf<"model">,
  setup: AppSetup,
): Promise<Knowledge> {
  const { knowledge: store } = setup;
  if (!store) throw setup.scope.at("knowledge").error("this command cannot use knowledge");
  const entries: KnowledgeEntry[] = [];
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
      const selection = selectDocuments(variable(variables, "documents"), named);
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
