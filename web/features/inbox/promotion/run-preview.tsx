import type { ReactNode } from "react";
import type { AppPreview } from "../../../../shared/feedback/promotion.ts";
import { versionLabel } from "../../../../shared/format.ts";
import { isMessages } from "../../../../shared/messages.ts";
import { isRecord, textOf } from "../../../../shared/values.ts";
import { Badge, Faint } from "../../../ui/text.tsx";
import { ValueView } from "../../logs/value-view.tsx";
import styles from "./promotion.module.css";

/** What one app would be sent, and what its answer would be checked for. */
export function RunPreview({ preview }: { preview: AppPreview }): ReactNode {
  const { request, checks, runNumber } = preview;
  const messages = isRecord(request) && isMessages(request.messages) ? request.messages : undefined;
  return (
    <>
      <section aria-label="Checks">
        <h3>Checks</h3>
        {checks.length === 0 && <Faint>None</Faint>}
        <ul className={styles.checks}>
          {checks.map(({ name, ofCase, value }) => (
            <li key={name}>
              <Badge>{name}</Badge>
              {value === null ? (
                <Faint>skips this case</Faint>
              ) : (
                <span>
                  {value !== true && textOf(value)} {!ofCase && <Faint>from the suite</Faint>}
                </span>
              )}
            </li>
          ))}
        </ul>
      </section>
      {request !== null && (
        <section aria-label="Request">
          <h3>
            Request to {versionLabel(preview)} <Faint>as set up in run {runNumber}</Faint>
          </h3>
          <ValueView value={messages ?? request} />
        </section>
      )}
    </>
  );
}
