import { ChevronDown, ChevronUp, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Log } from "../../../../shared/logs/log.ts";
import { isNotFound } from "../../../api/client.ts";
import { useLog } from "../../../api/logs.ts";
import { gridPath, useProject } from "../../../paths.ts";
import { Button, IconButton } from "../../../ui/button.tsx";
import { Drawer, DrawerSection } from "../../../ui/drawer.tsx";
import layout from "../../../ui/layout.module.css";
import { EmptyState, ErrorState, LoadingState } from "../../../ui/states.tsx";
import { Facts, Faint } from "../../../ui/text.tsx";
import { FeedbackSection } from "../../feedback/feedback-section.tsx";
import { HideVerdicts } from "../../review/hidden-verdicts.tsx";
import { ReviewList } from "../../review/standing.tsx";
import { LogCases } from "../../stories/log-cases.tsx";
import { ChecksSection } from "../checks-section.tsx";
import { type Addressed, type LogsAddress, writeAddress } from "../list/address.ts";
import { formatMoment, originOf } from "../naming.ts";
import { StepsSection } from "../steps/steps.tsx";
import { ValueView } from "../value-view.tsx";
import { Conversation, SameConversation } from "./conversation.tsx";

function ValuesSection({ title, values }: { title: string; values: Record<string, unknown> }): ReactNode {
  if (Object.keys(values).length === 0) return null;
  return (
    <DrawerSection title={title}>
      <Facts
        facts={Object.entries(values).map(([name, value]) => [name, <ValueView key={name} value={value} />])}
      />
    </DrawerSection>
  );
}

function Details({ log }: { log: Log }): ReactNode {
  const project = useProject();
  const link = (to: string, label: string): ReactNode => (
    <Link to={to} className={layout.link}>
      {label}
    </Link>
  );
  const others = (field: string, value: string | null): ReactNode =>
    value && link(writeAddress({ filter: `${field} = ${JSON.stringify(value)}` }), value);
  return (
    <DrawerSection title="Details">
      <Facts
        facts={[
          [
            "Time",
            new Date(log.createdAt).toLocaleString("en", {
              dateStyle: "medium",
              timeStyle: "long",
              hourCycle: "h23",
            }),
          ],
          ["Run", log.runId && link(gridPath(project, [{ id: log.runId, number: 0 }]), log.runId)],
          ["User", others("userId", log.userId)],
          ["Conversation", others("conversationId", log.conversationId)],
          ["Id", <code key="id">{log.id}</code>],
        ]}
      />
    </DrawerSection>
  );
}

function Sections({ log, address }: { log: Log; address: LogsAddress }): ReactNode {
  const isScored = log.scores.some(({ source }) => source === "check" || source === "api");
  return (
    <>
      <Conversation log={log} />
      {isScored && <ChecksSection title="Scores" scores={log.scores} />}
      <StepsSection log={log} />
      <FeedbackSection logId={log.id} />
      <LogCases logId={log.id} app={log.app} />
      {log.review && (
        <DrawerSection title="Reviews">
          <HideVerdicts unless={false}>
            <ReviewList standing={log.review} />
          </HideVerdicts>
        </DrawerSection>
      )}
      {log.conversationId !== null && (
        <SameConversation conversationId={log.conversationId} address={address} />
      )}
      <ValuesSection title="Variables" values={log.variables} />
      <ValuesSection title="Metadata" values={log.metadata} />
      <Details log={log} />
    </>
  );
}

interface LogDrawerProps extends Addressed {
  id: string;
  onStep: (by: number) => void;
}

export function LogDrawer({ id, onStep, address, change }: LogDrawerProps): ReactNode {
  const { data: log, error, refetch } = useLog(useProject(), id);
  const title = log && (
    <>
      {originOf(log) ?? "Log"} <Faint>{formatMoment(log.createdAt)}</Faint>
    </>
  );
  const actions = (
    <>
      <IconButton icon={ChevronUp} label="Previous log" shortcut="K" onClick={() => onStep(-1)} />
      <IconButton icon={ChevronDown} label="Next log" shortcut="J" onClick={() => onStep(1)} />
    </>
  );

  function body(): ReactNode {
    if (log) return <Sections key={log.id} log={log} address={address} />;
    if (!error) return <LoadingState />;
    if (!isNotFound(error)) return <ErrorState error={error} onRetry={refetch} />;
    return (
      <EmptyState
        icon={SearchX}
        title="Log not found"
        description="It may still be on its way, or have been deleted."
      >
        <Button onClick={() => refetch()}>Look again</Button>
      </EmptyState>
    );
  }

  return (
    <Drawer title={title ?? "Log"} actions={actions} onClose={() => change({ log: undefined })}>
      {body()}
    </Drawer>
  );
}
