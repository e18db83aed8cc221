import { Table2, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "../../shared/format.ts";
import { shellWord } from "../../shared/shell-words.ts";
import { isNotFound } from "../api/client.ts";
import { useDatasets } from "../api/datasets.ts";
import { useMay } from "../features/access/session.tsx";
import { DatasetList, NewDatasetButton } from "../features/datasets/dataset-list.tsx";
import styles from "../features/datasets/datasets.module.css";
import { useImporter } from "../features/datasets/import/use-importer.tsx";
import { useProject } from "../paths.ts";
import { Button } from "../ui/button.tsx";
import { Command } from "../ui/code.tsx";
import { DocumentTitle, Page } from "../ui/page.tsx";
import { Segments } from "../ui/segments.tsx";
import { EmptyState } from "../ui/states.tsx";
import { useAddress } from "../ui/use-address.ts";
import { PendingPage } from "./fault-pages.tsx";

export function DatasetsPage(): ReactNode {
  const project = useProject();
  const { data: datasets, error, refetch } = useDatasets(project);
  const { text, change } = useAddress();
  const importer = useImporter();
  const mayWrite = useMay("write");
  if (!datasets || isNotFound(error)) return <PendingPage error={error} onRetry={refetch} />;

  const newestFirst = datasets.toSorted((a, b) => b.changedAt.localeCompare(a.changedAt));
  const lists = {
    current: newestFirst.filter(({ archived }) => !archived),
    archived: newestFirst.filter(({ archived }) => archived),
  };
  const show = lists.archived.length > 0 && text("show") === "archived" ? "archived" : "current";
  const cases = lists.current.reduce((sum, dataset) => sum + dataset.cases, 0);
  const actions = mayWrite && (
    <>
      <Button onClick={importer.chooseFile}>
        <Upload /> Import a file
      </Button>
      <NewDatasetButton />
    </>
  );
  return (
    <>
      {datasets.length === 0 ? (
        <EmptyState
          icon={Table2}
          title="No datasets yet"
          description={`A dataset holds the cases that an app is tested on.${mayWrite ? " Drop a spreadsheet or a JSON file here, or start an empty one." : ""}`}
        >
          <DocumentTitle>Datasets</DocumentTitle>
          <div className={styles.centred}>{actions}</div>
          {mayWrite && (
            <Command>{`thumbwheel import cases cases.csv --dataset cases --project ${shellWord(project)}`}</Command>
          )}
        </EmptyState>
      ) : (
        <Page
          title="Datasets"
          summary={`${plural(cases, "case")} in ${plural(lists.current.length, "dataset")}.${mayWrite ? " Drop a file here to import it." : ""}`}
          actions={actions}
        >
          {lists.archived.length > 0 && (
            <Segments
              label="Show"
              value={show}
              options={[
                { value: "current", label: "Current", count: lists.current.length },
                { value: "archived", label: "Archived", count: lists.archived.length },
              ]}
              onChange={(chosen) => change({ show: chosen === "archived" ? chosen : undefined })}
            />
          )}
          {lists[show].length > 0 && <DatasetList datasets={lists[show]} />}
        </Page>
      )}
      {mayWrite && importer.element}
    </>
  );
}
