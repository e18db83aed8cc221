import type { ReactNode } from "react";
import { canonicalJson, isRecord, textOf } from "../../../shared/values.ts";
import { WordDiff } from "../../ui/diff.tsx";
import { Faint } from "../../ui/text.tsx";
import { fieldName } from "../apps/field-names.ts";
import styles from "./comparison.module.css";

type Definition = Record<string, unknown>;

/** Line by line and without JSON's escapes, so that a changed word stands out. */
function asLines(value: unknown): string {
  if (Array.isArray(value)) return value.map(asLines).join(value.some(isRecord) ? "\n\n" : "\n");
  if (!isRecord(value)) return textOf(value);
  return Object.entries(value)
    .map(([key, inner]) => `${key}: ${textOf(inner)}`)
    .join("\n");
}

/** A part of an app's knowledge or APIs comes with its place in words already. */
const captionOf = (key: string): string => (key.includes("›") ? key : fieldName(key));

const FIRST = ["prompt", "system_prompt"];

/** The parts in which two versions of an app differ, prompts first. */
export function DefinitionDiff({ before, after }: Record<"before" | "after", Definition>): ReactNode {
  const changed = Object.keys({ ...before, ...after })
    .filter((key) => key !== "name" && canonicalJson(before[key]) !== canonicalJson(after[key]))
    .sort((a, b) => FIRST.indexOf(b) - FIRST.indexOf(a));
  if (changed.length === 0) return <Faint>Nothing: both runs have the same prompt and settings.</Faint>;
  return changed.map((key) => (
    <figure key={key} aria-label={captionOf(key)} className={styles.part}>
      <figcaption>{captionOf(key)}</figcaption>
      <WordDiff before={asLines(before[key])} after={asLines(after[key])} />
    </figure>
  ));
}
