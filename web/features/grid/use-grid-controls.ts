import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import type { GridRow } from "../../../shared/analysis/grid.ts";
import { useShortcut } from "../../ui/use-shortcut.ts";
import { useReviewing } from "../review/reviewing.tsx";
import { type Direction, firstSpot, nextSpot, type Place, placeOf, spotAt } from "./cursor.ts";
import { type Spot, useGridView } from "./use-grid-view.ts";

export interface GridState {
  /** The answer that the keys act on, and where it is if its row has loaded. */
  cursor: Spot | undefined;
  place: Place | undefined;
  isDrawerOpen: boolean;
  expandedCases: string[];
}

export interface GridActions {
  select: (spot: Spot) => void;
  openDrawer: (spot: Spot) => void;
  closeDrawer: () => void;
  move: (direction: Direction) => void;
  /** Scrolls to the cursor, and gives it the focus. */
  reveal: () => void;
  undo: () => void;
  toggleExpanded: (caseId: string) => void;
}

/** One object for the component's whole life, whose actions are always those of the latest render. */
function useStable(actions: GridActions): GridActions {
  const latest = useRef(actions);
  useLayoutEffect(() => {
    latest.current = actions;
  });
  const [stable] = useState<GridActions>({
    select: (spot) => latest.current.select(spot),
    openDrawer: (spot) => latest.current.openDrawer(spot),
    closeDrawer: () => latest.current.closeDrawer(),
    move: (direction) => latest.current.move(direction),
    reveal: () => latest.current.reveal(),
    undo: () => latest.current.undo(),
    toggleExpanded: (caseId) => latest.current.toggleExpanded(caseId),
  });
  return stable;
}

/** The grid's cursor and its keys. With the drawer open, the cursor is the answer in the URL. */
export function useGridControls(rows: GridRow[], topRow: RefObject<number>): [GridState, GridActions] {
  const [{ open }, changeView] = useGridView();
  const reviewing = useReviewing();
  const [selected, setSelected] = useState<Spot>();
  const [reveals, setReveals] = useState(0);
  const [expandedCases, setExpandedCases] = useState<string[]>([]);
  const cursor = open ?? selected;
  const place = placeOf(rows, cursor?.logId);

  const reveal = (): void => setReveals((count) => count + 1);

  function select(spot: Spot): void {
    setSelected(spot);
    if (open) changeView({ open: spot }, { replace: true });
  }

  function goTo(spot: Spot | undefined): void {
    if (spot) select(spot);
    reveal();
  }

  const actions = useStable({
    select,
    reveal,
    openDrawer(spot) {
      setSelected(spot);
      changeView({ open: spot }, { replace: open !== null });
    },
    closeDrawer() {
      setSelected(cursor);
      changeView({ open: null }, { replace: true });
      reveal();
    },
    move: (direction) => goTo(place ? nextSpot(rows, place, direction) : firstSpot(rows, topRow.current)),
    undo() {
      const undone = placeOf(rows, reviewing.last?.answer.logId);
      reviewing.undo();
      if (undone) goTo(spotAt(rows, undone));
    },
    toggleExpanded: (caseId) =>
      setExpandedCases((ids) =>
        ids.includes(caseId) ? ids.filter((id) => id !== caseId) : [...ids, caseId],
      ),
  });

  // It runs when asked to, and not as the rows change.
  useLayoutEffect(() => {
    const element = document.querySelector<HTMLElement>("[data-cursor=true]");
    element?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (reveals > 0 && !open) element?.focus({ preventScroll: true });
  }, [reveals, open?.logId, open !== null && place !== undefined]);

  useShortcut("j, arrowdown", () => actions.move("down"), { repeats: true });
  useShortcut("k, arrowup", () => actions.move("up"), { repeats: true });
  useShortcut("h, arrowleft", () => actions.move("left"), { repeats: true });
  useShortcut("l, arrowright", () => actions.move("right"), { repeats: true });
  useShortcut("enter", () => cursor && actions.openDrawer(cursor));
  useShortcut("e", () => cursor && actions.toggleExpanded(cursor.caseId));
  useShortcut("z", actions.undo);
  return [{ cursor, place, isDrawerOpen: open !== null, expandedCases }, actions];
}
