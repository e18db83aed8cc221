import type { NamedCheck } from "../../shared/checks/check.ts";
import type { JudgeSettings } from "../../shared/checks/judge.ts";
import type { Score } from "../../shared/checks/score.ts";
import type { CaseVariables } from "../../shared/datasets/case.ts";
import type { Step } from "../../shared/logs/step.ts";
import type { Message } from "../../shared/messages.ts";
import type { CallPolicy } from "../base/calls.ts";
import type { DefinitionScope } from "../base/definition-scope.ts";
import type { AttachmentContents } from "../datasets/attachments/for-runs.ts";
import type { ModelClient } from "../models/client.ts";
import type { ProviderLookup } from "../models/providers.ts";
import type { ModelCall } from "../models/types.ts";
import type { CheckBasis } from "./basis.ts";

/** What a check looks at: one answer, and what led to it. */
export interface Subject {
  variables: CaseVariables;
  /** The turns of a conversation that came before this input. */
  history?: Message[];
  output: unknown;
  steps: Step[];
  latencyMs: number | null;
  cost: number | null;
}

/** What a check may need while it is compiled. */
export interface CheckSetup {
  /** The place of the list of checks. */
  scope: DefinitionScope;
  /** The folder of the suite that the operator named. Absent for a stored case's checks, which may run no code. */
  folder?: string;
  providers: ProviderLookup;
  /** The suite's `judge`, with the app's model as its default. A check may name its own. */
  judge?: JudgeSettings;
}

export interface CheckCall extends CallPolicy {
  repeat: number;
  models: ModelClient;
  /** Absent for a production log, which has no case. */
  attachments?: AttachmentContents;
}

export interface Check {
  definition: NamedCheck;
  basis?: CheckBasis;
  /** Gives no score where the check skips this case. */
  score(subject: Subject, call: CheckCall & ModelCall): Promise<Score | undefined>;
}
