import type { ReactNode } from "react";
import { Link } from "react-router";
import { useVersions } from "../../../api/datasets.ts";
import { Button } from "../../../ui/button.tsx";
import { Pending } from "../../../ui/states.tsx";
import { Time } from "../../../ui/text.tsx";
import { describeCounts } from "../change-list.tsx";
import { useDatasetKey } from "../paths.ts";
import styles from "./versions.module.css";

export function VersionList({ shown }: { shown: number }): ReactNode {
  const { data: versions, error, refetch, ...pages } = useVersions(useDatasetKey());
  if (!versions) return <Pending error={error} onRetry={refetch} />;
  return (
    <div className={styles.column}>
      <ol aria-label="Versions" className={styles.list}>
        {versions.map((version) => (
          <li key={version.number}>
            <Link to={`?to=${version.number}`} aria-current={version.number === shown}>
              <strong>v{version.number}</strong>
              <span>{version.note}</span>
              <small>
                {version.author && `${version.author} · `}
                <Time value={version.createdAt} /> · {describeCounts(version)}
              </small>
            </Link>
          </li>
        ))}
      </ol>
      {pages.hasNextPage && (
        <Button disabled={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
          Show older versions
        </Button>
      )}
    </div>
  );
}
