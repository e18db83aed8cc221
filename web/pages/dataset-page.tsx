import { ClipboardPaste, FileUp, Plus, Table2, Upload } from "lucide-react";
import type { ReactNode } from "react";
import type { DatasetDetail } from "../../shared/datasets/dataset.ts";
import { shellWord } from "../../shared/shell-words.ts";
import { May, useMay } from "../features/access/session.tsx";
import { DatasetFrame } from "../features/datasets/dataset-frame.tsx";
import styles from "../features/datasets/datasets.module.css";
import { CaseDrawer } from "../features/datasets/editor/case-drawer.tsx";
import { ExportMenu } from "../features/datasets/export-menu.tsx";
import { useImporter } from "../features/datasets/import/use-importer.tsx";
import { CaseFilters, FileBehind } from "../features/datasets/table/case-filters.tsx";
import { CaseTable } from "../features/datasets/table/case-table.tsx";
import { NEW_CASE, useCaseView } from "../features/datasets/use-case-view.ts";
import { useProject } from "../paths.ts";
import { Button } from "../ui/button.tsx";
import { Command } from "../ui/code.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { EmptyState } from "../ui/states.tsx";
import { useShortcut } from "../ui/use-shortcut.ts";
import { WithDataset } from "./with-dataset.tsx";

function Cases({ dataset }: { dataset: DatasetDetail }): ReactNode {
  const project = useProject();
  const [view, change] = useCaseView();
  const importer = useImporter(dataset);
  const write = (): void => change({ open: NEW_CASE });
  const mayWrite = useMay("write");
  useShortcut("n", () => mayWrite && write());

  const actions = (
    <>
      <May to="write">
        <Menu
          trigger={
            <Button>
              <Upload /> Import
            </Button>
          }
        >
          <MenuItem icon={FileUp} onSelect={importer.chooseFile}>
            Choose a file
          </MenuItem>
          <MenuItem icon={ClipboardPaste} onSelect={importer.pasteRows}>
            Paste rows
          </MenuItem>
        </Menu>
      </May>
      <ExportMenu version={dataset.version} />
      <May to="write">
        <Button variant="primary" onClick={write}>
          <Plus /> Write a case
        </Button>
      </May>
    </>
  );
  return (
    <div className={view.open ? styles.besideDrawer : undefined}>
      <DatasetFrame
        dataset={dataset}
        part="cases"
        actions={actions}
        tools={<CaseFilters dataset={dataset} filter={view} change={change} />}
      >
        <FileBehind dataset={dataset} change={change} />
        {dataset.version > 0 ? (
          <CaseTable dataset={dataset} view={view} change={change} />
        ) : (
          <EmptyState
            icon={Table2}
            title="No cases yet"
            description="Write one in your own words, paste rows from a spreadsheet, or drop a file here."
          >
            <May to="write">
              <Button onClick={write}>Write a case</Button>
              <Command>{`thumbwheel import cases cases.csv --dataset ${shellWord(dataset.name)} --project ${shellWord(project)}`}</Command>
            </May>
          </EmptyState>
        )}
      </DatasetFrame>
      {view.open && (mayWrite || view.open.kind === "case") && (
        <CaseDrawer dataset={dataset} open={view.open} onOpen={(open) => change({ open })} />
      )}
      {mayWrite && importer.element}
    </div>
  );
}

export function DatasetPage(): ReactNode {
  return <WithDataset part="cases">{(dataset) => <Cases dataset={dataset} />}</WithDataset>;
}
