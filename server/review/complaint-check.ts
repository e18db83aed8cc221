import type { CheckDefinition } from "../../shared/checks/check.ts";
import { literal } from "../../shared/datasets/dataset-story.ts";

/** The judge check that fails an answer of which the same complaint could be made. */
export function complaintCheck(comment: string): CheckDefinition {
  const words = literal(comment.trim());
  return { judge: `Gives no cause for this complaint about an earlier answer: ${words}` };
}
