import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { PROJECTS_PATH } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { DocumentTitle } from "../../ui/page.tsx";
import { EmptyState } from "../../ui/states.tsx";

interface NoAccessProps {
  title?: string;
  description: string;
  way?: { to: string; label: string };
}

export function NoAccess({
  title = "Your role does not include this page",
  description,
  way = { to: PROJECTS_PATH, label: "See your projects" },
}: NoAccessProps): ReactNode {
  return (
    <EmptyState icon={Lock} title={title} description={description}>
      <DocumentTitle>No access</DocumentTitle>
      <Button asChild>
        <Link to={way.to}>{way.label}</Link>
      </Button>
    </EmptyState>
  );
}
