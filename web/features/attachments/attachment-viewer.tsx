import { Download, X, ZoomIn, ZoomOut } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type CSSProperties, type KeyboardEvent, type ReactNode, useState } from "react";
import type { Attachment } from "../../../shared/datasets/attachment.ts";
import { hasPages } from "../../../shared/datasets/attachment-types.ts";
import { attachmentUrl } from "../../api/attachments.ts";
import { useProject } from "../../paths.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Notice } from "../../ui/states.tsx";
import { AttachmentName } from "./attachment-name.tsx";
import styles from "./attachments.module.css";
import { DocumentText } from "./document-text.tsx";
import { PageTurner } from "./page-turner.tsx";
import { usePicture } from "./use-picture.ts";
import { useZoom } from "./use-zoom.ts";

const PIXELS = 3200;

interface ViewerProps {
  attachment: Attachment;
  startPage?: number;
  onClose: () => void;
}

function Bar({ attachment, children }: { attachment: Attachment; children?: ReactNode }): ReactNode {
  const href = attachmentUrl(useProject(), attachment);
  return (
    <div className={styles.bar}>
      <Radix.Title>
        <AttachmentName attachment={attachment} />
      </Radix.Title>
      {children}
      <Button asChild variant="quiet">
        <a href={href} download={attachment.name} aria-label="Download" title="Download">
          <Download />
        </a>
      </Button>
      <Radix.Close asChild>
        <IconButton icon={X} label="Close" shortcut="Esc" />
      </Radix.Close>
    </div>
  );
}

function Pages({ attachment, startPage = 1 }: ViewerProps): ReactNode {
  const [page, setPage] = useState(startPage);
  const { src, alt, pages, fault, onError } = usePicture(attachment, page, PIXELS);
  const [ratio, setRatio] = useState<number>();
  const { factor, frame, set, larger, smaller } = useZoom();

  function turnTo(next: number): void {
    if (next < 1 || next > pages) return;
    setPage(next);
    frame.current?.scrollTo({ top: 0 });
  }

  const zoomIn = (): void => set(larger ?? factor);
  const zoomOut = (): void => set(smaller ?? factor);
  const keys: Record<string, () => void> = {
    "+": zoomIn,
    "=": zoomIn,
    "-": zoomOut,
    "0": () => set(1),
    n: () => turnTo(page + 1),
    p: () => turnTo(page - 1),
  };

  function onKeyDown({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
    if (!ctrlKey && !metaKey && !altKey) keys[key.toLowerCase()]?.();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys pressed on the controls within.
    <div className={styles.layout} onKeyDown={onKeyDown}>
      <Bar attachment={attachment}>
        <PageTurner page={page} pages={pages} onTurn={turnTo} />
        <span className={styles.stepper}>
          <IconButton
            small
            icon={ZoomOut}
            label="Zoom out"
            shortcut="-"
            aria-disabled={!smaller}
            onClick={zoomOut}
          />
          <span aria-live="polite">{factor === 1 ? "Fit" : `${factor}×`}</span>
          <IconButton
            small
            icon={ZoomIn}
            label="Zoom in"
            shortcut="+"
            aria-disabled={!larger}
            onClick={zoomIn}
          />
        </span>
      </Bar>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div ref={frame} tabIndex={0} data-stage className={styles.stage}>
        {fault && <Notice tone="warn">{fault}</Notice>}
        {!fault && !src && <span role="status">Drawing the page…</span>}
        {!fault && src && (
          // biome-ignore lint/a11y/useKeyWithClickEvents: + and - do the same.
          <img
            src={src}
            alt={alt}
            data-zoomed={factor > 1}
            style={{ "--zoom": factor, "--ratio": ratio } as CSSProperties}
            onLoad={({ currentTarget: image }) => setRatio(image.naturalWidth / image.naturalHeight)}
            onError={onError}
            onClick={(event) => set(factor > 1 ? 1 : 2, event)}
          />
        )}
      </div>
    </div>
  );
}

function Text({ attachment }: ViewerProps): ReactNode {
  return (
    <div className={styles.layout}>
      <Bar attachment={attachment} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div tabIndex={0} data-stage className={styles.stage}>
        <div className={styles.sheet}>
          <DocumentText attachment={attachment} />
        </div>
      </div>
    </div>
  );
}

/** One attachment over the whole window. Open for as long as it is mounted. */
export function AttachmentViewer(props: ViewerProps): ReactNode {
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  return (
    <Radix.Root open onOpenChange={props.onClose}>
      <Radix.Portal>
        <Radix.Content
          className={styles.viewer}
          aria-describedby={undefined}
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            document.querySelector<HTMLElement>("[data-stage]")?.focus();
          }}
          onCloseAutoFocus={() => opener?.focus({ preventScroll: true })}
        >
          {hasPages(props.attachment) ? <Pages {...props} /> : <Text {...props} />}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
