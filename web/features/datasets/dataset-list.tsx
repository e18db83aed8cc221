import { FileSymlink, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useNavigate } from "react-router";
import type { Dataset } from "../../../shared/datasets/dataset.ts";
import { plural } from "../../../shared/format.ts";
import { createDataset } from "../../api/datasets.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";
import { Faint, Time } from "../../ui/text.tsx";
import styles from "./dataset-list.module.css";
import { DatasetMenu } from "./dataset-menu.tsx";
import { datasetPath } from "./paths.ts";

export function DatasetList({ datasets }: { datasets: Dataset[] }): ReactNode {
  const project = useProject();
  return (
    <ul aria-label="Datasets" className={styles.list}>
      {datasets.map((dataset) => (
        <li key={dataset.name}>
          <Link to={datasetPath({ project, dataset: dataset.name })}>
            <span className={styles.identity}>
              <strong>{dataset.name}</strong>
              {dataset.source && (
                <span title={`${dataset.source.suite} syncs it with this file`}>
                  <FileSymlink /> {dataset.source.file}
                </span>
              )}
            </span>
            <span className={styles.count}>{plural(dataset.cases, "case")}</span>
            <Faint>
              {dataset.version > 0 && `v${dataset.version} · `}
              {dataset.author && `${dataset.author} · `}
              <Time value={dataset.changedAt} />
            </Faint>
          </Link>
          <DatasetMenu dataset={dataset} />
        </li>
      ))}
    </ul>
  );
}

export function NewDatasetButton(): ReactNode {
  const project = useProject();
  const navigate = useNavigate();
  const [isOpen, setOpen] = useState(false);

  async function create(form: FormData): Promise<void> {
    const { name } = await createDataset(project, String(form.get("name")));
    await navigate(datasetPath({ project, dataset: name }));
  }

  return (
    <>
      <Button variant="primary" onClick={() => setOpen(true)}>
        <Plus /> New dataset
      </Button>
      {isOpen && (
        <FormDialog
          title="New dataset"
          description="It starts empty. You can then write cases, paste rows or import a file."
          action="Create"
          onSubmit={create}
          onClose={() => setOpen(false)}
        >
          <TextField label="Name" name="name" placeholder="refund-questions" required maxLength={100} />
        </FormDialog>
      )}
    </>
  );
}
