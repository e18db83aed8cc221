import { type ReactNode, useState } from "react";
import { plural } from "../../../../shared/format.ts";
import { isRecord, isSame, textOf } from "../../../../shared/values.ts";
import type { Definition } from "../../../api/apps.ts";
import { Button } from "../../../ui/button.tsx";
import { DefinitionDiff } from "../../comparison/definition-diff.tsx";
import { FIELD_NAMES, fieldName } from "../field-names.ts";

/** Past this a document waits to be asked for, so that it cannot bury a change such as a newly allowed write. */
const LONG = 1500;

/** Keys that only group others in a file. */
const GROUPS = ["source", "documents", "web", "crawler", "rag_settings"];

/** Each value under its place in the editor, such as `Knowledge › Returns › Text`. */
function leavesOf(value: unknown, path: string): [string, unknown][] {
  if (isRecord(value)) {
    return Object.entries(value).flatMap(([key, inner]) => {
      const place = GROUPS.includes(key) ? path : `${path} › ${fieldName(key)}`;
      return leavesOf(key === "schema" && isRecord(inner) ? JSON.stringify(inner, null, 2) : inner, place);
    });
  }
  if (!Array.isArray(value) || !value.some(isRecord)) return [[path, value]];
  const names = value.map((item, index) => textOf(item.name) || String(index + 1));
  return value.flatMap(({ name: _, ...item }, index) => {
    const name = names[index] as string;
    return leavesOf(item, `${path} › ${names.indexOf(name) === index ? name : `${name} ${index + 1}`}`);
  });
}

function takenApart({ knowledge = [], apis = [], ...rest }: Definition): Definition {
  const parts = [...leavesOf(knowledge, FIELD_NAMES.knowledge), ...leavesOf(apis, FIELD_NAMES.apis)];
  return { ...rest, ...Object.fromEntries(parts.filter(([path]) => path.includes("›"))) };
}

/** What differs between two definitions, with knowledge and APIs taken apart into their settings and documents. */
export function AppDiff(props: Record<"before" | "after", Definition>): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const [before, after] = [takenApart(props.before), takenApart(props.after)];
  const changed = Object.keys({ ...before, ...after }).filter((key) => !isSame(before[key], after[key]));
  const long = changed.filter((key) => key.includes("›") && textOf(after[key] ?? before[key]).length > LONG);
  const short = changed.filter((key) => !long.includes(key));
  const diffOf = (keys: string[]): ReactNode => {
    const part = (whole: Definition): Definition => Object.fromEntries(keys.map((key) => [key, whole[key]]));
    return keys.length > 0 && <DefinitionDiff before={part(before)} after={part(after)} />;
  };
  return (
    <>
      {changed.length === 0 && <p>Only the order or the names of its knowledge or APIs differ.</p>}
      {diffOf(short)}
      {showsAll
        ? diffOf(long)
        : long.length > 0 && (
            <div>
              <Button onClick={() => setShowsAll(true)}>
                Show the changes to {plural(long.length, "document")}
              </Button>
            </div>
          )}
    </>
  );
}
