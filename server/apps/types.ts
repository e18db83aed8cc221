import type { CaseVariables } from "../../shared/datasets/case.ts";
import type { Step } from "../../shared/logs/step.ts";
import type { Message } from "../../shared/messages.ts";
import type { CallPolicy } from "../base/calls.ts";
import type { DefinitionScope } from "../base/definition-scope.ts";
import type { Environment } from "../base/environment.ts";
import type { Reach } from "../base/reach.ts";
import type { AttachmentContents } from "../datasets/attachments/for-runs.ts";
import type { KnowledgeEntry } from "../knowledge/entry.ts";
import type { KnowledgeStore } from "../knowledge/store.ts";
import type { ModelClient } from "../models/client.ts";
import type { ProviderLookup } from "../models/providers.ts";

/** What an app may need while it is compiled. */
export interface AppSetup {
  scope: DefinitionScope;
  /** The suite's folder, to which paths are relative. */
  folder: string;
  environment: Environment;
  providers: ProviderLookup;
  reach: Reach;
  /** Of the project. Without it, an app that has knowledge is refused. */
  knowledge?: KnowledgeStore;
  /**
   * The API writes that are really sent: if `served`, those that the app's definition lists, or else those
   * that a suite names. Default: none.
   */
  writes?: "served" | string[];
}

export interface AppCall extends CallPolicy {
  repeat: number;
  /** The conversation before this turn. */
  history: Message[];
  /** What the app's `setUp` gave for this case. */
  fixture?: unknown;
  /** The time that replies from the cache or a recording first took, and that this answer was spared. */
  spared?: { ms: number };
  models: ModelClient;
  attachments: AttachmentContents;
  step(step: Step): void;
  /** Takes the answer piece by piece, where someone is watching it arrive. */
  onText?(text: string): void;
}

export interface Answer {
  output: unknown;
  /** Of the try that succeeded, without waits. Null where nothing was called. */
  latencyMs: number | null;
  /** What the app was asked, where a prompt has made that differ from the input. Later turns build on it. */
  asked?: Message[];
}

/** The working part of an app, as each kind supplies it. */
export interface Answerer {
  /** What the app is called where the suite does not say. */
  defaultName: string;
  /** Replaces fields of the definition in the stored version. */
  frozen?: Record<string, unknown>;
  /** The operations of its APIs, by name. */
  operations?: string[];
  /** What it searches. `storeKnowledge` keeps it with the version. */
  knowledge?: KnowledgeEntry[];
  answer(variables: CaseVariables, call: AppCall): Promise<Answer>;
  /** The messages that its prompt makes of an input, for the earlier turns of a chat that it did not keep. */
  ask?(variables: CaseVariables): Message[];
  setUp?(variables: CaseVariables, call: AppCall): Promise<unknown>;
  tearDown?(variables: CaseVariables, call: AppCall): Promise<unknown>;
}

export interface App extends Omit<Answerer, "defaultName" | "frozen"> {
  name: string;
  /** All that identifies its version, with no secret in it. */
  definition: Record<string, unknown>;
  concurrency: number | undefined;
}

export async function timed(work: () => Promise<unknown>): Promise<Answer> {
  const start = performance.now();
  const output = await work();
  return { output, latencyMs: Math.round(performance.now() - start) };
}
