import { createContext, use } from "react";
import type { RunPair } from "../comparison/pair.ts";
import type { GridActions } from "./use-grid-controls.ts";

// The cursor is given to each row apart from the actions, so that moving it redraws two rows and not all.

export const GridActionsContext = createContext<GridActions | null>(null);

export function useGridActions(): GridActions {
  const actions = use(GridActionsContext);
  if (!actions) throw new Error("useGridActions was called outside the grid.");
  return actions;
}

export interface RowState {
  /** The answer under the cursor, where it is in this row. */
  cursorLogId: string | undefined;
  expanded: boolean;
  isDrawerOpen: boolean;
}

export const RowContext = createContext<RowState>({
  cursorLogId: undefined,
  expanded: false,
  isDrawerOpen: false,
});

/** The two runs that are compared, and whether their answers' differing words are marked. */
export const PairContext = createContext<{ pair?: RunPair; diff: boolean }>({ diff: false });
