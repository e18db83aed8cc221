import { type ComponentProps, type ReactNode, useState } from "react";
import { useTagsInUse } from "../../../api/reviews.ts";
import { useProject } from "../../../paths.ts";
import { TextField } from "../../../ui/fields.tsx";
import styles from "./note.module.css";

export function tagsIn(text: string): string[] {
  return [...new Set(text.split(",").map((tag) => tag.trim().toLowerCase()))].filter(Boolean);
}

/** One for each of the keys 1 to 9. */
const MOST_OFFERED = 9;

/** The project's usual tags, then those just `used`. None changes its place, so a number keeps its meaning. */
export function useOfferedTags(used: string[] = []): string[] {
  const { data: usual, isPending } = useTagsInUse(useProject());
  const [offered, setOffered] = useState<string[]>([]);
  const all = [...new Set([...offered, ...(usual ?? []), ...used])].slice(0, MOST_OFFERED);
  if (!isPending && all.length > offered.length) setOffered(all);
  return offered;
}

interface TagFieldProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  value: string;
  offered: string[];
  onChange: (value: string) => void;
}

export function TagField({ value, offered, onChange, ...props }: TagFieldProps): ReactNode {
  const tags = tagsIn(value);
  const toggle = (tag: string): void =>
    onChange((tags.includes(tag) ? tags.filter((other) => other !== tag) : [...tags, tag]).join(", "));
  return (
    <div className={styles.field}>
      <TextField
        label="Tags"
        placeholder="Such as: made up, too long"
        pattern="[^,]{0,60}(,[^,]{0,60}){0,19}"
        title="Up to 20 tags of 60 characters each, with commas between them"
        autoCapitalize="none"
        value={value}
        onChange={(event) => onChange(event.target.value)}
        {...props}
      />
      {offered.length > 0 && (
        <div className={styles.chips}>
          {offered.map((tag) => (
            <button
              key={tag}
              type="button"
              aria-pressed={tags.includes(tag)}
              className={styles.chip}
              onClick={() => toggle(tag)}
            >
              {tag}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
