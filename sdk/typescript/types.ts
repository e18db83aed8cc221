export type StepKind = "model" | "tool" | "retrieval" | "other";

export interface Usage {
  inputTokens: number | null;
  outputTokens: number | null;
}

/** One thing that an app did on the way to its answer. */
export interface Step {
  kind: StepKind;
  name: string;
  id?: string;
  parentId?: string;
  startedAt?: string;
  latencyMs?: number;
  input?: unknown;
  output?: unknown;
  error?: string;
  usage?: Usage;
  cost?: number | null;
  cached?: boolean;
  attributes?: Record<string, unknown>;
}

export interface Score {
  name: string;
  value: number | null;
  passed: boolean | null;
  reason: string | null;
  /** The scorer could not answer, and `reason` says why. */
  error?: boolean;
  steps?: Step[];
}

/** Any field that is not named here becomes metadata. */
export interface LogFields {
  id?: string;
  /** Or `question`, `prompt`, `query` or `messages`. */
  input?: unknown;
  /** Or `response`, `answer` or `completion`. */
  output?: unknown;
  /** Short for `scores: { score }`. */
  score?: number | boolean | null;
  scores?: Record<string, number | boolean | null> | { name: string; value: number; reason?: string }[];
  app?: string;
  version?: string | number;
  userId?: string | number;
  conversationId?: string;
  metadata?: Record<string, unknown>;
  variables?: Record<string, unknown>;
  steps?: Step[];
  error?: string;
  /** Or the `usage` of a model's reply. */
  usage?:
    | Usage
    | { prompt_tokens: number; completion_tokens: number }
    | { input_tokens: number; output_tokens: number };
  cost?: number;
  latencyMs?: number;
  createdAt?: Date | string;
  [field: string]: unknown;
}

export interface LogLink {
  id: string;
  /** Opens the log in the dashboard. */
  url: string;
}

export interface Log {
  id: string;
  createdAt: string;
  app: string | null;
  version: number | null;
  versionName: string | null;
  userId: string | null;
  conversationId: string | null;
  input: unknown;
  output: unknown;
  error: string | null;
  metadata: Record<string, unknown>;
  steps: Step[];
  scores: Score[];
  usage: Usage;
  cost: number | null;
  latencyMs: number | null;
}

/** A log in a list. Long texts are cut. */
export interface LogPreview extends Omit<Log, "input" | "output" | "steps" | "scores"> {
  input: string;
  output: string;
  scores: Pick<Score, "name" | "value" | "passed">[];
}

export interface LogQuery {
  /** Words to search for. */
  q?: string;
  /** As in the dashboard, such as `score < 0.5 and "refund" in input`. */
  filter?: string;
  /** The most logs to give. Default: 100. */
  limit?: number;
}

export interface Feedback {
  logId: string;
  verdict: "up" | "down";
  comment?: string;
  /** What the answer should have been. */
  correction?: string;
  userId?: string | number;
}
