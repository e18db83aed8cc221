import type { ReactNode } from "react";
import { AppFrame } from "../features/apps/app-frame.tsx";
import { Release } from "../features/apps/release/release.tsx";
import { WithVersions } from "../features/apps/versions/with-versions.tsx";
import { WithApp } from "./with-app.tsx";

export function AppReleasePage(): ReactNode {
  return (
    <WithApp>
      {(app) => (
        <AppFrame app={app} part="release">
          <WithVersions app={app}>{(versions) => <Release app={app} versions={versions} />}</WithVersions>
        </AppFrame>
      )}
    </WithApp>
  );
}
