import { Copy, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { DatasetDetail } from "../../../../shared/datasets/dataset.ts";
import { useCaseDetail } from "../../../api/cases.ts";
import { isNotFound } from "../../../api/client.ts";
import { IconButton } from "../../../ui/button.tsx";
import { Drawer } from "../../../ui/drawer.tsx";
import { EmptyState, ErrorState, LoadingState } from "../../../ui/states.tsx";
import { useMay } from "../../access/session.tsx";
import { CaseStory } from "../../stories/case-story.tsx";
import { useDatasetKey } from "../paths.ts";
import type { Opened } from "../use-case-view.ts";
import { CaseFacts } from "./case-facts.tsx";
import { CaseForm, History } from "./case-form.tsx";
import { BLANK_CASE } from "./draft.ts";

const TITLES = { case: "Edit case", new: "Write a case", copy: "Duplicate case" };

interface CaseDrawerProps {
  dataset: DatasetDetail;
  open: Opened;
  onOpen: (open: Opened | null) => void;
}

function StoredCase({ dataset, open, onOpen }: CaseDrawerProps): ReactNode {
  const { data, error, refetch, isFetchedAfterMount } = useCaseDetail(useDatasetKey(), open.id);
  const mayWrite = useMay("write");
  if (data && !mayWrite)
    return (
      <CaseFacts item={data.case}>
        <History stored={data} />
      </CaseFacts>
    );
  if (data && isFetchedAfterMount) {
    return (
      <CaseForm
        dataset={dataset}
        start={data.case}
        stored={open.kind === "case" ? data : undefined}
        onClose={() => onOpen(null)}
      />
    );
  }
  if (!error) return <LoadingState />;
  if (isNotFound(error))
    return <EmptyState icon={SearchX} title="Case not found" description={error.message} />;
  return <ErrorState error={error} onRetry={refetch} />;
}

export function CaseDrawer(props: CaseDrawerProps): ReactNode {
  const { dataset, open, onOpen } = props;
  const close = (): void => onOpen(null);
  const mayWrite = useMay("write");
  return (
    <Drawer
      title={mayWrite ? TITLES[open.kind] : "Case"}
      actions={
        mayWrite &&
        open.kind === "case" && (
          <IconButton icon={Copy} label="Duplicate" onClick={() => onOpen({ ...open, kind: "copy" })} />
        )
      }
      onClose={close}
    >
      {open.kind === "case" && <CaseStory caseId={open.id} />}
      {open.kind === "new" ? (
        <CaseForm dataset={dataset} start={BLANK_CASE} onClose={close} />
      ) : (
        <StoredCase key={`${open.kind} ${open.id}`} {...props} />
      )}
    </Drawer>
  );
}
