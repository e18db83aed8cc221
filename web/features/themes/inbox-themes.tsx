import { CircleCheck, CircleDashed, FlaskConical, Shapes } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatCount, plural } from "../../../shared/format.ts";
import type { InboxTheme, ThemeBasis, Themes } from "../../../shared/live/theme.ts";
import { useInboxTheme, useInboxThemes } from "../../api/themes.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/states.tsx";
import { Faint } from "../../ui/text.tsx";
import { offerUndo, toastFault } from "../../ui/toasts.tsx";
import { LinkIf, useMay } from "../access/session.tsx";
import { datasetPath } from "../datasets/paths.ts";
import inbox from "../inbox/inbox.module.css";
import { PromoteDialog } from "../inbox/promotion/promote-dialog.tsx";
import { ReportList } from "../inbox/report-list.tsx";
import type { Deed } from "../inbox/use-triage.ts";
import { AllThemes, Awaited, BasisSwitch, namedThemes, ThemeList } from "./theme-list.tsx";
import styles from "./themes.module.css";
import { useThemeView } from "./use-theme-view.ts";

const isUncovered = ({ coverage }: InboxTheme): boolean => coverage !== null && coverage.example === null;

function Coverage({ theme: { coverage, powerUsers } }: { theme: InboxTheme }): ReactNode {
  const project = useProject();
  const power = powerUsers > 0 && <Faint>{formatCount(powerUsers)} from power users</Faint>;
  if (!coverage) return power;
  const { promoted, similar, example } = coverage;
  const counts = [
    promoted > 0 && plural(promoted, "promoted case"),
    similar > 0 && plural(similar, "similar case"),
  ];
  return (
    <>
      {example ? (
        <LinkIf
          may="read"
          to={datasetPath({ project, dataset: example.dataset }, example.caseId)}
          title={`Open one in ${example.dataset}`}
          className={styles.covered}
        >
          <FlaskConical /> {counts.filter(Boolean).join(", ")}
        </LinkIf>
      ) : (
        <span
          className={styles.uncovered}
          title="No chat of this theme has become a case, and no case resembles it."
        >
          <CircleDashed /> No case yet
        </span>
      )}
      {power}
    </>
  );
}

function announce({ words, undo }: Deed): void {
  offerUndo(words, () => undo().catch(toastFault));
}

function PromoteSample({ theme }: { theme: InboxTheme }): ReactNode {
  // The dialog keeps the logs that it was opened for, as the next sample arrives before it closes.
  const [logIds, setLogIds] = useState<string[]>();
  if (!useMay("review")) return null;
  return (
    <>
      {theme.sample.length > 0 && (
        <Button
          small
          aria-label={`Promote a sample of ${theme.name}`}
          onClick={() => setLogIds(theme.sample)}
        >
          <FlaskConical /> Promote a sample
        </Button>
      )}
      {logIds && (
        <PromoteDialog
          logIds={logIds}
          app={theme.app}
          onDone={announce}
          onClose={() => setLogIds(undefined)}
        />
      )}
    </>
  );
}

function Conclusion({ found }: { found: Themes<InboxTheme> }): ReactNode {
  const themes = namedThemes(found);
  const uncovered = themes.filter(isUncovered).length;
  if (found.total === 0) return "No chat is waiting.";
  if (themes.length === 0) return `No theme stands out among ${plural(found.total, "chat")}.`;
  return (
    <>
      <strong>
        {plural(themes.length, "theme")} in {plural(found.grouped, "chat")}.
      </strong>{" "}
      {uncovered > 0 ? `${plural(uncovered, "has", "have")} no case yet.` : "Each has a case."}
    </>
  );
}

function Overview({ by }: { by: ThemeBasis }): ReactNode {
  const query = useInboxThemes(useProject(), by);
  const found = query.data;
  function content(): ReactNode {
    if (!found) return <Awaited query={query} />;
    if (found.total === 0) {
      const description = "As thumbs-downs and flagged chats arrive, those that are alike are grouped here.";
      return <EmptyState icon={Shapes} title="Nothing to group" description={description} />;
    }
    return (
      <ThemeList
        found={found}
        noun="chats"
        markOf={(theme) => <Coverage theme={theme} />}
        actionOf={(theme) => <PromoteSample theme={theme} />}
      />
    );
  }
  return (
    <>
      <div className={styles.bar}>
        <p>{found && <Conclusion found={found} />}</p>
        <BasisSwitch by={by} />
      </div>
      <div className={inbox.content}>
        <div className={styles.column}>{content()}</div>
      </div>
    </>
  );
}

function OneTheme({ by, id }: { by: ThemeBasis; id: string }): ReactNode {
  const query = useInboxTheme(useProject(), by, id);
  const theme = query.data;
  if (!theme) {
    return (
      <div className={inbox.content}>
        <div className={styles.column}>
          <Awaited query={query} />
        </div>
      </div>
    );
  }
  const done = (
    <EmptyState icon={CircleCheck} title="This theme is triaged" description="None of its chats is waiting.">
      <AllThemes />
    </EmptyState>
  );
  return (
    <>
      <div className={styles.bar}>
        <AllThemes />
        <div className={styles.name}>
          <h2 dir="auto">{theme.name}</h2>
          <Faint>{plural(theme.count, "chat")}</Faint>
          <Coverage theme={theme} />
        </div>
        <PromoteSample theme={theme} />
      </div>
      <ReportList state="open" only={{ items: theme.chats, empty: done }} />
    </>
  );
}

export default function InboxThemes(): ReactNode {
  const { by = "topic", theme } = useThemeView();
  return theme ? <OneTheme key={theme} by={by} id={theme} /> : <Overview by={by} />;
}
