import { capitalised } from "../../../shared/format.ts";
/** What the editor calls each key of a definition. */
export const FIELD_NAMES = {
  model: "Model",
  provider: "Provider",
  system_prompt: "Instructions",
  prompt: "Wording of each input",
  temperature: "Temperature",
  max_tokens: "Longest answer",
  knowledge: "Knowledge",
  results_count: "Passages for each answer",
  chunk_size: "Characters in a passage",
  embedding_model: "Embedding model",
  urls: "Address",
  enabled: "Follows links",
  max_depth: "Links followed",
  readability: "Keeps only the main text",
  refresh_enabled: "Is read again",
  refresh_schedule: "Read it again",
  apis: "APIs",
  url: "Address",
  description: "What it is for",
  operations: "What the app may do",
  writes: "Sent for real users",
  read_only: "Only reads",
  schema: "OpenAPI document",
};

const NAMES = new Map(Object.entries(FIELD_NAMES));

/** Any other key is put into words as it is: `top_p` gives `Top p`. */
export function fieldName(key: string): string {
  return NAMES.get(key) ?? capitalised(key.replaceAll("_", " "));
}
