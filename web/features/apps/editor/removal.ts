import { offerUndo } from "../../../ui/toasts.tsx";
import { type Draft, orNone } from "../use-draft.ts";

/** What was never saved has no version to come back from, so this can be undone. */
export function removeFrom(draft: Draft, list: "knowledge" | "apis", index: number, title: string): void {
  const items: object[] = draft.definition[list] ?? [];
  const removed = items[index] as object;
  draft.change({ [list]: orNone(items.toSpliced(index, 1)) });
  const undo = (): void =>
    draft.change((now) => ({ [list]: ((now[list] ?? []) as object[]).toSpliced(index, 0, removed) }));
  offerUndo(`Removed ${title}.`, undo);
}
