import type { ReactNode } from "react";
import { plural } from "../../../shared/format.ts";
import type { Log } from "../../../shared/logs/log.ts";
import { isBlank } from "../../../shared/values.ts";
import { useCase } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { DrawerSection } from "../../ui/drawer.tsx";
import { Notice } from "../../ui/states.tsx";
import { Facts, Faint } from "../../ui/text.tsx";
import { AttachmentPreviews } from "../attachments/attachment-preview.tsx";
import { ValueView } from "../logs/value-view.tsx";
import styles from "./case-section.module.css";

/** The case as the log's run saw it. The input comes from the log, which holds a conversation's earlier answers. */
export function CaseSection({ caseId, log }: { caseId: string; log: Log }): ReactNode {
  const { data: item, error } = useCase(useProject(), log.runId ?? undefined, caseId);
  const columns = Object.entries(item?.columns ?? {});
  return (
    <DrawerSection title="Case" actions={<code className={styles.id}>{caseId}</code>}>
      <div className={styles.input}>
        {isBlank(log.input) ? !item?.attachments && <Faint>No input</Faint> : <ValueView value={log.input} />}
      </div>
      <AttachmentPreviews attachments={item?.attachments} />
      {error && <Notice tone="warn">{error.message}</Notice>}
      {item && (
        <Facts
          facts={[
            ["Expected", !isBlank(item.expected) && <ValueView value={item.expected} />],
            ["Tags", item.tags.length > 0 && item.tags.join(", ")],
          ]}
        />
      )}
      {columns.length > 0 && (
        <Disclosure
          summary={plural(columns.length, "other column")}
          open={isBlank(log.input) && !item?.attachments}
        >
          <Facts facts={columns.map(([name, value]) => [name, <ValueView key={name} value={value} />])} />
        </Disclosure>
      )}
    </DrawerSection>
  );
}
