import { inOneLine, printable } from "./markup.ts";
import type { Table } from "./words.ts";

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(shortest, longest + 1));
}

/** Code is the one place where GitHub makes no link, image, @mention or formula of a text. */
export function code(given: string): string {
  const text = inOneLine(given) || "(empty)";
  const fence = fenceFor(text, 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}

/** A list item. One line stays beside its label, where it wraps, and more go in a block. */
export function item(label: string, given: string): string {
  const text = printable(given).trim();
  if (!text.includes("\n")) return `- ${label} ${code(text)}`;
  const fence = fenceFor(text, 3);
  return `- ${label}\n${`${fence}text\n${text}\n${fence}`.replace(/^/gm, "  ")}`;
}

/** For Thumbwheel's own sentences, which hold names from the suite and its cases. */
export function prose(text: string): string {
  return inOneLine(text)
    .replace(/[\\`*[\]<>&|~!]|(?<![a-z\d])_|_(?![a-z\d])|^(?:#|[+=-](?!\d))|(?<=^\d+)[.)](?= |$)/gi, "\\$&")
    .replace(/@|:(?=\/\/)|www(?=\.)/gi, "$&\u2060");
}

/** The first `texts` columns are text, and the rest are figures. */
export function table({ header, rows }: Table, texts: number): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const rule = header.map((_, column) => (column < texts ? ":--" : "--:"));
  return [header.map(prose), rule, ...rows.map((row) => row.map(prose))].map(line).join("\n");
}
