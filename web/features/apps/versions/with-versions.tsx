import { History } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { AppDetail, AppVersionSummary } from "../../../../shared/apps/app-editor.ts";
import { useAppVersions } from "../../../api/apps.ts";
import { Button } from "../../../ui/button.tsx";
import { EmptyState, Pending, ShowMore } from "../../../ui/states.tsx";
import styles from "../apps.module.css";
import { appPath, useAppKey } from "../paths.ts";

interface LoaderProps {
  app: AppDetail;
  /** `more` is the button for older versions, where there are any. */
  children: (versions: AppVersionSummary[], more: ReactNode) => ReactNode;
}

export function WithVersions({ app, children }: LoaderProps): ReactNode {
  const key = useAppKey();
  const { data: versions, error, refetch, ...pages } = useAppVersions(key);
  if (!versions) return <Pending error={error} onRetry={refetch} />;
  if (versions.length === 0) {
    const canEdit = app.kind === "model";
    const description = canEdit
      ? "Each time you save, the app as it stands becomes a version that you can compare, test and release."
      : "A version comes from a run, from thumbwheel apply, or from a log that names one.";
    return (
      <EmptyState icon={History} title="No versions yet" description={description}>
        {canEdit && (
          <Button asChild>
            <Link to={appPath(key)}>Open the editor</Link>
          </Button>
        )}
      </EmptyState>
    );
  }
  const more = <ShowMore list={pages}>Show older versions</ShowMore>;
  return (
    <div className={styles.scroller}>
      <div className={styles.page}>{children(versions, more)}</div>
    </div>
  );
}
