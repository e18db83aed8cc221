import type { PlaygroundChat, PlaygroundEvent } from "../../../shared/apps/app-editor.ts";
import { findVersion } from "../../apps/references.ts";
import { compileDraft, compileStored } from "../../apps/stored/compile.ts";
import type { Db } from "../../db/types.ts";
import type { Operator } from "../../operator/operator.ts";
import { answerChat } from "../answer.ts";
import { currentOf, getApp, suiteOfApp } from "./apps.ts";

type Answering = (signal: AbortSignal, tell: (event: PlaygroundEvent) => void) => Promise<void>;

/** Throws for a fault in the app, so that it can be refused before a stream begins. It is never compiled as served. */
export async function openPlayground(
  db: Db,
  operator: Operator,
  projectId: number,
  { app: name, version, definition, messages, variables }: PlaygroundChat,
): Promise<Answering> {
  const app = await getApp(db, projectId, name);
  const { dataset } = await suiteOfApp(db, app, (await currentOf(db, app)).saved);
  const compiled = definition
    ? await compileDraft(db, operator, projectId, { name, definition })
    : await compileStored(db, operator, projectId, await findVersion(db, projectId, `${name}@${version}`));
  // A name that reads the question in the app's cases does so here too, and no other does.
  const asTested = { ...compiled, inputName: compiled.inputName ?? dataset?.names.input ?? "input" };
  return async (signal, tell) => {
    const { log } = await answerChat(db, projectId, asTested, {
      ...{ messages, variables, signal },
      onText: (text) => tell({ text }),
      onStep: (step) => tell({ step }),
    });
    const { input: _, variables: __, ...answer } = log;
    tell({ answer });
  };
}
