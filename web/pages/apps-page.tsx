import type { ReactNode } from "react";
import { plural } from "../../shared/format.ts";
import { useApps } from "../api/apps.ts";
import { isNotFound } from "../api/client.ts";
import { AppList } from "../features/apps/app-list.tsx";
import { NoApps, useStarts } from "../features/apps/start.tsx";
import { useProject } from "../paths.ts";
import { Page } from "../ui/page.tsx";
import { PendingPage } from "./fault-pages.tsx";

export function AppsPage(): ReactNode {
  const project = useProject();
  const { data: apps, error, refetch } = useApps(project);
  const { buttons, dialogs } = useStarts(project);
  if (!apps || isNotFound(error)) return <PendingPage error={error} onRetry={refetch} />;
  const released = apps.filter(({ labels }) => labels.length > 0).length;
  return (
    <>
      {apps.length === 0 ? (
        <NoApps>{buttons}</NoApps>
      ) : (
        <Page
          title="Apps"
          summary={`${plural(apps.length, "app")}, ${released || "none"} released.`}
          actions={buttons}
        >
          <AppList apps={apps.toSorted((a, b) => b.changedAt.localeCompare(a.changedAt))} />
        </Page>
      )}
      {dialogs}
    </>
  );
}

/** Importing the value would bring zod into the bundle, so its type holds the two together. */
const DEFAULT_PROJECT: typeof import("../../shared/projects/project.ts").DEFAULT_PROJECT = "default";

/** For someone who has no project yet. */
export function FirstAppPage(): ReactNode {
  const { buttons, dialogs } = useStarts(DEFAULT_PROJECT);
  return (
    <>
      <NoApps>{buttons}</NoApps>
      {dialogs}
    </>
  );
}
