import { closest, distance } from "fastest-levenshtein";

/** `Did you mean "question"?` where a choice is near, and else the choices, introduced by `label`. */
export function suggest(typed: string, choices: string[], label: string): string {
  if (choices.length === 0) return "";
  const nearest = closest(typed.toLowerCase(), choices);
  const isNear = distance(typed.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, typed.length / 3);
  if (isNear) return `Did you mean "${nearest}"?`;
  // Half a name, such as "system" for "system_prompt", is many edits from the whole.
  const whole = choices.find((choice) => choice.toLowerCase().split("_").includes(typed.toLowerCase()));
  // Every check has a "not_" twin, which would double a list that is long already.
  const shown = choices.filter((choice) => !(choice.startsWith("not_") && choices.includes(choice.slice(4))));
  return choices.length > 12
    ? `The nearest is "${whole ?? nearest}". ${label}: ${shown.join(", ")}.`
    : `${label}: ${choices.join(", ")}.`;
}
