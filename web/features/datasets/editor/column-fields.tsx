import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { FIELDS } from "../../../../shared/datasets/dataset-columns.ts";
import { Button } from "../../../ui/button.tsx";
import { FormDialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { type Draft, typed } from "./draft.ts";
import styles from "./editor.module.css";
import { ValueField } from "./value-field.tsx";

interface ColumnFieldsProps {
  /** The columns that the dataset's cases have. */
  known: string[];
  columns: Draft["columns"];
  onChange: (columns: Draft["columns"]) => void;
}

export function ColumnFields({ known, columns, onChange }: ColumnFieldsProps): ReactNode {
  const [adding, setAdding] = useState(false);
  const values = new Map([...known.map((name) => [name, typed("")] as const), ...Object.entries(columns)]);

  async function add(form: FormData): Promise<void> {
    const name = String(form.get("name")).trim();
    if (name === "") throw new Error("A column needs a name.");
    if (values.has(name) || FIELDS.some((field) => field === name.toLowerCase()))
      throw new Error(`The case has a field named "${name}" already.`);
    onChange({ ...columns, [name]: typed("") });
  }

  return (
    <>
      {[...values].map(([name, value]) => (
        <ValueField
          key={name}
          label={name}
          value={value}
          onChange={(changed) => onChange({ ...columns, [name]: changed })}
        />
      ))}
      <Button small className={styles.more} onClick={() => setAdding(true)}>
        <Plus /> Add a column
      </Button>
      {adding && (
        <FormDialog
          title="Add a column"
          description="Prompts and checks can read it by its name, as in {{ context }}."
          action="Add column"
          onSubmit={add}
          onClose={() => setAdding(false)}
        >
          <TextField label="Name" name="name" placeholder="context" required />
        </FormDialog>
      )}
    </>
  );
}
