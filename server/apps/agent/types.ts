import type { AgentSettings } from "../../../shared/apps/api-tools.ts";
import type { ApiTool } from "../../tools/api-tool.ts";
import type { Fields } from "../../tools/document.ts";
import type { GoTemplate } from "./go-template.ts";
import type { Loop } from "./loop.ts";

interface Outcome {
  /** What the model is told. */
  result: string;
  failed: boolean;
}

/** An API's operation, or the search of the app's knowledge. */
export interface Tool extends Pick<ApiTool, "name" | "summary" | "description" | "schema" | "validate"> {
  kind: "api" | "knowledge";
  /** What the API that it belongs to is for. */
  about: string;
  changesData: boolean;
  /** Its API's own prompts. */
  prompts: { request?: GoTemplate; success?: string; error?: string };
  /** Records its own step. */
  use(values: Fields, rationale: string, loop: Loop): Promise<Outcome>;
}

export interface Use extends Outcome {
  name: string;
  /** Absent where the model named a tool that there is not. */
  tool: Tool | undefined;
  values: unknown;
}

export const ENDINGS = ["answer", "ask", "decline"] as const;

/** How the use of tools ended. */
export interface Ending {
  action: (typeof ENDINGS)[number];
  /** The answer, where the model gave it in place of a choice. */
  text?: string;
  /** A bound ended it, so the work may be unfinished. */
  stopped?: boolean;
}

export interface Plan {
  tools: Tool[];
  settings: AgentSettings;
  triagePrompt?: GoTemplate;
}
