import type { ReactNode } from "react";
import { useMatch, useParams } from "react-router";
import type { Permission } from "../../../shared/access/roles.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Key } from "../../ui/text.tsx";
import { mayIn, useSession } from "../access/session.tsx";
import { INBOX_KEYS } from "../inbox/keys.ts";
import { LOG_KEYS } from "../logs/keys.ts";
import { QUEUE_KEYS } from "../queue/keys.ts";
import styles from "./key-list.module.css";

const GROUPS: Record<string, [action: string, ...keys: string[]][]> = {
  Review: [
    ["Approve, or take it back", "U"],
    ["Reject, or take it back", "D"],
    ["Comment", "C"],
    ["Undo", "Z"],
  ],
  Move: [
    ["Next answer", "J", "↓"],
    ["Previous answer", "K", "↑"],
    ["Run to the left", "H", "←"],
    ["Run to the right", "L", "→"],
  ],
  Look: [
    ["Open the details", "Enter"],
    ["Close the details", "Esc"],
    ["Expand or collapse the row", "E"],
    ["View the attachment, and zoom it", "V", "+", "-"],
    ["Mark the words that differ", "W"],
    ["Search", "/"],
    ["Show this list", "?"],
  ],
  Datasets: [
    ["New case", "N"],
    ["Open the next or previous case", "J", "K"],
    ["Save the case", "Ctrl+Enter"],
    ["Paste rows", "Ctrl+V"],
  ],
  Apps: [["Save a version", "Ctrl+S"]],
  Calibration: [["Re-score with the edited judge", "Ctrl+Enter"]],
};

/** The pages that have keys of their own. */
const PAGES = new Map([
  ["review", { about: "A verdict moves on to the next answer.", groups: QUEUE_KEYS }],
  ["inbox", { about: "Keys act on the selected chats, or else on the one on screen.", groups: INBOX_KEYS }],
  ["logs", { about: "A filter is applied with Enter.", groups: LOG_KEYS }],
]);

/** The groups that not every role can use. */
const NEEDS = new Map<string, Permission>([
  ["Review", "review"],
  ["Decide", "review"],
  ["Datasets", "write"],
  ["Apps", "write"],
  ["Calibration", "write"],
]);

export function KeyList({ onClose }: { onClose: () => void }): ReactNode {
  const page = PAGES.get(useMatch("/projects/:project/:page")?.params.page ?? "");
  const session = useSession();
  const { project } = useParams();
  const groups = Object.entries(page?.groups ?? GROUPS).filter(([group]) => {
    const need = NEEDS.get(group);
    return !need || mayIn(session, project, need);
  });
  return (
    <Dialog
      title="Keyboard shortcuts"
      description={page?.about ?? "In the grid, keys act on the outlined answer."}
      onClose={onClose}
    >
      {groups.map(([group, shortcuts]) => (
        <section key={group} className={styles.group}>
          <h3>{group}</h3>
          <dl>
            {shortcuts.map(([action, ...keys]) => (
              <div key={action}>
                <dt>{action}</dt>
                {keys.map((key) => (
                  <dd key={key}>
                    <Key>{key}</Key>
                  </dd>
                ))}
              </div>
            ))}
          </dl>
        </section>
      ))}
    </Dialog>
  );
}
