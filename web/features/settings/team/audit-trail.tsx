import { KeyRound, type LucideIcon, Rocket, Settings2, Trash2, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { useAuditTrail } from "../../../api/access.ts";
import { Notice, ShowMore } from "../../../ui/states.tsx";
import { Time } from "../../../ui/text.tsx";
import { Row, Rows } from "../rows.tsx";
import { describeEvent } from "./audit-words.ts";

const ICONS: [action: RegExp, icon: LucideIcon][] = [
  [/^(label|app)\./, Rocket],
  [/^(key|password)\./, KeyRound],
  [/^(member|invitation|user|sign-in)\./, UserRound],
  [/\.(delete|archive|erase)$/, Trash2],
];

/** Without a project, the whole server's. */
export function AuditTrail({ project }: { project?: string }): ReactNode {
  const query = useAuditTrail(project);
  return (
    <>
      <Rows label="Audit trail" query={query} empty="Nothing has been released, deleted or granted yet.">
        {(event) => {
          const Icon = ICONS.find(([action]) => action.test(event.action))?.[1] ?? Settings2;
          const where = project === undefined && event.project !== null ? ` · ${event.project}` : "";
          return (
            <Row key={event.id} lead={<Icon />} title={describeEvent(event)} detail={event.actor + where}>
              <Time value={event.createdAt} />
            </Row>
          );
        }}
      </Rows>
      {query.isFetchNextPageError && <Notice tone="bad">{query.error.message}</Notice>}
      <ShowMore list={query}>Show earlier</ShowMore>
    </>
  );
}
