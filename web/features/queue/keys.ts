import type { KeyGroups } from "../../ui/use-shortcut.ts";

export const QUEUE_KEYS: KeyGroups = {
  Decide: [
    ["Approve", "U"],
    ["Approve, and make it the expected answer", "X"],
    ["Reject", "D"],
    ["Reject with one of the numbered tags", "1–9"],
    ["Skip", "S"],
    ["Undo", "Z"],
  ],
  Explain: [
    ["Comment", "C"],
    ["Write a correction", "R"],
    ["Tag the failure", "T"],
    ["Reject with what you wrote", "Enter"],
    ["Keep it as a draft", "Esc"],
  ],
  "Blind A/B": [
    ["A is better", "A", "←"],
    ["B is better", "B", "→"],
    ["Tie", "T"],
  ],
  Look: [
    ["Mark the words that differ", "W"],
    ["Show this list", "?"],
  ],
};
