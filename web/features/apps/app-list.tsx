import type { ReactNode } from "react";
import { Link } from "react-router";
import type { AppSummary } from "../../../shared/apps/app-editor.ts";
import { useProject } from "../../paths.ts";
import layout from "../../ui/layout.module.css";
import { Badge, Faint, Time } from "../../ui/text.tsx";
import styles from "./apps.module.css";
import { appPath } from "./paths.ts";

const KINDS = {
  model: "No model yet",
  http: "A web service",
  module: "Code",
  command: "A command",
  recorded: "Recorded answers",
  function: "Code, through an SDK",
};

export function describeKind({ kind, model }: AppSummary): string {
  return model ?? (kind ? KINDS[kind] : "Known from its logs");
}

export function AppList({ apps }: { apps: AppSummary[] }): ReactNode {
  const project = useProject();
  return (
    <ul aria-label="Apps" className={styles.list}>
      {apps.map((app) => (
        <li key={app.name}>
          <Link to={appPath({ project, app: app.name }, app.kind === "model" ? "edit" : "versions")}>
            <span className={layout.row}>
              <strong>{app.name}</strong>
              <Faint>{describeKind(app)}</Faint>
            </span>
            <span className={layout.row}>
              {app.labels.map(({ label, version }) => (
                <Badge key={label}>
                  {label} v{version}
                </Badge>
              ))}
            </span>
            <Faint>
              {app.version === null ? app.kind && "Not saved yet · " : `v${app.version} · `}
              <Time value={app.changedAt} />
            </Faint>
          </Link>
        </li>
      ))}
    </ul>
  );
}
