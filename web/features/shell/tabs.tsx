import type { ReactNode } from "react";
import { Link, useMatch } from "react-router";
import { may, type Permission, type Role } from "../../../shared/access/roles.ts";
import { projectPath } from "../../paths.ts";
import { InboxCount } from "../inbox/inbox-count.tsx";
import { WaitingCount } from "../queue/waiting-count.tsx";
import styles from "./shell.module.css";

/** A project's tabs, each with the pages that belong to it. The first page is the one that it opens. */
const TABS = [
  { label: "Overview", pages: ["overview"] },
  { label: "Runs", pages: ["runs", "grid", "themes", "calibration"] },
  { label: "Review", pages: ["review"], Count: WaitingCount },
  { label: "Inbox", pages: ["inbox"], Count: InboxCount },
  { label: "Datasets", pages: ["datasets"] },
  { label: "Apps", pages: ["apps"] },
  { label: "Logs", pages: ["logs", "live"] },
  { label: "Trends", pages: ["trends"] },
  { label: "Settings", pages: ["settings"] },
];

/** Any other page needs `read`. */
const NEEDS = new Map<string, Permission>([
  ["runs", "browse"],
  ["grid", "browse"],
  ["themes", "browse"],
  ["inbox", "browse"],
  ["review", "review"],
]);

export function mayOpen(role: Role, page: string): boolean {
  return may(role, NEEDS.get(page) ?? "read");
}

export function firstPageFor(role: Role): string {
  return mayOpen(role, "overview") ? "overview" : "review";
}

export function usePage(): string | undefined {
  return useMatch("/projects/:project/:page/*")?.params.page;
}

/** On a phone the tabs scroll, and the current one may lie past the edge, or be pushed there by a count. */
function reveal(tab: HTMLElement | null): () => void {
  const watcher = new ResizeObserver(() => tab?.scrollIntoView({ block: "nearest", inline: "center" }));
  for (const one of tab?.parentElement?.children ?? []) watcher.observe(one);
  return () => watcher.disconnect();
}

export function Tabs({ project, role }: { project: string; role: Role }): ReactNode {
  const page = usePage() ?? "";
  return (
    <nav aria-label="Project" className={styles.tabs}>
      {TABS.filter(({ pages: [first = ""] }) => mayOpen(role, first)).map(({ label, pages, Count }) => (
        <Link
          key={label}
          to={`${projectPath(project)}/${pages[0]}`}
          aria-current={pages.includes(page)}
          ref={pages.includes(page) ? reveal : undefined}
        >
          {label}
          {Count && <Count project={project} />}
        </Link>
      ))}
    </nav>
  );
}
