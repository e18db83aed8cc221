import { Keyboard, Monitor, Moon, Sun } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, Outlet, useMatch, useParams } from "react-router";
import { Toaster } from "sonner";
import { PROJECTS_PATH, projectPath } from "../../paths.ts";
import { IconButton } from "../../ui/button.tsx";
import { Menu, MenuChoice } from "../../ui/menu.tsx";
import { usePreference } from "../../ui/preference.ts";
import { useShortcut } from "../../ui/use-shortcut.ts";
import { InboxCount } from "../inbox/inbox-count.tsx";
import { ProjectSwitcher } from "../projects/project-switcher.tsx";
import { WaitingCount } from "../queue/waiting-count.tsx";
import { ReviewerButton } from "../review/reviewer.tsx";
import { KeyList } from "./key-list.tsx";
import styles from "./shell.module.css";
import { theme } from "./theme.ts";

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

const THEMES = [
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
  { value: "system", label: "System", icon: Monitor },
];

/** On a phone the tabs scroll, and the current one may lie past the edge. */
function reveal(tab: HTMLElement | null): void {
  tab?.scrollIntoView({ block: "nearest", inline: "center" });
}

function Tabs({ project }: { project: string }): ReactNode {
  const page = useMatch("/projects/:project/:page/*")?.params.page ?? "";
  return (
    <nav aria-label="Project" className={styles.tabs}>
      {TABS.map(({ label, pages, Count }) => (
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

function ThemeMenu(): ReactNode {
  const chosen = usePreference(theme);
  const icon = THEMES.find(({ value }) => value === chosen)?.icon ?? Monitor;
  return (
    <Menu trigger={<IconButton icon={icon} label="Theme" />}>
      {THEMES.map(({ value, label, icon }) => (
        <MenuChoice key={value} icon={icon} checked={value === chosen} onSelect={() => theme.set(value)}>
          {label}
        </MenuChoice>
      ))}
    </Menu>
  );
}

export function Shell(): ReactNode {
  const { project } = useParams();
  const [showingKeys, setShowingKeys] = useState(false);
  useShortcut("?", () => setShowingKeys(true));

  return (
    <div className={styles.shell}>
      <header className={styles.bar}>
        <Link to={PROJECTS_PATH} aria-label="Thumbwheel: all projects" className={styles.brand}>
          <img src="/favicon.svg" alt="" width={20} height={20} />
          <span>Thumbwheel</span>
        </Link>
        {project !== undefined && (
          <>
            <ProjectSwitcher current={project} />
            <Tabs project={project} />
          </>
        )}
        <div className={styles.tools}>
          <ReviewerButton />
          <IconButton
            icon={Keyboard}
            label="Keyboard shortcuts"
            shortcut="?"
            className={styles.keys}
            onClick={() => setShowingKeys(true)}
          />
          <ThemeMenu />
        </div>
      </header>
      {/* The key keeps one project's selection and undo history out of the next. */}
      <main key={project} className={styles.main}>
        <Outlet />
      </main>
      {showingKeys && <KeyList onClose={() => setShowingKeys(false)} />}
      <Toaster
        position="bottom-center"
        offset={48}
        toastOptions={{ unstyled: true, className: styles.toast }}
      />
    </div>
  );
}
