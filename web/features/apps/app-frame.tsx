import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import type { AppDetail } from "../../../shared/apps/app-editor.ts";
import { DocumentTitle } from "../../ui/page.tsx";
import { Segments } from "../../ui/segments.tsx";
import { useMay } from "../access/session.tsx";
import styles from "./apps.module.css";
import { type AppPart, appPath, appsPath, useAppKey } from "./paths.ts";

interface FrameProps {
  app: AppDetail;
  part: AppPart;
  actions?: ReactNode;
  children: ReactNode;
}

export function AppFrame({ app, part, actions, children }: FrameProps): ReactNode {
  const key = useAppKey();
  const navigate = useNavigate();
  const isEditable = useMay("write") && app.kind === "model";
  return (
    <div className={styles.frame}>
      <DocumentTitle>{app.name}</DocumentTitle>
      <div className={styles.bar}>
        <div className={styles.crumbs}>
          <Link to={appsPath(key.project)}>Apps</Link>
          <span aria-hidden>/</span>
          <h1>{app.name}</h1>
        </div>
        <Segments<AppPart>
          label="Part of the app"
          value={part}
          options={[
            ...(isEditable ? [{ value: "edit" as const, label: "Editor" }] : []),
            { value: "versions", label: "Versions", count: app.versions },
            { value: "release", label: "Release" },
          ]}
          onChange={(chosen) => navigate(appPath(key, chosen))}
        />
        <div className={styles.actions}>{actions}</div>
      </div>
      {children}
    </div>
  );
}
