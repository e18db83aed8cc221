export type DecimalMark = "." | ",";

/** Whether a cell such as `0,5` or `1.250,75` shows that its file marks decimals with a comma. */
export function showsDecimalComma(value: unknown): boolean {
  return typeof value === "string" && /^-?(?:0,\d+|[\d.\s]+,(?:\d{1,2}|\d{4,}))$/.test(value.trim());
}

/** What is no number stays as it is, for the schema to refuse. */
export function readNumber(value: unknown, mark: DecimalMark): unknown {
  if (typeof value !== "string") return value;
  const text = value.normalize("NFKC").trim().replace(/^\$/, "").replace("−", "-");
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const grouping =
    mark === "," ? /^-?[1-9]\d{0,2}(?:[. ']\d{3})+(?!\d)/ : /^-?[1-9]\d{0,2}(?:[, ']\d{3})+(?!\d)/;
  const number = Number(text.replace(grouping, (whole) => whole.replace(/[.,' ]/g, "")).replace(",", "."));
  return text !== "" && Number.isFinite(number) ? number : value;
}
