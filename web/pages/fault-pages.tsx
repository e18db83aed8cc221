import { CircleAlert, SearchX } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link, useRouteError } from "react-router";
import { messageOf } from "../../shared/errors.ts";
import { isNotFound } from "../api/client.ts";
import { PROJECTS_PATH, useProject } from "../paths.ts";
import { Button } from "../ui/button.tsx";
import layout from "../ui/layout.module.css";
import { DocumentTitle } from "../ui/page.tsx";
import { EmptyState, Pending } from "../ui/states.tsx";

interface NotFoundProps {
  title?: string;
  description?: string;
  way?: { to: string; label: string };
}

export function NotFoundPage({
  title = "Page not found",
  description = "Nothing lives at this address. The link may be mistyped or out of date.",
  way = { to: PROJECTS_PATH, label: "See all projects" },
}: NotFoundProps): ReactNode {
  return (
    <EmptyState icon={SearchX} title={title} description={description}>
      <DocumentTitle>{title}</DocumentTitle>
      <Button asChild>
        <Link to={way.to}>{way.label}</Link>
      </Button>
    </EmptyState>
  );
}

/** `Pending` for a page's first request, which may fail because its project is gone. */
export function PendingPage(props: ComponentProps<typeof Pending>): ReactNode {
  const project = useProject();
  if (!isNotFound(props.error)) return <Pending {...props} />;
  return (
    <NotFoundPage title="Project not found" description={`${project} may have been renamed or deleted.`} />
  );
}

/** Reloading also cures the usual cause: an upgrade has replaced the script that this page asked for. */
export function CrashPage(): ReactNode {
  const error = useRouteError();
  return (
    <div role="alert">
      <EmptyState
        icon={CircleAlert}
        title="This page could not be shown"
        description="Thumbwheel may have been upgraded, or the connection lost. Reloading usually helps."
      >
        <DocumentTitle>Error</DocumentTitle>
        <Button onClick={() => location.reload()}>Reload</Button>
        <p className={layout.caption}>{messageOf(error)}</p>
      </EmptyState>
    </div>
  );
}
