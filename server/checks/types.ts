import type { CaseVariables } from "../../shared/case.ts";
import type { NamedCheck } from "../../shared/check.ts";
import type { Score } from "../../shared/score.ts";
import type { Step } from "../../shared/step.ts";
import type { CallPolicy } from "../base/calls.ts";
import type { DefinitionScope } from "../base/definition-scope.ts";
import type { ModelClient } from "../models/client.ts";
import type { ProviderLookup } from "../models/providers.ts";

/** What a check looks at: one answer, and what led to it. */
export interface Subject {
  variables: CaseVariables;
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
  /** The model that judges, unless a check names its own. */
  judge?: { model: string; provider?: string };
}

export interface CheckCall extends CallPolicy {
  repeat: number;
  models: ModelClient;
}

export interface Check {
  definition: NamedCheck;
  /** Gives no score where the check skips this case. */
  score(subject: Subject, call: CheckCall): Promise<Score | undefined>;
}
