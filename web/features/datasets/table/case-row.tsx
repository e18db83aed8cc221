import { Archive, ArchiveRestore, Copy, Ellipsis, FileText, Pencil } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Link } from "react-router";
import { isImage } from "../../../../shared/datasets/attachment-types.ts";
import type { CasePreview } from "../../../../shared/datasets/dataset.ts";
import { readStoryInput } from "../../../../shared/datasets/dataset-story.ts";
import { plural } from "../../../../shared/format.ts";
import { clip } from "../../../../shared/values.ts";
import { attachmentUrl } from "../../../api/attachments.ts";
import { useProject } from "../../../paths.ts";
import { IconButton } from "../../../ui/button.tsx";
import { Checkbox } from "../../../ui/fields.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { Badge } from "../../../ui/text.tsx";
import { toastFault } from "../../../ui/toasts.tsx";
import { May } from "../../access/session.tsx";
import { isTextList, parsedJson } from "../json.ts";
import type { ChangeView } from "../use-case-view.ts";
import styles from "./case-table.module.css";
import { useBulkAction } from "./use-bulk-action.ts";
import type { Selection } from "./use-selection.ts";

/** The columns that some case on screen fills. */
export interface Layout {
  expected: boolean;
  columns: string[];
  tags: boolean;
}

function detailsOf({ input, turns, checks, attachments, origin, inFile, archived }: CasePreview): string[] {
  return [
    turns > 1 && `last of ${plural(turns, "turn")}`,
    checks > 0 && plural(checks, "check"),
    attachments.length > 1
      ? plural(attachments.length, "file")
      : attachments[0]?.name !== input && attachments[0]?.name,
    origin === "promotion" && "promoted",
    inFile === "lacking" && "not in the file",
    inFile === "outdated" && (archived ? "archived, but still in the file" : "differs from the file"),
  ].flatMap((detail) => detail || []);
}

/** A list of accepted answers, without its JSON. */
function expectedInWords(preview: string | null): string | null {
  const answers = preview && parsedJson(preview);
  return isTextList(answers) ? answers.join(" or ") : preview;
}

interface CaseRowProps {
  item: CasePreview;
  layout: Layout;
  link: string;
  isOpen: boolean;
  isSelected: boolean;
  change: ChangeView;
  onToggle: Selection["toggle"];
}

export const CaseRow = memo(function CaseRow(props: CaseRowProps): ReactNode {
  const { item, layout, link, isOpen, isSelected, change, onToggle } = props;
  const project = useProject();
  const act = useBulkAction();
  const { id, archived } = item;
  const { setup, question } = readStoryInput(item.input);
  const name = clip(question, 60);
  const details = detailsOf(item);
  const picture = item.attachments.find(isImage);

  function toggleArchived(): void {
    act({ action: archived ? "restore" : "archive", ids: [id] }).catch(toastFault);
  }

  return (
    <tr data-selected={isSelected} aria-current={isOpen}>
      <td>
        <May to="write">
          <Checkbox
            label={`Select ${name}`}
            checked={isSelected}
            onChange={({ nativeEvent }) => onToggle(id, (nativeEvent as MouseEvent).shiftKey)}
          />
        </May>
      </td>
      <td>
        <div className={styles.input}>
          {item.attachments.length > 0 && (
            <span className={styles.thumbnail}>
              {picture ? <img src={attachmentUrl(project, picture)} alt="" loading="lazy" /> : <FileText />}
            </span>
          )}
          <div>
            <Link to={link}>
              <span dir="auto" className={styles.text}>
                {question}
              </span>
            </Link>
            {(setup || details.length > 0) && (
              <small>{[...details, setup].filter(Boolean).join(" · ")}</small>
            )}
          </div>
        </div>
      </td>
      {[
        ...(layout.expected ? [expectedInWords(item.expected)] : []),
        ...layout.columns.map((column) => item.columns[column]),
      ].map((text, index) => (
        <td key={index} className={styles.other}>
          <span dir="auto" className={styles.text}>
            {text}
          </span>
        </td>
      ))}
      {layout.tags && (
        <td className={styles.other}>
          <div className={styles.tags}>
            {item.tags.map((tag) => (
              <Badge key={tag}>{tag}</Badge>
            ))}
          </div>
        </td>
      )}
      <td>
        <May to="write">
          <Menu trigger={<IconButton small icon={Ellipsis} label={`Actions for ${name}`} />}>
            <MenuItem icon={Pencil} onSelect={() => change({ open: { kind: "case", id } })}>
              Edit
            </MenuItem>
            <MenuItem icon={Copy} onSelect={() => change({ open: { kind: "copy", id } })}>
              Duplicate
            </MenuItem>
            <MenuItem icon={archived ? ArchiveRestore : Archive} onSelect={toggleArchived}>
              {archived ? "Restore" : "Archive"}
            </MenuItem>
          </Menu>
        </May>
      </td>
    </tr>
  );
});
