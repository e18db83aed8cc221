export type Stage = "triage" | "request" | "repair" | "summary" | "answer" | "ask" | "decline";

/** The `attributes` of the steps that an app with APIs records. */
export type AgentAttributes = {
  /** What a model call was for. */
  stage?: Stage;
  /** What a triage chose: a tool's name, `answer`, `ask` or `decline`. */
  action?: string;
  rationale?: string;
  /** Why the model's request does not fit the schema. */
  problem?: string;
  request?: { method: string; url: string; body?: unknown };
  status?: number;
  /** False where the request never left: a write that is not allowed, or one that does not fit the schema. */
  sent?: boolean;
  /** The whole response, where the step's output is the shorter form that the model was shown. */
  response?: unknown;
};
