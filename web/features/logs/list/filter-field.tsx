import { CircleHelp, ListFilter } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { bothFilters } from "../../../../shared/logs/log-fields.ts";
import { IconButton } from "../../../ui/button.tsx";
import fields from "../../../ui/fields.module.css";
import { Popover } from "../../../ui/popover.tsx";
import { Faint, Key } from "../../../ui/text.tsx";
import { useShortcut } from "../../../ui/use-shortcut.ts";
import styles from "./screen.module.css";

export const FILTER_FAULT_ID = "filter-fault";

const EXAMPLES = [
  ["score < 0.5", "A low score"],
  ['"refund" in input', "Holds this text"],
  ['feedback = "down" or flagged', "Someone complained"],
  ["error or latencyMs > 5000", "Failed or slow"],
  ['createdAt > ago("24h")', "The last day"],
  ['userId in ["ann", "bo"]', "One of several"],
] as const;

interface FilterFieldProps {
  value: string;
  /** The project's own fields, to list in the help. */
  names: string[];
  isFaulty: boolean;
  onChange: (value: string) => void;
}

/** Applied on Enter, as a filter that is half typed is seldom valid. */
export function FilterField({ value, names, isFaulty, onChange }: FilterFieldProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState({ over: value, text: value });
  const [isHelping, setHelping] = useState(false);
  useShortcut("f", () => input.current?.focus());
  if (draft.over !== value) setDraft({ over: value, text: value });

  return (
    <form
      className={styles.filter}
      onSubmit={(event) => {
        event.preventDefault();
        onChange(draft.text.trim());
      }}
    >
      <div className={fields.search}>
        <ListFilter />
        <input
          ref={input}
          className={fields.input}
          aria-label="Filter"
          aria-invalid={isFaulty}
          aria-describedby={isFaulty ? FILTER_FAULT_ID : undefined}
          placeholder={'Filter, such as score < 0.5 and "refund" in input'}
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          maxLength={4000}
          value={draft.text}
          onChange={({ target }) => {
            setDraft({ over: value, text: target.value });
            if (target.value === "" && value !== "") onChange("");
          }}
          onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
        />
        <Key>F</Key>
      </div>
      <Popover
        wide
        align="end"
        title="Filters"
        open={isHelping}
        onOpenChange={setHelping}
        trigger={<IconButton icon={CircleHelp} label="How to filter" />}
      >
        <p>Join conditions with and, or, not and brackets. Press Enter to apply them, or add one of these.</p>
        <div className={styles.examples}>
          {EXAMPLES.map(([example, meaning]) => (
            <button
              key={example}
              type="button"
              onClick={() => {
                onChange(
                  bothFilters(
                    isFaulty ? "" : value,
                    example.includes(" or ") && value ? `(${example})` : example,
                  ),
                );
                setHelping(false);
              }}
            >
              <code>{example}</code> <Faint>{meaning}</Faint>
            </button>
          ))}
        </div>
        <Faint>
          Fields: {["input", "output", "error", "createdAt", "version", ...names.slice(0, 40)].join(", ")}.
        </Faint>
      </Popover>
    </form>
  );
}
