import type { ModelApp } from "./use-draft.ts";

const FIELDS: Record<string, string> = {
  model: "Model",
  provider: "Provider",
  system_prompt: "Instructions",
  prompt: "Wording of each question",
  temperature: "Temperature",
  max_tokens: "Longest answer",
};

const NO_DEFAULT =
  "This server has no default provider to call the model at. Under Instructions, choose another, or see how to set one.";

/** The commonest slips, which the server words for the author of a file. */
const SLIPS: [RegExp, string][] = [
  [/(\.urls\[\d+\]|\.url): Too small.*/, "$1: fill in its address, or remove it."],
  [/: expected an http:\/\/ or https:\/\/ address.*/, ": write the whole address, starting with https://"],
  [/: there is nothing to search\..*/, ": it is empty. Write something in it, or remove it."],
];

/** The server places a fault by its path in a file, such as `apis[0].url`. This names it as the editor does. */
export function plainFault(message: string, definition: Partial<ModelApp> = {}): string {
  if (message.includes("no model server is set")) return NO_DEFAULT;
  const plain = SLIPS.reduce((text, [slip, words]) => text.replace(slip, words), message);
  return plain.replace(/^(\w+)(?:\[(\d+)\]\S*)?: /, (whole, key: string, index?: string) => {
    if (key !== "knowledge" && key !== "apis") return Object.hasOwn(FIELDS, key) ? `${FIELDS[key]}: ` : whole;
    const name = definition[key]?.[Number(index)]?.name;
    return name ? `Under ${key === "apis" ? "APIs" : "Knowledge"}, in “${name}”: ` : whole;
  });
}
