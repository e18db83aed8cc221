import { type ReactNode, Suspense } from "react";
import { Link, useNavigate } from "react-router";
import type { AppDetail } from "../../../shared/apps/app-editor.ts";
import { useApp } from "../../api/apps.ts";
import { isNotFound } from "../../api/client.ts";
import { NotFoundPage } from "../../pages/fault-pages.tsx";
import { DocumentTitle } from "../../ui/page.tsx";
import { Segments } from "../../ui/segments.tsx";
import { ErrorState, LoadingState } from "../../ui/states.tsx";
import { useMay } from "../access/session.tsx";
import styles from "./apps.module.css";
import { type AppPart, appPath, appsPath, useAppKey } from "./paths.ts";

/** Loads the page's app. */
export function WithApp({ children }: { children: (app: AppDetail) => ReactNode }): ReactNode {
  const key = useAppKey();
  const { data: app, error, refetch } = useApp(key);
  if (app) {
    return (
      <Suspense key={app.name} fallback={<LoadingState />}>
        {children(app)}
      </Suspense>
    );
  }
  if (!error) return <LoadingState />;
  if (!isNotFound(error)) return <ErrorState error={error} onRetry={refetch} />;
  const way = { to: appsPath(key.project), label: "See all apps" };
  return <NotFoundPage title="App not found" description={error.message} way={way} />;
}

interface FrameProps {
  app: AppDetail;
  part: AppPart;
  actions?: ReactNode;
  children: ReactNode;
}

export function AppFrame({ app, part, actions, children }: FrameProps): ReactNode {
  const key = useAppKey();
  const navigate = useNavigate();
  const isEditable = useMay("write") && app.kind === "model";
  return (
    <div className={styles.frame}>
      <DocumentTitle>{app.name}</DocumentTitle>
      <div className={styles.bar}>
        <div className={styles.crumbs}>
          <Link to={appsPath(key.project)}>Apps</Link>
          <span aria-hidden>/</span>
          <h1>{app.name}</h1>
        </div>
        <Segments<AppPart>
          label="Part of the app"
          value={part}
          options={[
            ...(isEditable ? [{ value: "edit" as const, label: "Editor" }] : []),
            { value: "versions", label: "Versions", count: app.versions },
            { value: "release", label: "Release" },
          ]}
          onChange={(chosen) => navigate(appPath(key, chosen))}
        />
        <div className={styles.actions}>{actions}</div>
      </div>
      {children}
    </div>
  );
}
