import { FileUp } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { toast } from "sonner";
import type { DatasetDetail } from "../../../../shared/datasets/dataset.ts";
import styles from "./import.module.css";
import { ImportDialog } from "./import-dialog.tsx";
import { PasteDialog } from "./paste-dialog.tsx";

const EXTENSIONS = ".csv,.tsv,.txt,.xlsx,.json,.jsonl,.ndjson,.yaml,.yml";

export interface Importer {
  chooseFile(): void;
  pasteRows(): void;
  /** The dialogs and the drop target, to be placed once in the page. */
  element: ReactNode;
}

function isAnythingOpen(): boolean {
  return document.querySelector("[role=dialog]") !== null;
}

/** Takes a file that is dropped anywhere on the page and, on a dataset's page, rows that are pasted. */
export function useImporter(dataset?: DatasetDetail): Importer {
  const picker = useRef<HTMLInputElement>(null);
  const [source, setSource] = useState<File | string>();
  const [isTarget, setTarget] = useState(false);

  const onDrag = useEffectEvent((event: DragEvent) => {
    const transfer = event.dataTransfer;
    if (!transfer?.types.includes("Files")) return;
    // Left to itself, the browser would leave the page to show the file.
    event.preventDefault();
    if (isAnythingOpen()) return;
    setTarget(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
    if (event.type !== "drop") return;
    if (transfer.files.length > 1) toast.error("Drop one file at a time.");
    else setSource(transfer.files[0]);
  });

  const onPaste = useEffectEvent(({ target, clipboardData }: ClipboardEvent) => {
    const isTyping = target instanceof Element && target.matches("textarea, input:not([type=checkbox])");
    const text = clipboardData?.getData("text/plain");
    if (dataset && text?.trim() && !isTyping && !isAnythingOpen()) setSource(text);
  });

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, (event) => onDrag(event), { signal });
    document.addEventListener("paste", (event) => onPaste(event), { signal });
    return () => listening.abort();
  }, []);

  const close = (): void => setSource(undefined);
  const element = (
    <>
      <input
        ref={picker}
        hidden
        type="file"
        aria-label="File of cases"
        accept={EXTENSIONS}
        onChange={({ target }) => {
          setSource(target.files?.[0]);
          target.value = "";
        }}
      />
      {isTarget && (
        <div className={styles.target}>
          <FileUp /> Drop to preview it. Nothing is stored yet.
        </div>
      )}
      {source instanceof File && <ImportDialog file={source} dataset={dataset?.name} onClose={close} />}
      {typeof source === "string" && dataset && (
        <PasteDialog dataset={dataset} text={source} onPaste={setSource} onClose={close} />
      )}
    </>
  );
  return { chooseFile: () => picker.current?.click(), pasteRows: () => setSource(""), element };
}
