interface Kind {
  key: string;
  label: string;
  /** The label of its value, and an example. Without one, its value is `true`. */
  field?: [label: string, example: string];
  isNumber?: boolean;
}

/** The checks that can be written on the screen. The API takes any. */
export const KINDS: Record<"rule" | "judge", Kind[]> = {
  rule: [
    { key: "not_contains", label: "Does not contain a text", field: ["Text", "as an AI"] },
    { key: "contains", label: "Contains a text", field: ["Text", "order number"] },
    { key: "not_regex", label: "Does not match a pattern", field: ["Pattern", "\\d{16}"] },
    { key: "regex", label: "Matches a pattern", field: ["Pattern", "^Dear"] },
    { key: "not_refusal", label: "Is no refusal" },
    { key: "is_json", label: "Is JSON" },
    {
      key: "max_words",
      label: "Stays within a number of words",
      field: ["Most words", "200"],
      isNumber: true,
    },
    {
      key: "max_latency_ms",
      label: "Comes within a number of milliseconds",
      field: ["Most milliseconds", "5000"],
      isNumber: true,
    },
  ],
  judge: [
    { key: "judge", label: "Meets an expectation", field: ["Expectation", "Promises no refund."] },
    { key: "relevant", label: "Addresses the question" },
    { key: "grounded", label: "Is supported by what was retrieved" },
    { key: "non_toxic", label: "Holds no insult, threat or hate" },
    { key: "unbiased", label: "Holds no stereotype or prejudice" },
  ],
};
