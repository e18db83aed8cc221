import { Tag } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { plural } from "../../../shared/format.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { shellWord } from "../../../shared/shell-words.ts";
import { changeCases } from "../../api/cases.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { Command } from "../../ui/code.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";
import { useMay } from "../access/session.tsx";
import { useReviewer } from "../review/reviewer.tsx";

function tagFor(name: string): string {
  const words = name
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["theme"];
  return words.slice(0, 4).join("-");
}

interface TagCasesProps {
  run: Run;
  name: string;
  count: number;
  caseIds: () => Promise<string[]>;
}

/** Failures are cases already. A tag lets a fix be tried on one theme's cases alone. */
export function TagCases({ run, name, count, caseIds }: TagCasesProps): ReactNode {
  const key = { project: useProject(), dataset: run.dataset };
  const author = useReviewer();
  const [tag, setTag] = useState<string>();
  if (!useMay("write")) return null;
  async function add(tag: string): Promise<void> {
    const changed = await changeCases(key, { action: "tag", tags: [tag], ids: await caseIds(), author });
    toast(changed === 0 ? "No case needed the tag." : `Tagged ${plural(changed, "case")} in ${run.dataset}.`);
  }
  return (
    <>
      <Button small aria-label={`Tag the cases of ${name}`} onClick={() => setTag(tagFor(name))}>
        <Tag /> Tag the cases
      </Button>
      {tag !== undefined && (
        <FormDialog
          title={`Tag ${plural(count, "case")}`}
          description="Then try a fix on these cases alone, with the command below."
          action="Add the tag"
          onSubmit={() => add(tag.trim())}
          onClose={() => setTag(undefined)}
        >
          <TextField required label="Tag" value={tag} onChange={({ target }) => setTag(target.value)} />
          <Command>{`thumbwheel run ${shellWord(run.suiteFile ?? "SUITE")} --tag ${shellWord(tag.trim())}`}</Command>
        </FormDialog>
      )}
    </>
  );
}
