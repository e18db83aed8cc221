/** The fields of a case that a column can fill, and the names by which such a column is recognised. */
const RECOGNISED = {
  id: ["id"],
  input: ["input", "question", "prompt", "query", "messages"],
  expected: [
    "expected",
    "expectedoutput",
    "expectedanswer",
    "answer",
    "ideal",
    "reference",
    "target",
    "groundtruth",
  ],
  tags: ["tags"],
  checks: ["checks"],
  turns: ["turns"],
  attachments: ["attachments"],
};

export type Field = keyof typeof RECOGNISED;
export const FIELDS = Object.keys(RECOGNISED) as Field[];

/** `Ground Truth`, `groundTruth` and `ground_truth` are one name. */
export function spellingOf(name: string): string {
  return name.toLowerCase().replace(/(?<=[^\s_-])[\s_-]+(?=[^\s_-])|\s/g, "");
}

export function fieldOf(column: string): Field | undefined {
  const spelling = spellingOf(column);
  return FIELDS.find((field) => RECOGNISED[field].includes(spelling));
}
