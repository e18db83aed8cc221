/** For the list that `?` opens on the Review tab. */
export const QUEUE_KEYS: Record<string, [action: string, ...keys: string[]][]> = {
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
    ["Rewrite it as it should have been", "R"],
    ["Tag the failure", "T"],
    ["Reject with what you wrote", "Enter"],
    ["Keep it as a draft", "Esc"],
  ],
  "Blind A/B": [
    ["A is better", "A", "←"],
    ["B is better", "B", "→"],
    ["Neither is", "T"],
  ],
  Look: [
    ["Mark the words that differ", "W"],
    ["Show this list", "?"],
  ],
};
