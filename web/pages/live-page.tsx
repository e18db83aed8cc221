import { Plus, ScanEye } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useLiveOffer, useLiveStatus } from "../api/live.ts";
import { useMay } from "../features/access/session.tsx";
import { inboxPath } from "../features/inbox/paths.ts";
import { AddCheck } from "../features/live/add-check.tsx";
import { Alerts } from "../features/live/alerts.tsx";
import { Budget } from "../features/live/budget.tsx";
import { CheckList } from "../features/live/check-list.tsx";
import { Schedules } from "../features/live/schedules.tsx";
import { conclusionOf } from "../features/live/words.ts";
import { useProject } from "../paths.ts";
import { Button } from "../ui/button.tsx";
import { Page } from "../ui/page.tsx";
import { EmptyState } from "../ui/states.tsx";
import { useAddress } from "../ui/use-address.ts";
import { PendingPage } from "./fault-pages.tsx";

export function LivePage(): ReactNode {
  const project = useProject();
  const { text, change } = useAddress();
  const queries = [useLiveStatus(project), useLiveOffer(project)] as const;
  const [{ data: status }, { data: offer }] = queries;
  const mayWrite = useMay("write");
  if (!status || !offer) {
    const failed = queries.find(({ error }) => error);
    return <PendingPage error={failed?.error} onRetry={() => failed?.refetch()} />;
  }

  const { checks } = status;
  const add = mayWrite && (
    <Button variant="primary" onClick={() => change({ add: "check" })}>
      <Plus /> Add a check
    </Button>
  );
  const actions = checks.length > 0 && (
    <>
      <Button asChild>
        <Link to={inboxPath(project)}>Triage failures</Link>
      </Button>
      {add}
    </>
  );
  return (
    <Page title="Live checks" summary={conclusionOf(status)} actions={actions}>
      {checks.length > 0 ? (
        <CheckList checks={checks} />
      ) : (
        <EmptyState
          icon={ScanEye}
          title="No live checks yet"
          description="Most bad answers get no thumbs-down. Run a rule or a judge on production logs, and what fails arrives in the inbox with its reason."
        >
          {add}
        </EmptyState>
      )}
      <Budget status={status} />
      <Schedules schedules={status.schedules} apps={offer.apps} />
      <Alerts status={status} offer={offer} />
      {mayWrite && text("add") && (
        <AddCheck
          offer={offer}
          taken={checks.map(({ name }) => name)}
          onClose={() => change({ add: undefined })}
        />
      )}
    </Page>
  );
}
