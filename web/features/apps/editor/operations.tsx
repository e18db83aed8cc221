import { type ReactNode, useState } from "react";
import type { ApiDefinition, OperationSummary } from "../../../../shared/apps/api-tools.ts";
import { formatCount } from "../../../../shared/format.ts";
import { TextField } from "../../../ui/fields.tsx";
import { Hint } from "../../../ui/hinted.tsx";
import { SelectField } from "../../../ui/select.tsx";
import { Faint } from "../../../ui/text.tsx";
import { orNone } from "../use-draft.ts";
import styles from "./editor.module.css";

const MOST_SHOWN = 40;

type Handling = "held" | "writes" | "read_only";

interface OperationsProps {
  api: ApiDefinition;
  operations: OperationSummary[];
  onChange: (fields: Partial<ApiDefinition>) => void;
}

export function Operations({ api, operations, onChange }: OperationsProps): ReactNode {
  const [search, setSearch] = useState("");
  const chosen = api.operations ?? operations.map(({ name }) => name);
  // Those that were ticked come first in a long list, and stay in place while others are.
  const [first] = useState(() => new Set(operations.length > MOST_SHOWN ? chosen : []));
  const words = search.toLowerCase().split(/\s+/);
  const matches = operations
    .filter((one) =>
      words.every((word) =>
        `${one.name} ${one.summary} ${one.method} ${one.path}`.toLowerCase().includes(word),
      ),
    )
    .sort((a, b) => Number(first.has(b.name)) - Number(first.has(a.name)));

  function marked(name: string, handling: Handling): Partial<ApiDefinition> {
    const listOf = (key: "writes" | "read_only"): string[] | undefined =>
      orNone([...(api[key] ?? []).filter((other) => other !== name), ...(handling === key ? [name] : [])]);
    return { writes: listOf("writes"), read_only: listOf("read_only") };
  }
  const tick = (name: string, isOn: boolean): void =>
    onChange(
      isOn
        ? { operations: [...chosen, name] }
        : { operations: chosen.filter((other) => other !== name), ...marked(name, "held") },
    );

  return (
    <fieldset className={styles.operations}>
      <legend>
        What the app may do{" "}
        <Faint>
          {formatCount(chosen.length)} of {formatCount(operations.length)}
        </Faint>
      </legend>
      {operations.length > 10 && (
        <TextField
          label=""
          aria-label="Find an operation"
          placeholder="Find an operation"
          type="search"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      <ul hidden={matches.length === 0}>
        {matches.slice(0, MOST_SHOWN).map(({ name, method, path, summary, write }) => (
          <li key={name}>
            <label className={styles.tick}>
              <input
                type="checkbox"
                checked={chosen.includes(name)}
                onChange={({ target }) => tick(name, target.checked)}
              />
              <span>
                {summary || name}
                <code>
                  {method} {path}
                </code>
              </span>
            </label>
            {write && chosen.includes(name) && (
              <SelectField
                label=""
                aria-label={`Once released: ${summary || name}`}
                value={
                  api.read_only?.includes(name) ? "read_only" : api.writes?.includes(name) ? "writes" : "held"
                }
                onChange={({ target }) => onChange(marked(name, target.value as Handling))}
              >
                <option value="held">Changes data: never send it</option>
                <option value="writes">Changes data: send it for real users</option>
                {method === "POST" && (
                  <option value="read_only">Only reads, like a search: always send it</option>
                )}
              </SelectField>
            )}
          </li>
        ))}
      </ul>
      {matches.length > MOST_SHOWN && (
        <Hint>{formatCount(matches.length - MOST_SHOWN)} more. Search to find them.</Hint>
      )}
      {matches.length === 0 && <Hint>No operation matches.</Hint>}
      {chosen.length === 0 && (
        <Hint>Tick at least one. A model does best with only the few that it needs.</Hint>
      )}
    </fieldset>
  );
}
