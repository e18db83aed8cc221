import type { KeyGroups } from "../../ui/use-shortcut.ts";

export const GRID_KEYS: KeyGroups = {
  Review: [
    ["Approve, or take it back", "U"],
    ["Reject, or take it back", "D"],
    ["Comment", "C"],
    ["Undo", "Z"],
  ],
  Move: [
    ["Next answer", "J", "↓"],
    ["Previous answer", "K", "↑"],
    ["Run to the left", "H", "←"],
    ["Run to the right", "L", "→"],
  ],
  Look: [
    ["Open the details", "Enter"],
    ["Close the details", "Esc"],
    ["Expand or collapse the row", "E"],
    ["View the attachment, and zoom it", "V", "+", "-"],
    ["Mark the words that differ", "W"],
    ["Search", "/"],
    ["Show this list", "?"],
  ],
};
