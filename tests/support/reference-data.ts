import { resolve } from "node:path";
import { describe } from "vitest";

const FOLDER = process.env.THUMBWHEEL_REFERENCE_DATA;

/** A file of the public data sets that are kept outside the repository. */
export function referencePath(...parts) {
  return resolve(FOLDER ?? "", ...parts);
}

/** A describe block that is skipped, and says so, without the reference data. Read files inside its tests. */
export function describeWithReferenceData(name, body) {
  const note = FOLDER ? "" : " (skipped: THUMBWHEEL_REFERENCE_DATA is not set)";
  describe.skipIf(!FOLDER)(`${name}${note}`, body);
}
