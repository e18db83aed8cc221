import { History } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { DatasetDetail } from "../../shared/datasets/dataset.ts";
import { DatasetFrame } from "../features/datasets/dataset-frame.tsx";
import { ExportMenu } from "../features/datasets/export-menu.tsx";
import { datasetPath, useDatasetKey } from "../features/datasets/paths.ts";
import { VersionDiff } from "../features/datasets/versions/version-diff.tsx";
import { VersionList } from "../features/datasets/versions/version-list.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/states.tsx";
import { useAddress } from "../ui/use-address.ts";
import { WithDataset } from "./with-dataset.tsx";

function Versions({ dataset }: { dataset: DatasetDetail }): ReactNode {
  const key = useDatasetKey();
  const { text } = useAddress();
  const newest = dataset.version;
  function versionIn(param: string): number | undefined {
    const number = Number.parseInt(text(param) ?? "", 10);
    return number >= 0 && number <= newest ? number : undefined;
  }
  const to = versionIn("to") || newest;
  return (
    <DatasetFrame dataset={dataset} part="versions" actions={<ExportMenu version={to} />}>
      {newest > 0 ? (
        <VersionList shown={to}>
          <VersionDiff from={versionIn("from") ?? to - 1} to={to} newest={newest} />
        </VersionList>
      ) : (
        <EmptyState
          icon={History}
          title="No versions yet"
          description="Each save or import that changes a case makes one."
        >
          <Button asChild>
            <Link to={datasetPath(key)}>Add cases</Link>
          </Button>
        </EmptyState>
      )}
    </DatasetFrame>
  );
}

export function DatasetVersionsPage(): ReactNode {
  return <WithDataset part="versions">{(dataset) => <Versions dataset={dataset} />}</WithDataset>;
}
