import type { ReactNode } from "react";
import { Navigate, useLocation } from "react-router";
import type { DatasetDetail } from "../../shared/datasets/dataset.ts";
import { isNotFound } from "../api/client.ts";
import { useDataset } from "../api/datasets.ts";
import { datasetsPath, PART_PATHS, type Part, useDatasetKey } from "../features/datasets/paths.ts";
import { readView } from "../features/datasets/use-case-view.ts";
import { ErrorState, LoadingState } from "../ui/states.tsx";
import { NotFoundPage } from "./fault-pages.tsx";

interface LoaderProps {
  part: Part;
  children: (dataset: DatasetDetail) => ReactNode;
}

/** Loads the page's dataset, and follows it to its present name. */
export function WithDataset({ part, children }: LoaderProps): ReactNode {
  const key = useDatasetKey();
  const { search } = useLocation();
  const { data: dataset, error, refetch } = useDataset(key);
  if (!dataset) {
    if (!error) return <LoadingState />;
    if (!isNotFound(error)) return <ErrorState error={error} onRetry={refetch} />;
    const way = { to: datasetsPath(key.project), label: "See all datasets" };
    return <NotFoundPage title="Dataset not found" description={error.message} way={way} />;
  }
  return (
    <>
      {/* Moving on would close the editor, with whatever is unsaved in it. */}
      {dataset.name !== key.dataset && !readView(search).open && (
        <Navigate replace to={PART_PATHS[part]({ ...key, dataset: dataset.name }) + search} />
      )}
      {children(dataset)}
    </>
  );
}
