import { useHotkeys } from "react-hotkeys-hook";

/** Keys that already mean something on a control or in a scrolling panel. */
function belongsToTarget({ key }: KeyboardEvent, target: Element): boolean {
  if (key === "Enter") return target.closest("a, button, summary, [data-drawer]") !== null;
  return key.startsWith("Arrow") && target.closest("[data-drawer], [role=radio]") !== null;
}

function isForSomethingElse(event: KeyboardEvent): boolean {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  if (!(target instanceof Element)) return false;
  // A dialog loses the focus when its button is disabled, or on a click beside it, and still covers the page.
  if (target === document.body)
    return document.querySelector("[role=dialog][data-state=open]:not([data-drawer])") !== null;
  return (
    target.closest("[role=menu], [role=dialog]:not([data-drawer])") !== null || belongsToTarget(event, target)
  );
}

/**
 * Binds keys by the character that they type, so that `?` and `/` work on any keyboard layout. They rest while
 * a field or a menu has the focus, or a dialog is open. List each one in its feature's `keys.ts`.
 */
export function useShortcut(keys: string, action: () => void, { repeats = false } = {}): void {
  useHotkeys(
    keys,
    (event) => {
      event.preventDefault();
      if (repeats || !event.repeat) action();
    },
    { useKey: true, ignoreModifiers: true, enableOnFormTags: ["radio"], ignoreEventWhen: isForSomethingElse },
  );
}

/** A page's keys under their headings, for the list that `?` opens. */
export type KeyGroups = Record<string, [action: string, ...keys: string[]][]>;
