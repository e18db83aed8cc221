import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import type { DatasetDetail } from "../../../shared/datasets/dataset.ts";
import { plural } from "../../../shared/format.ts";
import layout from "../../ui/layout.module.css";
import { Page } from "../../ui/page.tsx";
import { Segments } from "../../ui/segments.tsx";
import { Notice } from "../../ui/states.tsx";
import { Time } from "../../ui/text.tsx";
import { DatasetMenu } from "./dataset-menu.tsx";
import styles from "./datasets.module.css";
import { PART_PATHS, type Part, useDatasetKey } from "./paths.ts";

function Summary({
  dataset: { cases, version, author, changedAt, source },
}: {
  dataset: DatasetDetail;
}): ReactNode {
  if (version === 0) return null;
  return (
    <>
      {plural(cases, "case")} at v{version}, changed <Time value={changedAt} />
      {author && ` by ${author}`}.{source && ` Runs keep it in step with ${source.file}.`}
    </>
  );
}

interface FrameProps {
  dataset: DatasetDetail;
  part: Part;
  actions?: ReactNode;
  /** Controls on the line of the dataset's parts. */
  tools?: ReactNode;
  children: ReactNode;
}

export function DatasetFrame({ dataset, part, actions, tools, children }: FrameProps): ReactNode {
  const key = useDatasetKey();
  const navigate = useNavigate();
  return (
    <Page
      title={dataset.name}
      summary={<Summary dataset={dataset} />}
      actions={
        <div className={layout.row}>
          {actions}
          <DatasetMenu dataset={dataset} />
        </div>
      }
    >
      {dataset.archived && (
        <Notice tone="warn">This dataset is archived. Any change to its cases brings it back.</Notice>
      )}
      {dataset.version > 0 && (
        <div className={styles.toolbar}>
          <Segments
            label="Part of the dataset"
            value={part}
            options={[
              { value: "cases", label: "Cases", count: dataset.cases },
              { value: "versions", label: "Versions", count: dataset.version },
            ]}
            onChange={(chosen) => navigate(PART_PATHS[chosen](key))}
          />
          {tools}
        </div>
      )}
      {children}
    </Page>
  );
}
