import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { plural } from "../../../shared/format.ts";
import type { FailedCase } from "../../../shared/live/theme.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { fetchRunTheme, useRunTheme, useRunThemes } from "../../api/themes.ts";
import { gridPath, useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { Page } from "../../ui/page.tsx";
import { EmptyState } from "../../ui/states.tsx";
import { StatusMark } from "../logs/status-mark.tsx";
import { runTitle } from "../runs/naming.ts";
import { TagCases } from "./tag-cases.tsx";
import { AllThemes, Awaited, BasisSwitch, namedThemes, ThemeList } from "./theme-list.tsx";
import styles from "./themes.module.css";
import { useThemeView } from "./use-theme-view.ts";

const titleOf = (run: Run): string => `${runTitle(run)}, run ${run.number}`;

function Overview({ run }: { run: Run }): ReactNode {
  const project = useProject();
  const query = useRunThemes(project, run.id, useThemeView().by);
  const found = query.data;
  function content(): ReactNode {
    if (!found) return <Awaited query={query} />;
    if (found.total === 0) {
      const description = "The cases that fail in a run are grouped here.";
      return <EmptyState icon={CircleCheck} title="Nothing failed" description={description} />;
    }
    const caseIds = (id: string) => async (): Promise<string[]> =>
      (await fetchRunTheme(project, run.id, { id, by: found.by })).cases.map(({ caseId }) => caseId);
    return (
      <ThemeList
        found={found}
        noun="cases"
        actionOf={({ id, name, count }) => (
          <TagCases run={run} name={name} count={count} caseIds={caseIds(id)} />
        )}
      />
    );
  }
  const count = found && namedThemes(found).length;
  const failures = plural(found?.grouped ?? 0, "case");
  const summary = `${count ? plural(count, "theme") : "No theme"} in the ${failures} that did not pass.`;
  const actions = (
    <>
      {found && <BasisSwitch by={found.by} />}
      <Button small asChild>
        <Link to={gridPath(project, [run])}>Open the grid</Link>
      </Button>
    </>
  );
  return (
    <Page title={`Failures of ${titleOf(run)}`} summary={Boolean(found?.total) && summary} actions={actions}>
      {content()}
    </Page>
  );
}

function Failure({ run, item }: { run: Run; item: FailedCase }): ReactNode {
  const spot = new URLSearchParams({ case: item.caseId, log: item.logId });
  return (
    <li>
      <Link to={`${gridPath(useProject(), [run])}&${spot}`} className={styles.failure}>
        <StatusMark status={item.status} />
        <strong dir="auto">{item.input || item.caseId}</strong>
        <span dir="auto">{item.output}</span>
        <small dir="auto">{item.problem}</small>
      </Link>
    </li>
  );
}

function OneTheme({ run, id }: { run: Run; id: string }): ReactNode {
  const query = useRunTheme(useProject(), run.id, { id, by: useThemeView().by });
  const theme = query.data;
  if (!theme) {
    return (
      <Page title={`Failures of ${titleOf(run)}`}>
        <Awaited query={query} />
      </Page>
    );
  }
  const { name, count, cases } = theme;
  const actions = (
    <>
      <AllThemes />
      <TagCases run={run} name={name} count={count} caseIds={async () => cases.map(({ caseId }) => caseId)} />
    </>
  );
  return (
    <Page
      title={name}
      summary={`${plural(count, "case")} did not pass in ${titleOf(run)}.`}
      actions={actions}
    >
      <ul aria-label="Cases" className={styles.list}>
        {cases.map((item) => (
          <Failure key={item.logId} run={run} item={item} />
        ))}
      </ul>
    </Page>
  );
}

export function RunThemes({ run }: { run: Run }): ReactNode {
  const { theme } = useThemeView();
  return theme ? <OneTheme run={run} id={theme} /> : <Overview run={run} />;
}
