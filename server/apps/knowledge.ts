import type { AppOf } from "../../shared/app.ts";
import type { CaseVariables } from "../../shared/case.ts";
import type { KnowledgeDefinition } from "../../shared/knowledge.ts";
import type { Passage } from "../knowledge/passages.ts";
import type { AppCall, AppSetup } from "./types.ts";

export { type Passage, sourceList, wordPassages } from "../knowledge/passages.ts";

export interface Knowledge {
  /** Spread this into the app's own `frozen`. */
  frozen: { knowledge: KnowledgeDefinition[] };
  /** A line for each entry, which tells a model what it can search. */
  descriptions: string[];
  /** Records a retrieval step for each entry. The variable `documents` restricts it. */
  search(query: string, variables: CaseVariables, call: AppCall): Promise<Passage[]>;
}

export async function compileKnowledge(
  definition: AppOf<"model">,
  setup: AppSetup,
): Promise<Knowledge | undefined> {
  if (!definition.knowledge?.length) return undefined;
  throw setup.scope.at("knowledge").error("knowledge cannot be searched yet");
}
