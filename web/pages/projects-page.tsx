import { FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { Navigate } from "react-router";
import { plural } from "../../shared/format.ts";
import { useProjects } from "../api/projects.ts";
import { useSession } from "../features/access/session.tsx";
import { NewProjectButton } from "../features/projects/new-project.tsx";
import { ProjectList } from "../features/projects/project-list.tsx";
import { FirstRun } from "../features/runs/first-run.tsx";
import { PROJECTS_PATH, projectPath } from "../paths.ts";
import { Page } from "../ui/page.tsx";
import { EmptyState, Pending } from "../ui/states.tsx";

export function ProjectsPage(): ReactNode {
  const { data: projects, error, refetch } = useProjects();
  const { user } = useSession();
  if (!projects) return <Pending error={error} onRetry={refetch} />;
  const add = user?.admin && <NewProjectButton />;
  if (projects.length === 0 && !user) return <FirstRun />;
  if (projects.length === 0) {
    const description = add
      ? "A project holds one product's datasets, runs and logs, with its own members and keys."
      : "You are signed in, but have no role in any. Ask a project's admin for an invitation.";
    return (
      <EmptyState icon={FolderOpen} title="No projects yet" description={description}>
        {add}
      </EmptyState>
    );
  }
  const summary = user
    ? `You can open ${plural(projects.length, "project")}.`
    : "A project is made when a suite first names it.";
  return (
    <Page title="Projects" summary={summary} actions={add}>
      <ProjectList projects={projects} />
    </Page>
  );
}

/** With one project there is nothing to choose. */
export function HomePage(): ReactNode {
  const { data: projects } = useProjects();
  const [only, second] = projects ?? [];
  // Here, the first project that they made would lead them away from its settings.
  if (useSession().user?.admin && projects?.length === 0) return <Navigate to={PROJECTS_PATH} replace />;
  return only && !second ? <Navigate to={projectPath(only.name)} replace /> : <ProjectsPage />;
}
