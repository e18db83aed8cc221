import type { ReactNode } from "react";
import { Navigate } from "react-router";
import { useMay } from "../features/access/session.tsx";
import { Editor } from "../features/apps/editor/editor.tsx";
import { appPath, useAppKey } from "../features/apps/paths.ts";
import { WithApp } from "./with-app.tsx";

export function AppPage(): ReactNode {
  const key = useAppKey();
  const mayWrite = useMay("write");
  return (
    <WithApp>
      {(app) =>
        mayWrite && app.kind === "model" ? (
          <Editor app={app} />
        ) : (
          <Navigate replace to={appPath(key, "versions")} />
        )
      }
    </WithApp>
  );
}
