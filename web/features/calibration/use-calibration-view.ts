import type { Cell, Sample } from "../../../shared/analysis/calibration.ts";
import { useAddress } from "../../ui/use-address.ts";

const CELLS: Cell[] = ["tp", "fn", "fp", "tn"];

interface CalibrationView {
  run?: string;
  check?: string;
  sample: Sample;
  /** The cell of the matrix whose answers are listed. Without one, the disagreements are. */
  cell?: Cell;
}

export function useCalibrationView(): [CalibrationView, (change: Partial<CalibrationView>) => void] {
  const { text, oneOf, change } = useAddress();
  const sample = oneOf("sample", ["audit"] as const) ?? "all";
  return [{ run: text("run"), check: text("check"), sample, cell: oneOf("cell", CELLS) }, change];
}
