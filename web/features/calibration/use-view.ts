import { useSearchParams } from "react-router";
import type { Cell, Sample } from "../../../shared/analysis/calibration.ts";

const CELLS: Cell[] = ["tp", "fn", "fp", "tn"];

export interface View {
  run?: string;
  check?: string;
  sample: Sample;
  /** The cell of the matrix whose answers are listed. Without one, the disagreements are. */
  cell?: Cell;
}

/** The screen's state lives in its URL. */
export function useView(): [View, (change: Partial<View>) => void] {
  const [params, setParams] = useSearchParams();
  const view: View = {
    run: params.get("run") || undefined,
    check: params.get("check") || undefined,
    sample: params.get("sample") === "audit" ? "audit" : "all",
    cell: CELLS.find((cell) => cell === params.get("cell")),
  };
  function changeView(change: Partial<View>): void {
    const { sample, ...rest } = { ...view, ...change };
    const set = Object.entries({ ...rest, sample: sample === "audit" ? sample : undefined });
    setParams(set.filter((entry): entry is [string, string] => entry[1] !== undefined));
  }
  return [view, changeView];
}
