import { type ReactNode, Suspense } from "react";
import type { AppDetail } from "../../shared/apps/app-editor.ts";
import { useApp } from "../api/apps.ts";
import { isNotFound } from "../api/client.ts";
import { appsPath, useAppKey } from "../features/apps/paths.ts";
import { ErrorState, LoadingState } from "../ui/states.tsx";
import { NotFoundPage } from "./fault-pages.tsx";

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
