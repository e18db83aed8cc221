import { Maximize2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Attachment } from "../../../shared/datasets/attachment.ts";
import { hasPages, leadPage } from "../../../shared/datasets/attachment-types.ts";
import { IconButton } from "../../ui/button.tsx";
import { Clamp } from "../../ui/clamp.tsx";
import { Notice } from "../../ui/states.tsx";
import { Badge } from "../../ui/text.tsx";
import { useShortcut } from "../../ui/use-shortcut.ts";
import { AttachmentName } from "./attachment-name.tsx";
import { AttachmentViewer } from "./attachment-viewer.tsx";
import styles from "./attachments.module.css";
import { DocumentText } from "./document-text.tsx";
import { PageTurner } from "./page-turner.tsx";
import { usePicture } from "./use-picture.ts";

const PIXELS = 1400;

interface PreviewProps {
  attachment: Attachment;
  /** Whether V opens it. */
  hasKey?: boolean;
}

function OpenKey({ onPress }: { onPress: () => void }): ReactNode {
  useShortcut("v", onPress);
  return null;
}

interface CaptionedProps extends PreviewProps {
  page?: number;
  tools?: ReactNode;
  /** What stands above the caption, given the function that opens the viewer. */
  children?: (open: () => void) => ReactNode;
}

function Captioned({ attachment, hasKey, page, tools, children }: CaptionedProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const open = (): void => setOpen(true);
  return (
    <div>
      {children?.(open)}
      <div className={styles.caption}>
        <AttachmentName attachment={attachment} />
        {!attachment.selected && <Badge>not selected</Badge>}
        <span className={styles.tools}>
          {tools}
          <IconButton
            small
            icon={Maximize2}
            label={`Open ${attachment.name}`}
            shortcut={hasKey ? "V" : undefined}
            onClick={open}
          />
        </span>
      </div>
      {hasKey && <OpenKey onPress={open} />}
      {isOpen && <AttachmentViewer attachment={attachment} startPage={page} onClose={() => setOpen(false)} />}
    </div>
  );
}

function PagePreview({ attachment, hasKey }: PreviewProps): ReactNode {
  const [page, setPage] = useState(1);
  const { src, alt, pages, fault, onError } = usePicture(attachment, page, PIXELS);
  const tools = <PageTurner page={page} pages={pages} onTurn={setPage} />;
  return (
    <Captioned attachment={attachment} hasKey={hasKey} page={page} tools={tools}>
      {(open) =>
        fault ? (
          <Notice tone="warn">{fault}</Notice>
        ) : (
          // The caption's button serves the keyboard.
          <button type="button" tabIndex={-1} className={styles.page} onClick={open}>
            {src ? <img src={src} alt={alt} onError={onError} /> : <span role="img" aria-label={alt} />}
          </button>
        )
      }
    </Captioned>
  );
}

function TextPreview({ attachment, hasKey }: PreviewProps): ReactNode {
  const [expanded, setExpanded] = useState(false);
  return (
    <Captioned attachment={attachment} hasKey={hasKey}>
      {() => (
        <div className={styles.excerpt}>
          <Clamp lines={6} expanded={expanded} onToggle={() => setExpanded(!expanded)}>
            <DocumentText attachment={attachment} />
          </Clamp>
        </div>
      )}
    </Captioned>
  );
}

/** An image, a PDF's page or a document's text, as wide as its place allows. It opens in the viewer. */
export function AttachmentPreview({ attachment, hasKey }: PreviewProps): ReactNode {
  const Preview = hasPages(attachment) ? PagePreview : TextPreview;
  return <Preview key={attachment.hash} attachment={attachment} hasKey={hasKey} />;
}

interface PreviewsProps {
  attachments: Attachment[] | undefined;
  /** Shows only the first selected image or PDF, and a line for each of the others. */
  brief?: boolean;
  /** Whether V opens the one that is shown first. */
  hasKey?: boolean;
}

/** All of a case's attachments. One that is not selected gets a line, from which it can be opened. */
export function AttachmentPreviews({
  attachments = [],
  brief = false,
  hasKey = false,
}: PreviewsProps): ReactNode {
  if (attachments.length === 0) return null;
  const lead = leadPage(attachments);
  const first = lead ?? attachments.find(({ selected }) => selected) ?? attachments[0];
  return (
    <ul aria-label="Attachments" className={styles.previews}>
      {attachments.map((attachment, index) => {
        const Preview = (brief ? attachment === lead : attachment.selected) ? AttachmentPreview : Captioned;
        return (
          <li key={`${index} ${attachment.hash}`}>
            <Preview attachment={attachment} hasKey={hasKey && attachment === first} />
          </li>
        );
      })}
    </ul>
  );
}
