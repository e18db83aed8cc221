import type { Definition } from "../../api/apps.ts";

const GIVEN = ["input", "expected", "id", "tags", "attachments", "forloop"];

/** The names in these definitions' prompts that a case would give as columns. */
export function variablesIn(definitions: (Definition | undefined)[], inputName: string | null): string[] {
  const text = JSON.stringify(definitions.map((one) => [one?.system_prompt, one?.prompt, one?.messages]));
  const own = [...text.matchAll(/\{%-?\s*(?:for|assign|capture)\s+(\w+)/g)].map(([, name]) => name);
  const names = [...text.matchAll(/\{\{-?\s*([A-Za-z_]\w*)/g)].map(([, name]) => name as string);
  const known = [...GIVEN, ...own, inputName].map((name) => name?.toLowerCase());
  return [...new Set(names)].filter((name) => !known.includes(name.toLowerCase()));
}
