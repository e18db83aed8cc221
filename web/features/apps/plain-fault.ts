import { FIELD_NAMES, fieldName } from "./field-names.ts";
import type { ModelApp } from "./use-draft.ts";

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
    if (key !== "knowledge" && key !== "apis")
      return Object.hasOwn(FIELD_NAMES, key) ? `${fieldName(key)}: ` : whole;
    const name = definition[key]?.[Number(index)]?.name;
    return name ? `Under ${FIELD_NAMES[key]}, in “${name}”: ` : whole;
  });
}
