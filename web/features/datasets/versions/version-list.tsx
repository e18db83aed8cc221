import type { ReactNode } from "react";
import { useVersions } from "../../../api/datasets.ts";
import { Pending, ShowMore } from "../../../ui/states.tsx";
import { Time } from "../../../ui/text.tsx";
import { VersionBrowser } from "../../../ui/versions.tsx";
import { describeCounts } from "../change-list.tsx";
import { useDatasetKey } from "../paths.ts";

export function VersionList({ shown, children }: { shown: number; children: ReactNode }): ReactNode {
  const { data: versions, error, refetch, ...pages } = useVersions(useDatasetKey());
  if (!versions) return <Pending error={error} onRetry={refetch} />;
  const entries = versions.map((version) => ({
    number: version.number,
    to: `?to=${version.number}`,
    title: version.note,
    detail: (
      <>
        {version.author && `${version.author} · `}
        <Time value={version.createdAt} /> · {describeCounts(version)}
      </>
    ),
  }));
  return (
    <VersionBrowser
      versions={entries}
      shown={shown}
      more={<ShowMore list={pages}>Show older versions</ShowMore>}
    >
      {children}
    </VersionBrowser>
  );
}
