import { Keyboard, Monitor, Moon, Sun } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, Outlet, useParams } from "react-router";
import { PROJECTS_PATH } from "../../paths.ts";
import { IconButton } from "../../ui/button.tsx";
import { Menu, MenuChoice } from "../../ui/menu.tsx";
import { usePreference } from "../../ui/preference.ts";
import { Toasts } from "../../ui/toasts.tsx";
import { useShortcut } from "../../ui/use-shortcut.ts";
import { AccountMenu } from "../access/account-menu.tsx";
import { roleIn, useSession } from "../access/session.tsx";
import { SignedIn } from "../access/signed-in.tsx";
import { ExampleNotice } from "../projects/example-notice.tsx";
import { ProjectSwitcher } from "../projects/project-switcher.tsx";
import { ReviewerButton } from "../review/reviewer.tsx";
import { KeyList } from "./key-list.tsx";
import { ProjectPage } from "./project-page.tsx";
import styles from "./shell.module.css";
import { Tabs } from "./tabs.tsx";
import { theme } from "./theme.ts";

const THEMES = [
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
  { value: "system", label: "System", icon: Monitor },
];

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

function Frame(): ReactNode {
  const { project } = useParams();
  const session = useSession();
  const role = roleIn(session, project);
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
            {role && <Tabs project={project} role={role} />}
          </>
        )}
        <div className={styles.tools}>
          {!session.user && <ReviewerButton />}
          <IconButton
            icon={Keyboard}
            label="Keyboard shortcuts"
            shortcut="?"
            className={styles.keys}
            onClick={() => setShowingKeys(true)}
          />
          <ThemeMenu />
          {session.user && <AccountMenu user={session.user} />}
        </div>
      </header>
      {project !== undefined && <ExampleNotice project={project} />}
      {/* The key keeps one project's selection and undo history out of the next. */}
      <main key={project} className={styles.main}>
        {project === undefined ? <Outlet /> : <ProjectPage project={project} role={role} />}
      </main>
      {showingKeys && <KeyList onClose={() => setShowingKeys(false)} />}
      <Toasts />
    </div>
  );
}

export function Shell(): ReactNode {
  return (
    <SignedIn>
      <Frame />
    </SignedIn>
  );
}
