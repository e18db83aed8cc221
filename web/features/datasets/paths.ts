import { useMemo } from "react";
import { useParams } from "react-router";
import type { DatasetKey } from "../../api/datasets.ts";
import { projectPath, useProject } from "../../paths.ts";

export function datasetsPath(project: string): string {
  return `${projectPath(project)}/datasets`;
}

export function datasetPath({ project, dataset }: DatasetKey, caseId?: string): string {
  const query = caseId === undefined ? "" : `?${new URLSearchParams({ case: caseId })}`;
  return `${datasetsPath(project)}/${encodeURIComponent(dataset)}${query}`;
}

export function versionsPath(key: DatasetKey): string {
  return `${datasetPath(key)}/versions`;
}

/** The dataset that the page belongs to. */
export function useDatasetKey(): DatasetKey {
  const project = useProject();
  const { dataset } = useParams();
  if (dataset === undefined) throw new Error("useDatasetKey was called outside a dataset's pages.");
  return useMemo(() => ({ project, dataset }), [project, dataset]);
}

export const PART_PATHS = { cases: datasetPath, versions: versionsPath };
export type Part = keyof typeof PART_PATHS;
