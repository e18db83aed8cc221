import type { ReactNode } from "react";
import { useParams } from "react-router";
import type { Permission } from "../../../shared/access/roles.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Key } from "../../ui/text.tsx";
import type { KeyGroups } from "../../ui/use-shortcut.ts";
import { mayIn, useSession } from "../access/session.tsx";
import { GRID_KEYS } from "../grid/keys.ts";
import { INBOX_KEYS } from "../inbox/keys.ts";
import { LOG_KEYS } from "../logs/keys.ts";
import { QUEUE_KEYS } from "../queue/keys.ts";
import styles from "./key-list.module.css";
import { usePage } from "./tabs.tsx";

interface PageKeys {
  about: string;
  groups: KeyGroups;
}

const PAGES = new Map<string | undefined, PageKeys>([
  ["grid", { about: "Keys act on the outlined answer.", groups: GRID_KEYS }],
  ["review", { about: "A verdict moves on to the next answer.", groups: QUEUE_KEYS }],
  ["inbox", { about: "Keys act on the selected chats, or else on the one on screen.", groups: INBOX_KEYS }],
  ["logs", { about: "A filter is applied with Enter.", groups: LOG_KEYS }],
]);

const ELSEWHERE: PageKeys = {
  about: "The grid, Review, Inbox and Logs each list their own.",
  groups: {
    Lists: [
      ["Next or previous case or theme", "J", "K"],
      ["Search", "/"],
      ["Close the details", "Esc"],
    ],
    Datasets: [
      ["Write a case", "N"],
      ["Save the case", "Ctrl+Enter"],
      ["Paste rows", "Ctrl+V"],
    ],
    Apps: [["Save a version", "Ctrl+S"]],
    Calibration: [["Re-score with the edited judge", "Ctrl+Enter"]],
  },
};

/** The groups that not every role can use. */
const NEEDS = new Map<string, Permission>([
  ["Review", "review"],
  ["Decide", "review"],
  ["Datasets", "write"],
  ["Apps", "write"],
  ["Calibration", "write"],
]);

export function KeyList({ onClose }: { onClose: () => void }): ReactNode {
  const page = PAGES.get(usePage()) ?? ELSEWHERE;
  const session = useSession();
  const { project } = useParams();
  const groups = Object.entries(page.groups).filter(([group]) => {
    const need = NEEDS.get(group);
    return !need || mayIn(session, project, need);
  });
  return (
    <Dialog title="Keyboard shortcuts" description={page.about} onClose={onClose}>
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
