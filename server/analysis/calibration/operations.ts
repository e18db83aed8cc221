import type { Sample } from "../../../shared/analysis/calibration.ts";
import { operation } from "../../projects/store.ts";
import { type OfRun, runAt } from "../../runs/operations.ts";
import { calibrate, checkNamed } from "./calibrate.ts";
import { judgedAnswers } from "./judged-answers.ts";

/** A check against a run's reviews, with up to `limit` of the answers on which they disagree. */
export const calibrateCheck = operation(
  "read",
  "calibrate-check",
  async (place, given: OfRun & { check?: string; sample: Sample; limit: number }) => {
    const { sample, limit } = given;
    const run = await runAt(place, given.run);
    const check = checkNamed(run, given.check);
    const calibration = await calibrate(place.db, run, check, sample);
    const { items } = await judgedAnswers(place.db, run, check, { cells: ["fn", "fp"], sample, limit });
    return { ...calibration, disagreements: items };
  },
);
