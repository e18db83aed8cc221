import type { ReactNode } from "react";
import { Navigate, Outlet } from "react-router";
import type { Role } from "../../../shared/access/roles.ts";
import { projectPath } from "../../paths.ts";
import { NoAccess } from "../access/no-access.tsx";
import { withArticle } from "../access/words.ts";
import { firstPageFor, mayOpen, usePage } from "./tabs.tsx";

/** The page that the address names, if the role includes it. */
export function ProjectPage({ project, role }: { project: string; role: Role | undefined }): ReactNode {
  const page = usePage();
  if (!role) {
    return (
      <NoAccess
        title="You are not in this project"
        description={`Ask an admin of ${project} for an invitation. It may also have been renamed or deleted.`}
      />
    );
  }
  if (page !== undefined && mayOpen(role, page)) return <Outlet />;
  const to = `${projectPath(project)}/${firstPageFor(role)}`;
  if (page === undefined || page === "overview") return <Navigate replace to={to} />;
  return (
    <NoAccess
      description={`You are ${withArticle(role)} in ${project}. One of its admins can change that.`}
      way={{ to, label: "Back to the project" }}
    />
  );
}
