import { expect, test } from "vitest";
import { withoutPlumbing } from "../../web/features/logs/steps/plumbing.ts";

test("the viewer folds plumbing away, but not what failed or a trace that has nothing else", () => {
  const plumbing = ["a", "b", "c", "d"].map((id, index) => ({
    kind: "other",
    name: id,
    id,
    parentId: ["agent", "a", "b", "c"][index],
  }));
  const agent = { kind: "other", name: "agent", id: "agent", input: "Hi" };
  const model = { kind: "model", name: "model", parentId: "d" };
  const failed = { kind: "other", name: "GET", parentId: "b", error: "Timeout" };

  expect(withoutPlumbing([agent, ...plumbing, model, failed])).toEqual([
    agent,
    { ...model, parentId: "agent" },
    { ...failed, parentId: "agent" },
  ]);
  expect(withoutPlumbing(plumbing)).toEqual(plumbing);
});
