import type { ReactNode } from "react";
import type { CaseContent } from "../../../../shared/datasets/case.ts";
import { isBlank } from "../../../../shared/values.ts";
import { DrawerSection } from "../../../ui/drawer.tsx";
import { Facts } from "../../../ui/text.tsx";
import { AttachmentPreviews } from "../../attachments/attachment-preview.tsx";
import { ValueView } from "../../logs/value-view.tsx";

function shown(value: unknown): ReactNode {
  const isEmpty = isBlank(value) || (Array.isArray(value) && value.length === 0);
  return !isEmpty && <ValueView value={value} />;
}

/** A case, for someone who cannot edit it. */
export function CaseFacts({ item, children }: { item: CaseContent; children: ReactNode }): ReactNode {
  return (
    <>
      <DrawerSection title="Content">
        <AttachmentPreviews attachments={item.attachments} />
        <Facts
          facts={[
            ["Input", shown(item.input)],
            ["Turns", shown(item.turns)],
            ["Expected", shown(item.expected)],
            ["Checks", shown(item.checks)],
            ["Tags", item.tags.length > 0 && item.tags.join(", ")],
          ]}
        />
        <Facts facts={Object.entries(item.columns).map(([name, value]) => [name, shown(value)])} />
      </DrawerSection>
      <DrawerSection title="History">{children}</DrawerSection>
    </>
  );
}
