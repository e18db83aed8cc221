import { expect, test } from "vitest";
import { describeWithReferenceData, referencePath } from "../support/reference-data.ts";
import { createWorkspace } from "../support/workspace.ts";
import { adjustedRandIndex, measureOnBanking } from "./support.ts";

test("the adjusted Rand index is 1 for the same groups, and 4/7 where one of two pairs is split", () => {
  expect(adjustedRandIndex([0, 0, 1, 1], [1, 1, 0, 0])).toBe(1);
  expect(adjustedRandIndex([0, 0, 1, 1], [0, 0, 1, 2])).toBeCloseTo(4 / 7);
});

describeWithReferenceData("themes of BANKING77", () => {
  // An embedding model is measured by naming a thumbwheel.yaml that has one.
  const config = process.env.THUMBWHEEL_TEST_THEMES_CONFIG;

  test("agree with its intents", { timeout: 900_000 }, async ({ annotate }) => {
    const { api } = await (await createWorkspace()).serve({ args: config ? ["--config", config] : [] });

    const { mean, groups } = await measureOnBanking(api, referencePath("banking77", "test.csv"));

    const each = groups.map(({ index, themes }) => `${index.toFixed(2)} with ${themes.length}`);
    await annotate(`Mean adjusted Rand index ${mean.toFixed(3)}: ${each.join(", ")}`);
    for (const group of groups) expect(group).toMatchObject({ grouped: 400, warnings: [] });
    expect(mean).toBeGreaterThanOrEqual(config ? 0.65 : 0.45);
  });
});
