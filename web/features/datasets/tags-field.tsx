import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { DatasetDetail } from "../../../shared/datasets/dataset.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/fields.tsx";
import layout from "../../ui/layout.module.css";

const SUGGESTIONS = 6;

export function tagsIn(text: string): string[] {
  return [...new Set(text.split(",").flatMap((tag) => tag.trim() || []))];
}

interface TagsFieldProps {
  /** Tags with commas between them. */
  value: string;
  known: DatasetDetail["tags"];
  required?: boolean;
  onChange: (value: string) => void;
}

/** Offers the dataset's commonest tags, so that a team spells each one way. */
export function TagsField({ value, known, required, onChange }: TagsFieldProps): ReactNode {
  const tags = tagsIn(value);
  const offered = known
    .filter(({ name }) => !tags.includes(name))
    .toSorted((a, b) => b.cases - a.cases)
    .slice(0, SUGGESTIONS);
  return (
    <>
      <TextField
        label="Tags"
        placeholder="Separated by commas"
        required={required}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      {offered.length > 0 && (
        <div className={layout.row}>
          {offered.map(({ name }) => (
            <Button
              key={name}
              small
              aria-label={`Add the tag ${name}`}
              onClick={() => onChange([...tags, name].join(", "))}
            >
              <Plus /> {name}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}
