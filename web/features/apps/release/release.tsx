import { Rocket } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import type { AppDetail, AppVersionSummary } from "../../../../shared/apps/app-editor.ts";
import { useProject } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import layout from "../../../ui/layout.module.css";
import { May } from "../../access/session.tsx";
import { productionTrendPath } from "../../live/paths.ts";
import apps from "../apps.module.css";
import { PRODUCTION } from "../paths.ts";
import { HowToCall } from "./how-to-call.tsx";
import { LabelCard } from "./label-card.tsx";
import styles from "./release.module.css";
import { ReleaseDialog } from "./release-dialog.tsx";

function summaryOf({ labels, versions }: AppDetail): string {
  const live = labels.find(({ label }) => label === PRODUCTION)?.version;
  if (live === undefined)
    return "No version is in production yet. Release one, and your users get exactly that one, whatever you edit later.";
  return `v${live} is in production${live < versions ? `, and the newest is v${versions}` : ""}. Edits reach your users only when you release them.`;
}

export function Release({ app, versions }: { app: AppDetail; versions: AppVersionSummary[] }): ReactNode {
  const project = useProject();
  const [releasing, setReleasing] = useState<string>();
  const labels = app.labels.toSorted(
    (a, b) => Number(b.label === PRODUCTION) - Number(a.label === PRODUCTION),
  );
  return (
    <div className={styles.columns}>
      <div className={layout.stack}>
        <h2>What your users get</h2>
        <p className={apps.soft}>
          {summaryOf(app)}{" "}
          {labels.length > 0 && (
            <Link className={layout.link} to={productionTrendPath(project)}>
              See how it does in production.
            </Link>
          )}
        </p>
        <May to="write">
          <div>
            <Button variant="primary" onClick={() => setReleasing(PRODUCTION)}>
              <Rocket /> Release a version
            </Button>
          </div>
        </May>
        {labels.map((label) => (
          <LabelCard
            key={label.label}
            label={label}
            version={versions.find(({ number }) => number === label.version)}
            onChange={() => setReleasing(label.label)}
          />
        ))}
      </div>
      {versions.some(({ callable }) => callable) && <HowToCall app={app} />}
      {releasing && (
        <ReleaseDialog
          app={app}
          versions={versions}
          start={{ label: releasing, version: app.version ?? undefined }}
          onClose={() => setReleasing(undefined)}
        />
      )}
    </div>
  );
}
