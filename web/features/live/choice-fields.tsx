import type { ReactNode } from "react";
import { TextField } from "../../ui/fields.tsx";
import styles from "./live.module.css";

export interface Choice {
  filter: string;
  sample: number;
}

export function choiceIn(form: FormData): Choice {
  return { filter: String(form.get("filter")), sample: Number(form.get("sample")) / 100 };
}

export function percentOf(sample: number): number {
  return Number((sample * 100).toPrecision(6));
}

/** Which logs a check is run on. */
export function ChoiceFields({ filter, sample }: Choice): ReactNode {
  return (
    <div className={styles.pair}>
      <TextField
        label="Filter, as on the Logs tab"
        name="filter"
        defaultValue={filter}
        placeholder={'Optional: app = "support"'}
        spellCheck={false}
      />
      <TextField
        label="Sample, in %"
        name="sample"
        type="number"
        required
        min={0.001}
        max={100}
        step="any"
        defaultValue={percentOf(sample)}
      />
    </div>
  );
}
