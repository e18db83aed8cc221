import { useMutation } from "@tanstack/react-query";
import { FlaskConical } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { plural } from "../../../../shared/format.ts";
import type { Erasure, ErasurePreview } from "../../../../shared/projects/upkeep.ts";
import { eraseUser, previewErasure } from "../../../api/upkeep.ts";
import { useProject } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import { FormDialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Notice } from "../../../ui/states.tsx";
import { Badge } from "../../../ui/text.tsx";
import { datasetPath } from "../../datasets/paths.ts";
import rows from "../rows.module.css";
import { Row } from "../rows.tsx";
import styles from "../settings.module.css";

const list = new Intl.ListFormat("en-GB");

/** Blank where there is nothing. */
function describeHoldings({ logs, feedback, reviews, attachments }: ErasurePreview): string {
  const counts = [
    logs > 0 && plural(logs, "log"),
    feedback > 0 && plural(feedback, "piece of feedback", "pieces of feedback"),
    reviews > 0 && plural(reviews, "review"),
    attachments > 0 && plural(attachments, "attachment"),
  ];
  return list.format(counts.filter((count) => count !== false));
}

/** They open in new tabs, as this list cannot be had again once the logs are gone. */
function Cases({ cases }: Pick<ErasurePreview, "cases">): ReactNode {
  const project = useProject();
  if (cases.length === 0) return <p className={styles.soft}>No case was made from them.</p>;
  return (
    <>
      <p className={styles.soft}>
        {plural(cases.length, "case was", "cases were")} made from them. Cases are not erased, and may still
        hold their words.
      </p>
      <ul aria-label="Cases made from them" className={rows.rows}>
        {cases.map(({ dataset, caseId, archived }) => (
          <Row
            key={`${dataset}/${caseId}`}
            lead={<FlaskConical />}
            title={
              <>
                {dataset} {archived && <Badge>Archived</Badge>}
              </>
            }
            detail={<code>{caseId}</code>}
          >
            <Button small asChild>
              <Link to={datasetPath({ project, dataset }, caseId)} target="_blank">
                Open the case
              </Link>
            </Button>
          </Row>
        ))}
      </ul>
    </>
  );
}

export function ErasureForm(): ReactNode {
  const project = useProject();
  const [userId, setUserId] = useState("");
  const [erased, setErased] = useState<Erasure>();
  const find = useMutation({ mutationFn: (id: string) => previewErasure(project, id) });
  const held = find.data && describeHoldings(find.data);

  async function erase(id: string): Promise<void> {
    setErased(await eraseUser(project, id));
    setUserId("");
  }

  return (
    <>
      <form
        className={styles.inline}
        onSubmit={(event) => {
          event.preventDefault();
          setErased(undefined);
          find.mutate(userId.trim());
        }}
      >
        <TextField
          required
          label="User id"
          placeholder="As your app gives it in userId"
          maxLength={320}
          spellCheck={false}
          value={userId}
          onChange={({ target }) => setUserId(target.value)}
        />
        <Button type="submit" disabled={find.isPending}>
          Look up
        </Button>
      </form>
      {find.error && <Notice tone="bad">{find.error.message}</Notice>}
      {held === "" && (
        <p role="status" className={styles.soft}>
          This project holds no log or feedback of “{find.variables}”. The id must match exactly.
        </p>
      )}
      {find.data && held && (
        <FormDialog
          danger
          title={`Erase “${find.variables}”?`}
          description={`This deletes ${held}. It cannot be undone.`}
          action="Erase for good"
          onSubmit={() => erase(find.variables)}
          onClose={find.reset}
        >
          <Cases cases={find.data.cases} />
        </FormDialog>
      )}
      {erased && (
        <div role="status" className={styles.fields}>
          <p>
            <strong>Erased {describeHoldings(erased) || "nothing"}.</strong> The audit trail has it as erasure{" "}
            <code>{erased.id}</code>, without the user's id. Backups are not reached.
          </p>
          {erased.warnings.map((warning) => (
            <Notice key={warning} tone="warn">
              {warning}
            </Notice>
          ))}
          <Cases cases={erased.cases} />
        </div>
      )}
    </>
  );
}
