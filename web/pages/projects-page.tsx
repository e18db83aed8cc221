import type { ReactNode } from "react";
import { Navigate } from "react-router";
import { useProjects } from "../api/projects.ts";
import { ProjectList } from "../features/projects/project-list.tsx";
import { FirstRun } from "../features/runs/first-run.tsx";
import { projectPath } from "../paths.ts";
import { Page } from "../ui/page.tsx";
import { ErrorState, LoadingState } from "../ui/states.tsx";

export function ProjectsPage(): ReactNode {
  const { data: projects, error, refetch } = useProjects();
  if (!projects) return error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingState />;
  if (projects.length === 0) return <FirstRun />;
  return (
    <Page title="Projects" summary="A project is made when a suite first names it.">
      <ProjectList projects={projects} />
    </Page>
  );
}

/** With one project there is nothing to choose. */
export function HomePage(): ReactNode {
  const [only, second] = useProjects().data ?? [];
  return only && !second ? <Navigate to={projectPath(only.name)} replace /> : <ProjectsPage />;
}
