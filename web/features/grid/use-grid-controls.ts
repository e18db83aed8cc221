import { createContext, use, useLayoutEffect, useState } from "react";
import type { GridRow } from "../../../shared/grid.ts";
import { useShortcut } from "../../ui/use-shortcut.ts";
import { useReviewing } from "../review/reviewing.tsx";
import { type Direction, firstSpot, nextSpot, type Place, placeOf, spotAt } from "./cursor.ts";
import { type Spot, useGridView } from "./use-grid-view.ts";

export interface GridControls {
  /** The answer that the keys act on, and where it is if its row has loaded. */
  cursor: Spot | undefined;
  place: Place | undefined;
  isDrawerOpen: boolean;
  select: (spot: Spot) => void;
  openDrawer: (spot: Spot) => void;
  closeDrawer: () => void;
  move: (direction: Direction) => void;
  /** Scrolls to the cursor, and gives it the focus. */
  reveal: () => void;
  undo: () => void;
  isExpanded: (caseId: string) => boolean;
  toggleExpanded: (caseId: string) => void;
}

export const GridControlsContext = createContext<GridControls | null>(null);

export function useControls(): GridControls {
  const controls = use(GridControlsContext);
  if (!controls) throw new Error("useControls was called outside the grid.");
  return controls;
}

/** The grid's cursor and its keys. With the drawer open, the cursor is the answer in the URL. */
export function useGridControls(rows: GridRow[], topRow: number): GridControls {
  const [{ open }, changeView] = useGridView();
  const reviewing = useReviewing();
  const [selected, setSelected] = useState<Spot>();
  const [reveals, setReveals] = useState(0);
  const [expanded, setExpanded] = useState<string[]>([]);
  const cursor = open ?? selected;
  const place = placeOf(rows, cursor?.logId);

  // It runs when asked to, and not as the rows change.
  useLayoutEffect(() => {
    const element = document.querySelector<HTMLElement>("[data-cursor=true]");
    element?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (reveals > 0 && !open) element?.focus({ preventScroll: true });
  }, [reveals, open?.logId, open !== null && place !== undefined]);

  const reveal = (): void => setReveals((count) => count + 1);

  function select(spot: Spot): void {
    setSelected(spot);
    if (open) changeView({ open: spot }, { replace: true });
  }

  function goTo(spot: Spot | undefined): void {
    if (spot) select(spot);
    reveal();
  }

  const controls: GridControls = {
    cursor,
    place,
    isDrawerOpen: open !== null,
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
    move: (direction) => goTo(place ? nextSpot(rows, place, direction) : firstSpot(rows, topRow)),
    undo() {
      const undone = placeOf(rows, reviewing.last?.answer.logId);
      reviewing.undo();
      if (undone) goTo(spotAt(rows, undone));
    },
    isExpanded: (caseId) => expanded.includes(caseId),
    toggleExpanded: (caseId) =>
      setExpanded((ids) => (ids.includes(caseId) ? ids.filter((id) => id !== caseId) : [...ids, caseId])),
  };

  useShortcut("j, arrowdown", () => controls.move("down"), { repeats: true });
  useShortcut("k, arrowup", () => controls.move("up"), { repeats: true });
  useShortcut("h, arrowleft", () => controls.move("left"), { repeats: true });
  useShortcut("l, arrowright", () => controls.move("right"), { repeats: true });
  useShortcut("enter", () => cursor && controls.openDrawer(cursor));
  useShortcut("e", () => cursor && controls.toggleExpanded(cursor.caseId));
  useShortcut("z", controls.undo);
  return controls;
}
