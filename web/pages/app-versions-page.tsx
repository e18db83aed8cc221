import type { ReactNode } from "react";
import { AppFrame } from "../features/apps/app-frame.tsx";
import { describeKind } from "../features/apps/app-list.tsx";
import { Versions } from "../features/apps/versions/versions.tsx";
import { WithVersions } from "../features/apps/versions/with-versions.tsx";
import { Faint } from "../ui/text.tsx";
import { WithApp } from "./with-app.tsx";

export function AppVersionsPage(): ReactNode {
  return (
    <WithApp>
      {(app) => (
        <AppFrame
          app={app}
          part="versions"
          actions={
            app.kind !== "model" && (
              <Faint>{describeKind(app)}. It is defined elsewhere, so it cannot be edited here.</Faint>
            )
          }
        >
          <WithVersions app={app}>
            {(versions, more) => <Versions app={app} versions={versions} more={more} />}
          </WithVersions>
        </AppFrame>
      )}
    </WithApp>
  );
}
